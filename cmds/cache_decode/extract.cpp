#include <algorithm>
#include <atomic>

#include "cmds/cache_decode/commands.hpp"
#include "cmds/common/cache_options.hpp"
#include "cmds/common/options.hpp"
#include "formats/cache/jag_files.hpp"
#include "libs/cli/console.hpp"
#include "libs/files/output.hpp"
#include "libs/text/strings.hpp"

namespace rc::cache_decode {
namespace {

struct ExtractArguments {
    CacheOptions cache;
    std::vector<int> indexes;
    std::vector<std::string> groups;
    bool raw = false;
    Path output;
};

using Place = std::pair<int, i32>;

std::vector<i32> groups_in(const Cache& cache, int index) {
    std::vector<i32> ids;
    if (index == kTableIndex) {
        for (const auto& [number, table] : cache.indexes()) ids.push_back(number);
        for (const auto& [number, cause] : cache.damaged_tables()) ids.push_back(number);
    } else if (const Index* table = cache.find(index)) {
        for (const GroupEntry& group : table->groups) ids.push_back(group.id);
    } else {
        fail("there is no index {} in the cache", index);
    }
    return ids;
}

std::vector<Place> choose(const CacheSource& source, const ExtractArguments& options) {
    const Cache& cache = source.cache().stored();
    const bool has_tables = cache.store().layout() != Layout::jag;
    std::vector<int> indexes = options.indexes.empty() ? groups_in(cache, kTableIndex) : options.indexes;
    if (options.indexes.empty() && has_tables) indexes.push_back(kTableIndex);
    std::vector<Place> places;
    for (const int index : indexes) {
        if (has_tables) source.expect_index(index);
        if (!has_tables && index == kTableIndex) fail("there is no index {} in the cache", index);
        const std::vector<i32> all = groups_in(cache, index);
        for (const i32 id : options.groups.empty() ? all : std::vector<i32>()) places.emplace_back(index, id);
        for (const std::string& text : options.groups) {
            const GroupEntry* named = index == kTableIndex ? nullptr : cache.find(index)->find_named(text);
            const auto found = std::ranges::find(all, parse_integer(text).value_or(named != nullptr ? named->id : -1));
            if (found == all.end()) fail("there is no group \"{}\" in index {}", text, index);
            places.emplace_back(index, *found);
        }
    }
    return places;
}

/// Gives the number of files written.
size_t extract(const Cache& cache, Place place, bool raw, const OutputFolder& folder, GapLog& gaps) {
    const auto [index, id] = place;
    const std::string subject = fmt::format("group {}/{}", index, id);
    Group group;
    if (index == kTableIndex) {
        within(subject, [&] {
            cache.store().read(place.first, place.second, group.stored);
            if (!raw) Container::parse(group.stored).unpack(nullptr, group.data);
        });
        folder.write(fmt::format("{}/{}.dat", index, id), raw ? group.stored : group.data);
        return 1;
    }
    const GroupEntry& entry = *cache.find(index, id);
    cache.read(index, entry, group);
    if (raw && (group.ok() || group.locked())) {
        folder.write(fmt::format("{}/{}.dat", index, id), group.stored);
        return 1;
    }
    if (!group.ok() && group.state != GroupState::absent)
        gaps.add({gap_of(group, subject, subject).type, subject, group.cause});
    if (group.ok() && index == jag::kArchives && cache.store().layout() == Layout::jag) {
        const JagArchive archive = within(subject, [&] { return JagArchive::decode(group.data); });
        for (size_t i = 0; i < archive.entries.size(); ++i)
            folder.write(fmt::format("{}/{}/{}.dat", index, id, i), archive.entries[i].bytes);
        return archive.entries.size();
    }
    for (size_t i = 0; i < group.files.size(); ++i)
        folder.write(fmt::format("{}/{}/{}.dat", index, id, entry.files[i].id), group.files[i]);
    return group.files.size();
}

int run_extract(const ExtractArguments& options) {
    if (!options.groups.empty() && options.indexes.size() != 1) throw UsageError("--group needs exactly one --index");
    const auto source = options.cache.open();
    const std::vector<Place> places = choose(*source, options);
    OutputFolder folder(options.output);
    GapLog gaps;
    std::atomic<size_t> files = 0;
    options.cache.jobs().for_each("Extracting", places.size(), [&](size_t i) {
        files += extract(source->cache().stored(), places[i], options.raw, folder, gaps);
    });
    folder.commit();
    report_gaps(gaps.sorted());
    tell("Wrote {} to {}", count_of(files, "file"), options.output.string());
    return gaps.sorted().empty() ? kSuccess : kFailure;
}

}  // namespace

void declare_extract(Command program) {
    Command command =
        program.subcommand("extract", "Write files as INDEX/GROUP/FILE.dat, or stored groups as INDEX/GROUP.dat");
    auto& options = command.keep<ExtractArguments>();
    options.cache.declare(command);
    command.number("--index", options.indexes, 0, kTableIndex,
                   "Only this index, repeated if need be; 255 has the reference tables");
    command.option("--group", options.groups, "Only this group of the index, by id or name").label("ID");
    command.flag("--raw", options.raw, "The containers byte for byte, neither decrypted nor unpacked");
    declare_output(command, options.output, "DIR");
    command.examples({"rc-cache-decode extract --index 5 --group m50_50 -o out",
                      "rc-cache-decode extract --index 255 --raw -o out"});
    command.on_run([&] { return run_extract(options); });
}

}  // namespace rc::cache_decode
