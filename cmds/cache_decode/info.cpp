#include <algorithm>
#include <set>

#include "cmds/cache_decode/commands.hpp"
#include "cmds/common/cache_options.hpp"
#include "libs/cli/console.hpp"
#include "libs/json/writer.hpp"
#include "libs/text/strings.hpp"

namespace rc::cache_decode {
namespace {

struct IndexInfo {
    i32 index = 0;
    i32 protocol = 0;
    i32 revision = 0;
    size_t groups = 0;
    size_t files = 0;
    std::set<std::string_view> holds;

    RC_FIELDS(IndexInfo, index, protocol, revision, groups, files, holds);
};

/// Of the squares' loc groups.
struct KeyCoverage {
    std::vector<std::string> files;
    size_t unencrypted = 0;
    size_t opened = 0;
    size_t missing = 0;
    size_t wrong = 0;
    size_t unreadable = 0;

    RC_FIELDS(KeyCoverage, files, unencrypted, opened, missing, wrong, unreadable);
};

std::vector<IndexInfo> indexes_of(const CacheSource& source) {
    std::map<int, IndexInfo> stored;
    for (const auto& [number, index] : source.cache().stored().indexes()) {
        IndexInfo& info = stored[number] = {number, index.protocol, index.revision, index.groups.size()};
        for (const GroupEntry& group : index.groups) info.files += group.files.size();
    }
    for (const auto& [number, index] : source.cache().indexes()) {
        for (const GroupEntry& group : index.groups) {
            auto& holds = stored[source.cache().origin(number, group.id).first].holds;
            if (number == kMapIndex) holds.insert("squares");
            if (const KindInfo* kind = source.kind_of(number, group)) holds.insert(kind->name);
        }
    }
    std::vector<IndexInfo> all;
    all.reserve(stored.size());
    for (auto& [number, info] : stored) all.push_back(std::move(info));
    return all;
}

KeyCoverage coverage_of(const CacheSource& source, const Jobs& jobs) {
    const auto squares = source.squares();
    const auto counter_of = [&](size_t i) {
        const FilePlace place = source.maps().place(squares[i], MapPart::locs);
        const Group group = place ? source.cache().read(kMapIndex, *place.group) : Group();
        if (group.ok()) return group.key ? &KeyCoverage::opened : &KeyCoverage::unencrypted;
        if (group.state == GroupState::missing_key) return &KeyCoverage::missing;
        return group.state == GroupState::wrong_key ? &KeyCoverage::wrong : &KeyCoverage::unreadable;
    };
    KeyCoverage coverage{source.cache().keys().sources()};
    for (const auto counter : jobs.map("Trying keys", squares.size(), counter_of)) ++(coverage.*counter);
    return coverage;
}

void print_json(const CacheSource& source, const KeyCoverage& keys) {
    JsonWriter out(2);
    const auto range = [&](Builds builds) {
        out.field("first_build", builds.first);
        out.field("last_build", builds.is_open() ? std::nullopt : std::optional(builds.last));
    };
    out.object([&] {
        out.field("path", source.cache().path().string());
        out.field("layout", source.cache().store().layout());
        out.field("build", source.dialect().build);
        range(source.detection().range);
        out.key("evidence").list([&] {
            for (const Evidence& evidence : source.detection().evidence) {
                out.object([&] {
                    out.field("fact", evidence.fact);
                    range(evidence.builds);
                    out.field("fits", evidence.fits);
                });
            }
        });
        out.field("indexes", indexes_of(source));
        out.field("squares", source.squares().size());
        out.field("keys", keys);
    });
    out.end_line();
    write_output(out.text());
}

void print_text(const CacheSource& source, const KeyCoverage& keys) {
    say("Cache:   {} ({} layout)", source.cache().path().string(), name_of(source.cache().store().layout()));
    say("Build:   {}, read as {}", to_string(source.detection().range), source.dialect().build);
    for (const Evidence& evidence : source.detection().evidence) {
        say("         {:<13} {}{}", to_string(evidence.builds), evidence.fact,
            evidence.fits ? "" : " (this contradicts the above)");
    }
    say("Squares: {}; locs: {} unencrypted, {} opened by key, {} without a key, {} with a wrong key, {} absent or "
        "damaged",
        source.squares().size(), keys.unencrypted, keys.opened, keys.missing, keys.wrong, keys.unreadable);
    say("Keys:    {}", keys.files.empty() ? "none" : join(keys.files, ", "));
    say("\nIndex  Protocol    Revision  Groups    Files  Holds");
    for (const IndexInfo& info : indexes_of(source)) {
        say("{:>5}  {:>8}  {:>10}  {:>6}  {:>7}  {}", info.index, info.protocol, info.revision, info.groups, info.files,
            info.holds.empty() ? "raw" : join(std::vector(info.holds.begin(), info.holds.end()), ", "));
    }
}

}  // namespace

void declare_info(Command program) {
    Command command =
        program.subcommand("info", "Show the layout, the build with its evidence, the indexes and the key coverage");
    auto& cache = command.keep<CacheOptions>();
    auto& json = command.keep<bool>();
    cache.declare(command);
    command.flag("--json", json, "Print JSON");
    command.examples({"rc-cache-decode info", "rc-cache-decode info --cache disk.zip --keys keys.json"});
    command.on_run([&] {
        const auto source = cache.open();
        (json ? print_json : print_text)(*source, coverage_of(*source, cache.jobs()));
        for (const auto& [index, cause] : source->cache().damaged_tables())
            source->cache().view() != nullptr ? tell("{}", cause)
                                              : tell("the table of index {} is damaged: {}", index, cause);
        return source->cache().damaged_tables().empty() ? kSuccess : kFailure;
    });
}

}  // namespace rc::cache_decode
