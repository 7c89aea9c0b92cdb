#pragma once

#include "sim/route/live_map.hpp"

namespace rc {

/// Tiles on one level, from a south-west tile.
struct Area {
    Point at;
    u8 width = 1;
    u8 height = 1;

    static constexpr Area square(Point at, int size) { return {at, static_cast<u8>(size), static_cast<u8>(size)}; }
    constexpr int east() const { return at.x + width - 1; }
    constexpr int north() const { return at.y + height - 1; }
    constexpr bool overlaps(Area other) const {
        return at.x <= other.east() && other.at.x <= east() && at.y <= other.north() && other.at.y <= north();
    }

    RC_FIELDS(Area, at, width, height);
};

enum class GoalType : u8 {
    /// The mover's south-west tile on it.
    tile,
    /// Beside it and not on it, as for an NPC.
    beside,
    /// Wherever a loc can be used from.
    loc,
};
RC_ENUM_NAMES(GoalType, "tile", "beside", "loc");

/// Where a route is to end.
struct Goal {
    GoalType type = GoalType::tile;
    Area area;
    Shape shape = Shape::centrepiece;
    u8 rotation = 0;
    /// The sides that do not count, as they lie in the world: 1 north, 2 east, 4 south, 8 west.
    u8 closed_sides = 0;

    static constexpr Goal tile(Point at) { return {GoalType::tile, {at}}; }
    static constexpr Goal beside(Area area) { return {GoalType::beside, area}; }
    /// `unturned` and `approach_mask` are as the loc's definition has them.
    static Goal loc(Area unturned, Shape shape, int rotation, int approach_mask);

    RC_FIELDS(Goal, type, area, shape, rotation, closed_sides);
};

/// Whether a mover that is one step from an area, straight or diagonal, has reached the goal beside it.
bool touches(const LiveMap& map, Tile mover, int size, Area area);

/// Whether a mover is at its goal. Being next to it across a wall, or only by a corner, is not.
bool has_reached(const LiveMap& map, Tile mover, int size, const Goal& goal);

}  // namespace rc
