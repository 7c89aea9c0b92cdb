#include "formats/audit/fixtures.hpp"

#include <algorithm>

#include "formats/assets/detect.hpp"
#include "libs/codec/checksum.hpp"
#include "libs/json/schema.hpp"
#include "libs/json/writer.hpp"

namespace rc {

ByteSpan fixtures_schema();

namespace {

bool is_of_pack(FixtureMeasure measure) {
    return measure < FixtureMeasure::squares;
}

bool is_of_tile(FixtureMeasure measure) {
    return measure >= FixtureMeasure::collision;
}

bool is_hash(FixtureMeasure measure) {
    return measure == FixtureMeasure::collision_crc32 || measure == FixtureMeasure::heights_crc32;
}

Regions regions_of(const Fact& fact) {
    Regions regions;
    if (fact.regions) regions.add(*fact.regions);
    return regions;
}

/// A member that a measure ignores is a mistake that would otherwise pass in silence.
void check_members(const Fact& fact, JsonView view) {
    const bool of_squares = !is_of_pack(fact.of) && !is_of_tile(fact.of);
    const auto expect = [&](std::string_view key, bool is_allowed, bool is_needed) {
        if (view.find(key) && !is_allowed) view.reject("{} takes no \"{}\"", name_of(fact.of), key);
        if (is_needed) view.at(key);
    };
    expect("regions", of_squares, false);
    expect("level", of_squares && !is_hash(fact.of) && fact.of != FixtureMeasure::squares, false);
    expect("at", is_of_tile(fact.of), is_of_tile(fact.of));
    expect("loc", fact.of == FixtureMeasure::visual_level || fact.of == FixtureMeasure::locs,
           fact.of == FixtureMeasure::visual_level);
    try {
        regions_of(fact);
    } catch (const Error& error) {
        view.at("regions").reject("{}", error.what());
    }
}

i64 measure_pack(const Pack& pack, FixtureMeasure of) {
    switch (of) {
        case FixtureMeasure::format_version: return pack.file().version();
        case FixtureMeasure::build: return Build(pack.manifest().build).number();
        case FixtureMeasure::gaps: return std::ssize(pack.gaps());
        case FixtureMeasure::loc_definitions: return std::ssize(pack.ids(Kind::loc));
        case FixtureMeasure::npc_definitions: return std::ssize(pack.ids(Kind::npc));
        default: return std::ssize(pack.ids(Kind::item));
    }
}

Square square_in(const Pack& pack, SquareId id) {
    Square square = pack.square(id);
    if (!square.terrain) fail("the pack has no square {}", to_string(id));
    return square;
}

i64 measure_tile(const Pack& pack, const Fact& fact) {
    const Tile at = *fact.at;
    const Square square = square_in(pack, SquareId::of(at.point()));
    const size_t index = tile_index(at.level, at.x % kSquareSize, at.y % kSquareSize);
    if (fact.of == FixtureMeasure::collision) return pack.collision().flags(at);
    if (fact.of == FixtureMeasure::height) return square.heights[index];
    if (fact.of == FixtureMeasure::tile_flags) return square.terrain->tiles[index].flags;
    for (const PackedLoc& loc : pack.locs(square.id).value_or(std::vector<PackedLoc>())) {
        if (loc.stored_tile() == at && loc.placement.loc.value == fact.loc) return loc.visual_level;
    }
    fail("that loc is not stored there");
}

i64 tile_value(FixtureMeasure of, const TerrainTile& tile, i16 height) {
    switch (of) {
        case FixtureMeasure::link_below: return (tile.flags & kTileLinkBelow) != 0 ? 1 : 0;
        case FixtureMeasure::blocked: return (tile.flags & kTileBlocked) != 0 ? 1 : 0;
        case FixtureMeasure::overlays: return tile.overlay != 0 ? 1 : 0;
        case FixtureMeasure::underlays: return tile.underlay != 0 ? 1 : 0;
        default: return height;
    }
}

i64 add_square(const Pack& pack, const Fact& fact, SquareId id, i64 total) {
    const auto on_level = [&](size_t level) { return !fact.level || static_cast<size_t>(*fact.level) == level; };
    if (fact.of == FixtureMeasure::collision_crc32 || fact.of == FixtureMeasure::flagged_tiles) {
        const auto flags = pack.collision().square(id).flags();
        if (fact.of == FixtureMeasure::collision_crc32) return crc32_of(memory_of(flags), static_cast<u32>(total));
        for (size_t i = 0; i < flags.size(); ++i) total += flags[i] != 0 && on_level(i / kTilesPerLevel) ? 1 : 0;
        return total;
    }
    const Square square = square_in(pack, id);
    if (fact.of == FixtureMeasure::heights_crc32) {
        return crc32_of(memory_of(std::vector<i32>(square.heights.begin(), square.heights.end())),
                        static_cast<u32>(total));
    }
    if (fact.of == FixtureMeasure::locs) {
        const auto counts = [&](const Placement& at) {
            return on_level(at.level) && (!fact.loc || at.loc.value == *fact.loc);
        };
        return total + std::ranges::count_if(square.placements.value_or(Placements()), counts);
    }
    for (size_t i = 0; i < square.heights.size(); ++i) {
        if (on_level(i / kTilesPerLevel)) total += tile_value(fact.of, square.terrain->tiles[i], square.heights[i]);
    }
    return total;
}

std::string describe(const Fact& fact) {
    std::string text(name_of(fact.of));
    if (fact.loc) text += fmt::format(" of loc {}", *fact.loc);
    if (fact.at) text += fmt::format(" at {}", to_string(*fact.at));
    if (fact.regions) text += fmt::format(" in {}", *fact.regions);
    if (fact.level) text += fmt::format(" on level {}", *fact.level);
    return text;
}

/// Up to one tile with a bridge, and one loc above and below it, since bridges are where exports go wrong.
void propose_bridge(const Pack& pack, std::vector<Fact>& facts) {
    for (const SquareId id : pack.squares()) {
        for (const PackedLoc& loc : pack.locs(id).value_or(std::vector<PackedLoc>())) {
            if (loc.visual_level != 0 || loc.placement.level != 1) continue;
            const Tile deck = loc.stored_tile();
            facts.push_back({.of = FixtureMeasure::tile_flags, .at = deck});
            facts.push_back({.of = FixtureMeasure::height, .at = deck});
            facts.push_back({.of = FixtureMeasure::visual_level, .at = deck, .loc = loc.placement.loc.value});
            facts.push_back({.of = FixtureMeasure::collision, .at = Tile(deck.point(), 0)});
            return;
        }
    }
}

}  // namespace

Fixtures parse_fixtures(JsonView root) {
    static const JsonSchema kSchema(fixtures_schema());
    check_json_file(root, kFixturesFormat, 1, kSchema);
    Fixtures fixtures;
    root.read_fields(fixtures, {"$schema", "format", "version"});
    for (size_t i = 0; i < fixtures.facts.size(); ++i) check_members(fixtures.facts[i], root.at("facts")[i]);
    return fixtures;
}

std::string fixtures_json(const Fixtures& fixtures) {
    JsonWriter out(2);
    const auto unless_absent = [&](std::string_view name, const auto& value) {
        if (json_text(value) != "null") out.field(name, value);
    };
    out.object([&] {
        out.field("format", kFixturesFormat);
        out.field("version", 1);
        unless_absent("title", fixtures.title);
        unless_absent("build", fixtures.build);
        out.key("facts").list([&] {
            for (const Fact& fact : fixtures.facts) out.object([&] { for_each_field(fact, unless_absent); });
        });
    });
    out.end_line();
    return out.take();
}

i64 measure(const Pack& pack, const Fact& fact) {
    if (is_of_pack(fact.of)) return measure_pack(pack, fact.of);
    if (is_of_tile(fact.of)) return measure_tile(pack, fact);
    const Regions regions = regions_of(fact);
    const std::vector<SquareId> squares = regions.select(pack.squares());
    if (fact.of == FixtureMeasure::squares) return std::ssize(squares);
    if (fact.of == FixtureMeasure::npc_spawns) {
        return std::ranges::count_if(pack.npc_spawns(), [&](const NpcSpawn& spawn) {
            return regions.contains(SquareId::of(spawn.at.point())) && (!fact.level || *fact.level == spawn.at.level);
        });
    }
    i64 total = 0;
    for (const SquareId id : squares) total = add_square(pack, fact, id, total);
    return total;
}

std::optional<std::string> why_unrelated(const Pack& pack, const Fixtures& fixtures) {
    const Builds builds{pack.manifest().first_build, pack.manifest().last_build};
    if (fixtures.build && !builds.contains(*fixtures.build)) {
        return fmt::format("they are about build {}, and the pack is of build {}", *fixtures.build, to_string(builds));
    }
    bool has_places = false;
    for (const Fact& fact : fixtures.facts) {
        if (!fact.at && !fact.regions) continue;
        has_places = true;
        const Regions regions = regions_of(fact);
        if (fact.at ? pack.collision().is_loaded(*fact.at)
                    : std::ranges::any_of(pack.squares(), [&](SquareId id) { return regions.contains(id); })) {
            return std::nullopt;
        }
    }
    return has_places ? std::optional<std::string>("the pack has none of their squares") : std::nullopt;
}

void check_fixtures(const Pack& pack, const Fixtures& fixtures, FileReport& report) {
    for (const Fact& fact : fixtures.facts) {
        report.run(describe(fact), [&] {
            const i64 actual = measure(pack, fact);
            if (actual != fact.equals) fail("expected {}, found {} (source: {})", fact.equals, actual, fact.source);
            return std::to_string(actual);
        });
    }
}

Fixtures propose_fixtures(const Pack& pack) {
    Fixtures fixtures{.build = pack.manifest().build};
    const auto squares = pack.squares();
    std::optional<std::string> block;
    if (!squares.empty()) {
        const auto [south, north] = std::ranges::minmax(squares, {}, [](SquareId id) { return id.y(); });
        block = fmt::format("{},{}:{},{}", squares.front().x(), south.y(), squares.back().x(), north.y());
    }
    for (auto of = FixtureMeasure::format_version; !is_of_tile(of);
         of = static_cast<FixtureMeasure>(number_in(of) + 1)) {
        fixtures.facts.push_back({.of = of, .regions = is_of_pack(of) ? std::nullopt : block});
    }
    propose_bridge(pack, fixtures.facts);
    for (Fact& fact : fixtures.facts) {
        fact.equals = measure(pack, fact);
        fact.source = "rc-export fixtures, not audited";
    }
    return fixtures;
}

}  // namespace rc
