#include "cmds/common/cache_options.hpp"

#include "cmds/common/options.hpp"
#include "libs/cli/console.hpp"

namespace rc {

void CacheOptions::declare(Command& command) {
    command.option("--cache", cache, "A cache's folder or archive (default: RC_CACHE, then the installed game's)")
        .label("PATH");
    command.option("--keys", keys, "XTEA keys (default: a key file in or beside the cache)").label("PATH");
    declare_build(command, "--build", build, Builds().last, "Read it as this build (default: detected)");
    declare_threads(command, threads);
}

std::unique_ptr<CacheSource> CacheOptions::open() const {
    return open_cache(cache ? *cache : default_cache_path(), keys, build);
}

Jobs CacheOptions::jobs() const {
    return Jobs(threads, progress_bar());
}

void declare_build(Command& command, const std::string& name, std::optional<Build>& build, Build newest,
                   const std::string& help) {
    const auto take = [&build, newest](const std::string& text) {
        build = Build::named(text);
        if (*build > newest && *build == kRevision317.number()) build = kRevision317;
        if (*build > newest) fail("{} is newer than build {}, the newest that can be written", *build, newest);
    };
    command.parsed(name, take, help).label("BUILD");
}

std::unique_ptr<CacheSource> open_cache(const Path& path, const std::optional<Path>& keys, std::optional<Build> build) {
    auto source = std::make_unique<CacheSource>(Cache::open(path, keys), build);
    constexpr size_t kMostNotes = 8;
    const std::span<const std::string> notes = source->cache().notes();
    for (const std::string& text : notes.first(std::min(notes.size(), kMostNotes))) note(text);
    if (notes.size() > kMostNotes)
        note(fmt::format("and {} more; `rc-cache-decode verify` lists them", notes.size() - kMostNotes));
    if (const auto text = why_newer_than_known(*source)) note(*text);
    return source;
}

}  // namespace rc
