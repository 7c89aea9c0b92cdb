#pragma once

#include "sim/route/goal.hpp"

namespace rc {

/// The tiles of one square that a mover of one tile can walk to and back from without leaving the square. A route's
/// window takes in the whole square, so these settle most questions of whether there is a route without finding one.
/// Tiles under a patch count as blocked, whatever it does.
class NearLand {
public:
    /// True only if a route leads to the goal. It floods the square anew whenever `from` is not among its tiles.
    bool surely_reaches(const LiveMap& map, Tile from, const Goal& goal);

    /// Makes it the land of that tile. False if it cannot be known, as among very many patches.
    bool move_to(const LiveMap& map, Tile from);
    /// After a `move_to` that held: `surely_reaches` for a tile beside an area, by a quicker look that misses more.
    bool surely_touches(Point corner) const { return has(entered_, {corner, origin_.level}); }

private:
    bool has(const BitPlane& plane, Tile tile) const;
    void flood_from(const LiveMap& live, Tile from);

    /// Another pack's are of no use.
    std::weak_ptr<const void> map_;
    SmallList<CollisionPatch, CollisionOverlay::kMostPatches> patches_;
    Tile origin_;
    BitPlane tiles_{};
    /// Those of them that a step from the west or the south enters.
    BitPlane entered_{};
};

}  // namespace rc
