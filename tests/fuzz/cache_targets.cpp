#include "formats/audit/verify_cache.hpp"
#include "formats/cache/group.hpp"
#include "formats/edit/draft.hpp"
#include "formats/edit/dump.hpp"
#include "formats/edit/transcode.hpp"
#include "formats/edit/world_source.hpp"
#include "libs/archive/archives.hpp"
#include "libs/json/schema.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/data.hpp"

// Stores, containers, indexes, keys, and the two kinds of text that a cache is built from.
namespace rc::test {
namespace {

/// Several files as one input: each is its name, a line end, its bytes and then this.
constexpr std::string_view kFileEnd = "<<end>>";

Bytes joined_files(const FileMap& files) {
    std::string text;
    for (const auto& [name, bytes] : files) text += fmt::format("{}\n{}{}", name, text_of(bytes), kFileEnd);
    return copy_of(bytes_of(text));
}

FileMap files_in(ByteSpan input) {
    FileMap files;
    for (std::string_view rest = text_of(input); rest.find(kFileEnd) != std::string_view::npos;) {
        const std::string_view file = rest.substr(0, rest.find(kFileEnd));
        rest.remove_prefix(file.size() + kFileEnd.size());
        const size_t line_end = file.find('\n');
        files[std::string(file.substr(0, line_end))] = copy_of(bytes_of(file.substr(line_end + 1)));
    }
    return files;
}

/// The first few records of some of the demo's kinds.
Containers small_store() {
    Draft draft(Dialect::of(kTargetBuild));
    for (const Kind kind : {Kind::npc, Kind::seq, Kind::model, Kind::sprite}) {
        for (const i32 id : {0, 1}) draft.put(kind, id, copy_of(demo_cache().record(kind, id)->bytes), "name");
    }
    return pack_cache(draft.files(), Jobs(1));
}

void read_cache(Cache cache) {
    const CacheSource source(std::move(cache));
    verify_cache(source, Jobs(1));
    GapLog gaps;
    copy_containers(source.cache(), gaps);
}

FuzzTarget store_target(Layout layout) {
    return {fmt::format("store_{}", name_of(layout)), [](ByteSpan input) { read_cache(cache_of(files_in(input))); },
            [=] { return std::vector<Bytes>{joined_files(store_files(small_store(), layout))}; }};
}

std::vector<Bytes> archive_seeds() {
    std::vector<Bytes> seeds;
    for (const char* name : {"cache.zip", "cache.tar.gz"}) {
        const Path path = scratch_file(name, {});
        write_archive(path, store_files(small_store(), Layout::flat));
        seeds.push_back(read_file(path));
    }
    return seeds;
}

void read_container(ByteSpan input) {
    const XteaKey key{1, 2, 3, 4};
    const bool is_locked = take_choice(input, 2) == 1;
    const size_t file_count = take_choice(input, 256);
    const Container container = Container::parse(input);
    Group group;
    container.has_other_version(1);
    container.unpack(is_locked ? &key : nullptr, group.data);
    split_group(group.data, file_count, group.files, group.joined);
    require(group.files.size() == file_count, "a group has as many files as its entry");
    join_group(group.files);
}

std::vector<Bytes> container_seeds() {
    const XteaKey key{1, 2, 3, 4};
    const ByteSpan npc = bytes_of("\x02Rat");
    const Bytes group = join_group(std::array{npc, npc.first(1), npc});
    std::vector<Bytes> seeds;
    for (const Compression compression : {Compression::none, Compression::bzip2, Compression::gzip}) {
        seeds.push_back(with_choices({0, 3}, pack_container(group, compression)));
        seeds.push_back(with_choices({1, 3}, pack_container(group, compression, &key)));
    }
    return seeds;
}

/// The table is one of the small store's, so that its groups are there and match it at first.
void read_index(ByteSpan input) {
    static const Containers kStore = small_store();
    const auto number = static_cast<i32>(take_choice(input, 32));
    const Index index = Index::decode(input);
    require(Index::decode(index.encode()) == index, "an index survives encoding");
    Containers store = kStore;
    store[{kTableIndex, number}] = pack_container(input, Compression::none);
    read_cache(cache_of(store_files(store, Layout::flat)));
}

std::vector<Bytes> index_seeds() {
    std::vector<Bytes> seeds;
    for (const Cache& cache : {cache_of(store_files(small_store(), Layout::flat)), Cache::open(demo_cache_path())}) {
        for (const auto& [number, index] : cache.indexes())
            seeds.push_back(with_choices({static_cast<size_t>(number)}, index.encode()));
    }
    return seeds;
}

void read_keys(ByteSpan input) {
    const std::string name = text_of(input).find_first_of("[{") == std::string_view::npos ? "12850.txt" : "keys.json";
    Keys keys;
    keys.load(FileTree("keys", {{name, copy_of(input)}}), name);
    keys.candidates(kMapIndex, {.id = 1, .name_hash = name_hash("l50_50")});
}

std::vector<Bytes> key_seeds() {
    return texts({"1\n-2\n3\n4\n", R"({"12850": [1, 2, 3, 4]})", R"([{"region": 12850, "keys": [1, 2, 3, 4]}])",
                  R"([{"archive": 5, "group": 1, "name_hash": 7, "name": "l50_50", "mapsquare": 12850,
                       "key": [1, 2, 3, 4]}])"});
}

void read_dump_line(ByteSpan input) {
    const JsonDocument wrapper(text_of(input));
    const std::vector<std::string_view> subjects = dump_subjects();
    const std::string_view subject = subjects[wrapper.root().at("subject").choice(subjects)];
    std::string lines;
    for (const JsonView line : wrapper.root().items_of("lines")) lines += line.text() + '\n';
    const Path path = scratch_file(fmt::format("dump of {0}/{0}.jsonl", subject), bytes_of(lines));
    read_cache(cache_of(
        store_files(pack_cache(read_dump(path.parent_path(), {}, Jobs(1), {}).files(), Jobs(1)), Layout::flat)));
}

std::vector<Bytes> dump_seeds() {
    std::vector<Bytes> seeds;
    for (const std::string_view subject : dump_subjects()) {
        const auto lines = dump_of(demo_cache(), subject, true);
        const std::string line = lines.empty() ? R"({"id": 1})" : lines.rbegin()->second.root().text();
        seeds.push_back(copy_of(bytes_of(fmt::format(R"({{"subject": "{}", "lines": [{}]}})", subject, line))));
    }
    return seeds;
}

void read_world(ByteSpan input) {
    const JsonDocument document(text_of(input));
    if (document.root().is_object() && document.root().find("include")) fail("it would read other files");
    compile_world(scratch_file("world.json", input), kTargetBuild);
}

/// Each of the demo's records and steps by itself, with 0 for what it refers to.
std::vector<Bytes> world_seeds() {
    std::vector<Bytes> seeds;
    const auto add = [&](std::string members) {
        for (size_t at = 0; (at = members.find("\"@", at)) != std::string::npos;)
            members.replace(at, members.find('"', at + 1) + 1 - at, "0");
        seeds.push_back(copy_of(bytes_of(R"({"format": "rc-world", "version": 1, )" + members + "}")));
    };
    for (const Bytes& file : source_files("fixtures/demo", ".json")) {
        const JsonDocument document(text_of(file));
        if (format_of(document.root()) != kWorldFormat) continue;
        for (const JsonView step : document.root().items_of("map"))
            add(fmt::format(R"("regions": "1,1:2,2", "map": [{}])", step.text()));
        if (!document.root().find("records")) continue;
        for (const auto& [kind, records] : document.root().at("records").members()) {
            for (const JsonView record : records.items())
                add(fmt::format(R"("records": {{"{}": [{}]}})", kind, record.text()));
        }
    }
    return seeds;
}

}  // namespace

std::vector<FuzzTarget> cache_targets() {
    return {
        store_target(Layout::disk),
        store_target(Layout::flat),
        store_target(Layout::flatcache),
        {"store_jag", [](ByteSpan input) { read_cache(cache_of(files_in(input))); },
         [] { return std::vector<Bytes>{joined_files(small_317_files())}; }},
        {"archive", [](ByteSpan input) { read_cache(Cache::open(scratch_file("cache.zip", input))); }, archive_seeds},
        {"container", read_container, container_seeds},
        {"index", read_index, index_seeds},
        {"keys", read_keys, key_seeds, true},
        {"dump", read_dump_line, dump_seeds, true},
        {"world", read_world, world_seeds, true},
    };
}

}  // namespace rc::test
