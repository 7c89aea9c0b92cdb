#pragma once

// Audited facts about a pack. schemas/fixtures.schema.json defines the file.

#include "formats/pack/pack.hpp"
#include "libs/json/view.hpp"
#include "libs/report/report.hpp"

namespace rc {

inline constexpr std::string_view kFixturesFormat = "rc-fixtures";

enum class FixtureMeasure : u8 {
    // Of the whole pack.
    format_version,
    build,
    gaps,
    loc_definitions,
    npc_definitions,
    item_definitions,
    // Of some squares.
    squares,
    npc_spawns,
    locs,
    link_below,
    blocked,
    overlays,
    underlays,
    height_sum,
    flagged_tiles,
    collision_crc32,
    heights_crc32,
    // Of one tile.
    collision,
    height,
    tile_flags,
    visual_level,
};
RC_ENUM_NAMES(FixtureMeasure, "format_version", "build", "gaps", "loc_definitions", "npc_definitions",
              "item_definitions", "squares", "npc_spawns", "locs", "link_below", "blocked", "overlays", "underlays",
              "height_sum", "flagged_tiles", "collision_crc32", "heights_crc32", "collision", "height", "tile_flags",
              "visual_level");

struct Fact {
    FixtureMeasure of = FixtureMeasure::squares;
    std::optional<std::string> regions;
    std::optional<i32> level;
    std::optional<Tile> at;
    std::optional<i32> loc;
    i64 equals = 0;
    std::string source;
    std::optional<std::string> note;

    RC_FIELDS(Fact, of, regions, level, at, loc, equals, source, note);
};

struct Fixtures {
    std::optional<std::string> title;
    std::optional<Build> build;
    std::vector<Fact> facts;

    RC_FIELDS(Fixtures, title, build, facts);
};

Fixtures parse_fixtures(JsonView root);
std::string fixtures_json(const Fixtures& fixtures);

/// The pack's own value. Fails if the pack lacks the place.
i64 measure(const Pack& pack, const Fact& fact);

/// Why these fixtures are about some other pack: one of another build, or without any of their places.
std::optional<std::string> why_unrelated(const Pack& pack, const Fixtures& fixtures);

/// Adds a check for each fact.
void check_fixtures(const Pack& pack, const Fixtures& fixtures, FileReport& report);

/// Facts as the pack has them, for a person to audit and then keep.
Fixtures propose_fixtures(const Pack& pack);

}  // namespace rc
