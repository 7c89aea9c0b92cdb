#include "cmds/common/cache_options.hpp"
#include "cmds/common/options.hpp"
#include "cmds/export/commands.hpp"
#include "formats/edit/draft.hpp"
#include "formats/edit/dump.hpp"
#include "formats/edit/jag_writer.hpp"
#include "formats/edit/patch/apply_patch.hpp"
#include "formats/edit/transcode.hpp"
#include "formats/edit/world_source.hpp"
#include "libs/archive/archives.hpp"
#include "libs/cli/console.hpp"
#include "libs/text/strings.hpp"

namespace rc::exports {
namespace {

struct CacheArguments {
    CacheOptions cache;
    std::optional<Path> from;
    std::optional<Path> patch;
    std::optional<Build> to_build;
    std::optional<Layout> layout;
    bool is_unencrypted = false;
    Path output;
};

/// A cache that is ready to be written.
struct PackedCache {
    Containers containers;
    std::string keys;
    Era era = Era::old_school;
};

Layout layout_for(const CacheArguments& options, Era era, Layout of_folder = Layout::disk) {
    const bool is_archive = names_an_archive(options.output);
    const Layout usual = era != Era::old_school                                ? Layout::jag
                         : !is_archive                                         ? of_folder
                         : lower_case(options.output.string()).ends_with("gz") ? Layout::flat
                                                                               : Layout::disk;
    const Layout layout = options.layout.value_or(usual);
    if ((layout == Layout::jag) != (era != Era::old_school))
        throw UsageError(
            "revision 317 has the jag layout, and no other build does; --to-build converts it to one of those");
    return layout;
}

PackedCache packed(CacheDraft draft, const CacheArguments& options, const Jobs& jobs) {
    if (options.is_unencrypted && draft.contains(kMapIndex)) {
        for (auto& [id, group] : draft[kMapIndex].groups) group.key.reset();
    }
    return {pack_cache(draft, jobs), key_file(draft)};
}

/// A dump is a folder of .jsonl files, and a world is a file or a folder with world.json.
PackedCache packed_from_text(const CacheArguments& options, const Jobs& jobs) {
    const Path& from = *options.from;
    const Path world = is_folder(from) ? from / "world.json" : from;
    if (world != from && !is_there(world)) {
        Draft draft = read_dump(from, {options.to_build, options.cache.keys, options.is_unencrypted}, jobs, note);
        if (draft.dialect().build.era() == Era::old_school) return packed(std::move(draft.files()), options, jobs);
        return {within(from.string(), [&] { return jag::pack_cache(std::move(draft.files())); }), "", Era::runescape_2};
    }
    if (options.cache.keys) throw UsageError("a world file's squares are not encrypted, so it takes no --keys");
    if (options.to_build == kRevision317) throw UsageError("a world file makes a cache of Old School");
    return packed(compile_world(world, options.to_build.value_or(kTargetBuild)), options, jobs);
}

PackedCache packed_from_cache(const CacheArguments& options, const Jobs& jobs, GapLog& gaps) {
    const auto source = options.cache.open();
    const Build build = source->dialect().build;
    if (options.to_build && (options.to_build != kRevision317 || build != kRevision317))
        return packed(transcode(*source, *options.to_build, jobs, gaps), options, jobs);
    return {copy_containers(source->cache(), gaps), key_file(*source), build.era()};
}

void tell_changes(const PatchedSource& patched) {
    std::map<std::string, std::array<size_t, 3>> counts;
    for (const auto& [key, bytes] : patched.records())
        ++counts[std::string(info_of(key.first).name)][!bytes                                        ? 2
                                                       : patched.base().lists(key.first, key.second) ? 1
                                                                                                     : 0];
    for (const auto& [id, square] : patched.changed_squares())
        ++counts["squares"][!square.terrain ? 2 : std::ranges::binary_search(patched.base().squares(), id) ? 1 : 0];
    for (const auto& [kind, count] : counts)
        tell("{}: {} added, {} edited, {} removed", kind, count[0], count[1], count[2]);
}

int run_patch(const CacheArguments& options) {
    if (options.from || options.to_build || options.is_unencrypted)
        throw UsageError("--patch changes nothing else, so it does not go with --from, --to-build or --unencrypted");
    const Jobs jobs = options.cache.jobs();
    const auto source = options.cache.open();
    const Layout layout = layout_for(options, source->dialect().build.era(), source->cache().store().layout());
    FileMap beside;
    if (const std::string keys = key_file(*source); !keys.empty()) beside["keys.json"] = copy_of(bytes_of(keys));
    PatchedSource patched(*source);
    size_t groups = 0;
    const auto make_changes = [&] {
        apply_patch(*options.patch, patched, jobs, note);
        Containers changes = pack_patch(patched, jobs);
        groups = static_cast<size_t>(std::distance(changes.begin(), changes.lower_bound({kTableIndex, 0})));
        return changes;
    };
    write_updated_cache(source->cache().stored(), make_changes, layout, beside, options.output, jobs);
    tell_changes(patched);
    tell("Wrote {} in the {} layout: {} changed", options.output.string(), name_of(layout), count_of(groups, "group"));
    return kSuccess;
}

int run_cache(const CacheArguments& options) {
    if (options.patch) return run_patch(options);
    if (options.from && (options.cache.cache || options.cache.build))
        throw UsageError("--from does not go with --cache or --build; --to-build chooses the build to write");
    if (options.is_unencrypted && (options.from ? options.cache.keys.has_value() : !options.to_build))
        throw UsageError("--unencrypted goes with --to-build, or with --from and no --keys");
    const Jobs jobs = options.cache.jobs();
    GapLog gaps;
    const auto [containers, keys, era] =
        options.from ? packed_from_text(options, jobs) : packed_from_cache(options, jobs, gaps);
    const Layout layout = layout_for(options, era);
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
        "cache", "Write a cache: with a patch, in another layout, for another build, or from a dump or a world file");
    auto& options = command.keep<CacheArguments>();
    options.cache.declare(command);
    command
        .option("--patch", options.patch,
                "A folder of records, placements, tiles, models, pictures and scripts to change")
        .label("DIR");
    command.option("--from", options.from, "Instead of a cache: a folder from `dump all --full`, or a world file")
        .label("PATH");
    declare_build(command, "--to-build", options.to_build, kNewestBuild,
                  "Write this build's formats (default: unchanged; 237 for a world file)");
    command
        .option("--layout", options.layout,
                "disk, flat, flatcache or jag (default: jag for revision 317, flat for .tar.gz, a patched cache's own, "
                "else disk)")
        .label("LAYOUT");
    command.flag("--unencrypted", options.is_unencrypted, "Write squares that were encrypted without their keys");
    declare_output(command, options.output, "DIR|FILE.zip|FILE.tar.gz|FILE.tgz");
    command.examples({"rc-export cache --cache base --patch my-patch -o modded",
                      "rc-export cache --cache disk.zip --layout flat -o flat",
                      "rc-export cache --cache b1 --to-build 237 -o b237",
                      "rc-export cache --from fixtures/demo -o demo-cache"});
    command.on_run([&] { return run_cache(options); });
}

}  // namespace rc::exports
