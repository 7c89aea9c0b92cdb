#pragma once

#include "formats/assets/gap.hpp"
#include "formats/assets/placement.hpp"
#include "formats/assets/terrain.hpp"

namespace rc {

/// 64 by 64 tiles of the map, on four levels.
struct Square {
    SquareId id;
    /// None if it could not be read. The game has no such square then.
    std::optional<Terrain> terrain;
    /// See terrain_heights. Empty without terrain.
    std::vector<i16> heights;
    /// None if they could not be read, as without their key.
    std::optional<Placements> placements;
    /// Why either of them is missing.
    std::vector<Gap> gaps;

    /// The inverse of tile_index.
    Tile tile_at(size_t index) const {
        return Tile(id.origin(), static_cast<int>(index / kTilesPerLevel))
            .moved(static_cast<int>(index / kSquareSize % kSquareSize), static_cast<int>(index % kSquareSize));
    }

    Tile tile_of(const Placement& placement) const {
        return Tile(id.origin(), placement.level).moved(placement.x, placement.y);
    }
};

/// The level on which something stored at `level` is seen and walked: one lower on a bridge tile. What is stored on
/// level 0 there gets kUnderBridge.
inline int visual_level(const Terrain& terrain, int level, int x, int y) {
    return terrain.is_bridge(x, y) ? level - 1 : level;
}

/// It is drawn, but has no collision.
inline constexpr int kUnderBridge = -1;

}  // namespace rc
