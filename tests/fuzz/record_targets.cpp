#include "formats/assets/record.hpp"
#include "formats/assets/world_map.hpp"
#include "tests/fuzz/showing.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/data.hpp"

// A target for each kind of record, and for a square's two files. An input is a build, an id and then the record.
namespace rc::test {
namespace {

constexpr SquareId kFuzzedSquare = SquareId::at(1, 1);

/// The demo's records, with one replaced, and one square.
class Altered final : public Source {
public:
    Altered(Kind kind, i32 id, Build build, ByteSpan bytes) : kind_(kind), id_(id), build_(build), bytes_(bytes) {}
    Altered(const Terrain& terrain, Placements placements)
        : square_{kFuzzedSquare, terrain, terrain_heights(terrain, kFuzzedSquare), std::move(placements)} {}

    std::string_view noun() const override { return "cache"; }
    Build build_of(Kind kind) const override { return kind == kind_ ? build_ : demo_cache().build_of(kind); }
    std::vector<i32> ids(Kind kind) const override { return kind == kind_ ? std::vector{id_} : demo_cache().ids(kind); }
    std::optional<RecordBytes> record(Kind kind, i32 id) const override {
        return kind == kind_ && id == id_ ? RecordBytes{bytes_} : demo_cache().record(kind, id);
    }
    std::optional<i32> id_named(Kind kind, std::string_view name) const override {
        return demo_cache().id_named(kind, name);
    }
    std::span<const SquareId> squares() const override { return {&kFuzzedSquare, 1}; }
    Square square(SquareId id) const override { return id == kFuzzedSquare ? square_ : Square{id}; }

private:
    std::optional<Kind> kind_;
    i32 id_ = 0;
    Build build_ = kTargetBuild;
    ByteSpan bytes_;
    Square square_;
};

Build take_build(ByteSpan& input) {
    return std::max(static_cast<int>(take_choice(input, kNewestBuild + 1)), 1);
}

template <class Use>
auto with_io(ByteSpan bytes, Build build, i32 id, Use&& use) {
    ByteReader in(bytes);
    Io io{.in = &in, .build = build, .id = id};
    return use(io);
}

void read_record(const KindInfo& kind, Build build, ByteSpan input) {
    // A gameval's layout depends on its group.
    const i32 id = static_cast<i32>(take_choice(input, 256)) << (kind.kind == Kind::gameval ? 22 : 0);
    const auto json_of = [&](ByteSpan bytes, bool full) {
        JsonWriter out;
        with_io(bytes, build, id, [&](Io& io) { out.object([&] { kind.codec.write_json(io, out, full); }); });
        return out.take();
    };
    const JsonDocument summary(json_of(input, false));
    show_record(Altered(kind.kind, id, build, input), kind.kind, id);

    const std::string full = json_of(input, true);
    const Bytes again = kind.codec.encode_json(JsonDocument(full).root(), build, id);
    std::string full_again;
    require(error_of([&] { full_again = json_of(again, true); }) == "no error", "what is encoded decodes");
    require(full_again == full, "a full dump loses nothing");

    if (build.era() != Era::old_school) return;  // It is converted as a whole cache.
    std::vector<std::string_view> dropped;
    const Build other = build < kTargetBuild ? kTargetBuild : Build(1);
    const Bytes moved = with_io(input, build, id, [&](Io& io) { return kind.codec.transcode(io, other, dropped); });
    require(error_of([&] { with_io(moved, other, id, kind.codec.check); }) == "no error", "what is transcoded decodes");
}

/// A blank record, for most kinds.
std::string sample_of(Kind kind) {
    switch (kind) {
        case Kind::patch: return R"({"envelopes": [{"attack": [[0, 1], [9, 64]]}]})";
        case Kind::vorbis_setup: return R"({"header": "00424356"})";
        case Kind::curves: return R"({"curves": [{"target_type": 1, "channel": 1, "keys": [{}, {"time": 5}]}]})";
        case Kind::map_geography:
            return json_text(MapGeography{.zone = {{1, 2}}, .cells = std::vector<MapGeography::Cell>(64)});
        default: return "{}";
    }
}

/// The demo's own, a sample in each layout that can hold it, and a few small real ones if they are there.
std::vector<Bytes> record_seeds(const KindInfo& kind) {
    std::vector<Bytes> seeds;
    const auto add_from = [&](const Source& source, size_t most) {
        const std::vector<i32> ids = source.ids(kind.kind);
        for (size_t i = 0; i < ids.size(); i += ids.size() / most + 1) {
            std::optional<RecordBytes> record;
            error_of([&] { record = source.record(kind.kind, ids[i]); });
            if (!record || record->bytes.size() > 4000) continue;
            const auto build = static_cast<size_t>(source.build_of(kind.kind));
            seeds.push_back(with_choices({build, static_cast<size_t>(ids[i])}, record->bytes));
        }
    };
    add_from(demo_cache(), 100);
    if (std::filesystem::exists(shared("modern"))) add_from(CacheSource(Cache::open(shared("modern/b239/cache"))), 12);
    for (const Build build : {1, 150, +kNewestBuild}) {
        error_of([&] {
            const Bytes blank = kind.codec.encode_json(JsonDocument(sample_of(kind.kind)).root(), build, 0);
            seeds.push_back(with_choices({static_cast<size_t>(build), 0}, blank));
        });
    }
    return seeds;
}

/// The kinds that revision 317 lays out in its own way.
constexpr std::array kKindsOf317 = {Kind::overlay,  Kind::loc,  Kind::npc,       Kind::item, Kind::seq,
                                    Kind::spotanim, Kind::kit,  Kind::varbit,    Kind::varp, Kind::skeleton,
                                    Kind::frame,    Kind::font, Kind::component, Kind::song};

void read_record_of_317(ByteSpan input) {
    const Kind kind = kKindsOf317[take_choice(input, kKindsOf317.size())];
    read_record(info_of(kind), kRevision317, input);
}

std::vector<Bytes> seeds_of_317() {
    const CacheSource small(cache_of(small_317_files()));
    std::vector<Bytes> seeds;
    for (const CacheSource* source : {&small, std::filesystem::exists(shared("r317")) ? &real_317_cache() : &small}) {
        for (size_t choice = 0; choice < kKindsOf317.size(); ++choice) {
            const std::vector<i32> ids = source->ids(kKindsOf317[choice]);
            for (size_t i = 0; i < ids.size(); i += ids.size() / 40 + 1) {
                const auto record = source->record(kKindsOf317[choice], ids[i]);
                if (record && record->bytes.size() < 2000) seeds.push_back(with_choices({choice, 0}, record->bytes));
            }
        }
    }
    return seeds;
}

/// A real square is too large to change much, so the input is only its start, and zeros follow.
void read_terrain(ByteSpan input) {
    const Build build = take_build(input);
    Bytes padded = copy_of(input);
    padded.resize(input.size() + (kLevels + 1) * kTilesPerLevel * 2);
    Terrain terrain;
    ByteReader in(padded);
    Io io{.in = &in, .build = build};
    transfer(io, terrain);
    require(decode<Terrain>(encode(terrain, build), build) == terrain, "terrain survives encoding");
    show_square(Altered(terrain, {}), kFuzzedSquare);
}

void read_placements(ByteSpan input) {
    const auto placements = decode<Placements>(input, kTargetBuild);
    static const Terrain kTerrain = *demo_cache().square(kFuzzedSquare).terrain;
    show_square(Altered(kTerrain, placements), kFuzzedSquare);
    encode(placements, kTargetBuild);
}

std::vector<Bytes> terrain_seeds() {
    std::vector<Bytes> seeds;
    for (const Build build : {1, +kTargetBuild}) {
        const Bytes whole = encode(Terrain{demo_cache().square(kFuzzedSquare).terrain->tiles}, build);
        seeds.push_back(with_choices({static_cast<size_t>(build)}, ByteSpan(whole).first(256)));
    }
    return seeds;
}

std::vector<Bytes> placement_seeds() {
    std::vector<Bytes> seeds;
    for (const SquareId id : demo_cache().squares())
        seeds.push_back(encode(*demo_cache().square(id).placements, kTargetBuild));
    return seeds;
}

}  // namespace

std::vector<FuzzTarget> record_targets() {
    std::vector<FuzzTarget> targets = {{"terrain", read_terrain, terrain_seeds},
                                       {"records_317", read_record_of_317, seeds_of_317},
                                       {"placements", read_placements, placement_seeds}};
    const auto kinds = all_kinds();
    for (const KindInfo& kind : kinds) {
        // Some kinds share a decoder.
        const auto first = std::ranges::find(kinds, kind.codec.check, [](auto& one) { return one.codec.check; });
        if (first->kind != kind.kind) continue;
        targets.push_back({std::string(kind.name),
                           [&kind](ByteSpan input) {
                               const Build build = take_build(input);
                               read_record(kind, build, input);
                           },
                           [&kind] { return record_seeds(kind); }});
    }
    return targets;
}

}  // namespace rc::test
