#include "cmds/common/cache_options.hpp"
#include "cmds/common/options.hpp"
#include "cmds/export/commands.hpp"
#include "formats/compile/dump.hpp"
#include "formats/compile/transcode.hpp"
#include "formats/compile/world_source.hpp"
#include "libs/cli/console.hpp"
#include "libs/text/strings.hpp"

namespace rc::exports {
namespace {

struct Options {
    CacheOptions cache;
    std::optional<Path> from;
    std::optional<Build> to_build;
    std::optional<Layout> layout;
    Path output;
};

/// A dump is a folder of .jsonl files, and a world is a file or a folder with world.json.
CacheDraft draft_from(const Path& from, std::optional<Build> build, const Jobs& jobs) {
    const Path world = is_folder(from) ? from / "world.json" : from;
    if (world != from && !is_there(world)) return read_dump(from, build, jobs, note);
    return compile_world(world, build.value_or(kTargetBuild));
}

int run(const Options& options) {
    if (options.from && (options.cache.cache || options.cache.keys || options.cache.build)) {
        throw UsageError("--from does not go with --cache, --keys or --build; --to-build chooses the build to write");
    }
    const Jobs jobs = options.cache.jobs();
    GapLog gaps;
    Containers containers;
    std::string keys;
    if (options.from) {
        containers = pack_cache(draft_from(*options.from, options.to_build, jobs), jobs);
    } else {
        const auto source = options.cache.open();
        std::error_code absent;
        if (std::filesystem::equivalent(source->cache().path(), options.output, absent))
            throw UsageError("the output is the cache that is read");
        containers = options.to_build ? pack_cache(transcode(*source, *options.to_build, jobs, gaps), jobs)
                                      : copy_containers(source->cache(), gaps);
        if (!options.to_build) keys = key_file(*source);
    }
    const bool is_tar = lower_case(options.output.string()).ends_with("gz");
    const Layout layout = options.layout.value_or(is_tar ? Layout::flat : Layout::disk);
    FileMap files = store_files(containers, layout);
    if (!keys.empty()) files["keys.json"] = copy_of(bytes_of(keys));
    write_cache_files(options.output, files);
    report_gaps(gaps.sorted());
    const auto groups = std::distance(containers.begin(), containers.lower_bound({kTableIndex, 0}));
    tell("Wrote {}: {} in the {} layout, {}", options.output.string(), count_of(static_cast<size_t>(groups), "group"),
         name_of(layout), count_of(gaps.sorted().size(), "gap"));
    return kSuccess;
}

}  // namespace

void declare_cache(Command program) {
    Command command = program.subcommand(
        "cache", "Write a cache: in another layout, for another build, or from a dump or a world file");
    auto& options = command.keep<Options>();
    options.cache.declare(command);
    command.option("--from", options.from, "Instead of a cache: a folder from `dump all --full`, or a world file")
        .label("PATH");
    command.number("--to-build", options.to_build, 1, kNewestBuild,
                   "Write this build's formats (default: unchanged; 237 for a world file)");
    command.option("--layout", options.layout, "disk, flat or flatcache (default: flat for .tar.gz, else disk)")
        .label("LAYOUT");
    declare_output(command, options.output, "DIR|FILE.zip|FILE.tar.gz");
    command.examples({"rc-export cache --cache disk.zip --layout flat -o flat",
                      "rc-export cache --cache b1 --to-build 237 -o b237",
                      "rc-export cache --from fixtures/demo -o demo-cache"});
    command.on_run([&] { return run(options); });
}

}  // namespace rc::exports
