#include "tests/support/data.hpp"

#include "formats/compile/compile_pack.hpp"
#include "formats/edit/dump.hpp"
#include "formats/edit/world_source.hpp"
#include "formats/interchange/decode_picture.hpp"
#include "libs/codec/compression.hpp"
#include "libs/text/strings.hpp"

namespace rc::test {

const CacheSource& real_cache() {
    static const CacheSource kCache(Cache::open(shared("osrs-1/cache")));
    return kCache;
}

const CacheSource& modern_cache(Build build) {
    static std::map<Build, std::unique_ptr<CacheSource>> opened;
    auto& source = opened[build];
    if (!source)
        source = std::make_unique<CacheSource>(Cache::open(shared(fmt::format("modern/b{}/cache.tar.gz", build))));
    return *source;
}

std::shared_ptr<const Pack> modern_pack(const std::vector<std::string>& regions,
                                        const std::vector<std::string>& references) {
    const TempFolder folder;
    PackOptions options{.render_data = false};
    for (const std::string& text : regions) options.regions.add(text);
    std::vector<Path> paths;
    paths.reserve(references.size());
    for (const std::string& name : references) paths.push_back(shared(name));
    options.references = load_references(paths, {});
    compile_pack(modern_cache(237), options, Jobs(), folder / "modern.rcpack");
    return Pack::open(folder / "modern.rcpack");
}

Path demo_cache_path() {
    return in_build("tests/demo-cache");
}

Path demo_pack_path() {
    return in_build("cmds/demo.rcpack");
}

const CacheSource& demo_cache() {
    static const CacheSource kCache(Cache::open(demo_cache_path()));
    return kCache;
}

std::shared_ptr<const Pack> demo_pack() {
    return Pack::open(demo_pack_path());
}

Cache cache_of(FileMap files) {
    return Cache(FileTree("a test cache", std::move(files)));
}

std::unique_ptr<CacheSource> source_of(const CacheDraft& draft, std::optional<Build> build) {
    return std::make_unique<CacheSource>(cache_of(store_files(pack_cache(draft, Jobs()), Layout::flat)), build);
}

std::shared_ptr<const Pack> pack_of(const CacheSource& cache, std::string_view regions) {
    const TempFolder folder;
    PackOptions options;
    if (!regions.empty()) options.regions.add(regions);
    compile_pack(cache, options, Jobs(), folder / "test.rcpack");
    return Pack::open(folder / "test.rcpack");  // Its mapping outlives the file's name.
}

CacheDraft small_world(std::string_view map_steps, Build build) {
    const std::string head = R"({"format": "rc-world", "version": 1, "regions": "1,1:2,2", "records": {
        "underlays": [{"key": "grass", "rgb": "#408020"}],
        "overlays": [{"key": "water", "rgb": "#2040c0"}],
        "locs": [{"key": "wall", "name": "Wall"}, {"key": "fence", "block_range": false}, {"key": "rock", "name": "Rock"},
                 {"key": "hall", "name": "Hall", "size_x": 3, "size_y": 2}, {"key": "rug"}, {"key": "stump", "block_walk": 1},
                 {"key": "ghost", "hollow": true}],
        "npcs": [{"key": "rat", "name": "Rat"}, {"key": "giant", "name": "Giant", "size": 2}]}, "map": [)";
    const TempFolder folder;
    return compile_world(folder.write("world.json", head + std::string(map_steps) + "]}"), build);
}

std::shared_ptr<const Pack> small_pack(std::string_view map_steps) {
    return pack_of(*source_of(small_world(map_steps)));
}

std::vector<JsonDocument> json_lines(const Path& path) {
    const Bytes bytes = read_file(path);
    return json_lines_in(text_of(is_gzip(bytes) ? gunzip_file(bytes) : bytes));
}

std::vector<JsonDocument> json_lines_in(std::string_view text) {
    std::vector<JsonDocument> lines;
    for (const std::string_view line : split(text, '\n')) {
        if (!line.empty()) lines.emplace_back(line);
    }
    return lines;
}

std::map<i64, JsonDocument> dump_of(const CacheSource& source, std::string_view subject, bool full) {
    GapLog gaps;
    const Dumper dumper(source, subject, {full}, gaps);
    std::map<i64, JsonDocument> lines;
    for (size_t piece = 0; piece < dumper.pieces(); ++piece) {
        for (const DumpLine& line : dumper.piece(piece)) lines.emplace(line.order, line.json);
    }
    for (const Gap& gap : gaps.sorted()) ADD_FAILURE() << gap.text();
    return lines;
}

Image decode_png(ByteSpan bytes) {
    return decode_picture(bytes);
}

}  // namespace rc::test
