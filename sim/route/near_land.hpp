#pragma once

#include "sim/route/goal.hpp"

namespace rc {

/// The tiles of one square that a mover of one tile can walk to and back from without leaving the square. A route's
/// window takes in the whole square, so these settle most questions of whether there is a route without finding one.
class NearLand {
public:
    /// True only if a route leads to the goal. It floods the square anew whenever `from` is not among its tiles.
    bool surely_reaches(const LiveMap& map, Tile from, const Goal& goal);
    /// The same for a tile beside an area, by a quicker look that misses more.
    bool surely_touches(const LiveMap& map, Tile from, Area area) {
        return is_around(map, from) && has(entered_, {area.at, from.level});
    }

private:
    bool has(const BitPlane& plane, Tile tile) const;
    /// Makes it the land of that tile, unless something stands in the way of knowing it.
    bool is_around(const LiveMap& map, Tile from);
    [[gnu::noinline]] void flood_from(const CollisionMap& map, Tile from);

    /// Another pack's are of no use.
    std::weak_ptr<const void> map_;
    Tile origin_;
    BitPlane tiles_{};
    /// Those of them that a step from the west or the south enters.
    BitPlane entered_{};
};

}  // namespace rc
