#pragma once

// What differs between two maps, in world coordinates.

#include "formats/assets/source.hpp"
#include "formats/edit/diff_caches.hpp"

namespace rc {

struct WorldPlacement {
    Tile at;
    i32 shape = 0;
    i32 rotation = 0;

    RC_FIELDS(WorldPlacement, at, shape, rotation);
};

/// With both sides, the loc has moved or turned.
struct PlacementChange {
    LocId loc;
    std::optional<WorldPlacement> before;
    std::optional<WorldPlacement> after;

    Tile tile() const { return after ? after->at : before->at; }
};

struct TileChange {
    Tile at;
    /// With the names and the values that a patch has for them.
    std::vector<FieldChange> fields;
};

struct MapChanges {
    /// Each by the square where it ends up.
    std::map<SquareId, std::vector<PlacementChange>> locs;
    std::map<SquareId, std::vector<TileChange>> tiles;
};

/// A loc that went from one place and came to another within 64 tiles has moved, also over a square's border.
MapChanges map_changes(const Source& before, const Source& after, std::span<const SquareId> squares);

}  // namespace rc
