#pragma once

#include "formats/assets/coords.hpp"
#include "formats/assets/wire.hpp"

namespace rc {

inline constexpr size_t kTilesPerLevel = size_t{kSquareSize} * kSquareSize;
/// From this build on, terrain opcodes and overlay ids take two bytes.
inline constexpr Build kFirstWideTerrainBuild = 209;

/// Where a square's tile is in every list of tiles: by level, then x, then y.
constexpr size_t tile_index(int level, int x, int y) {
    return static_cast<size_t>(level) * kTilesPerLevel + static_cast<size_t>(x * kSquareSize + y);
}

enum TileFlag : u8 {
    kTileBlocked = 1,
    /// On level 1 it marks a bridge: everything on that tile counts one level lower.
    kTileLinkBelow = 2,
    kTileUnderRoof = 4,
    /// It is drawn as if it were on level 0.
    kTileVisibleBelow = 8,
    kTileHidden = 16,
};

struct TerrainTile {
    /// Each is its definition's id plus one, or 0 for none.
    u16 underlay = 0;
    u16 overlay = 0;
    /// The stored byte, or -1 for the default.
    i16 height = -1;
    u8 flags = 0;
    /// The overlay's shape (0 to 11) times 4, plus its rotation.
    u8 form = 0;

    int shape() const { return form >> 2; }
    int rotation() const { return form & 3; }
    bool operator==(const TerrainTile&) const = default;
};

/// The ground of one square, as it is stored.
struct Terrain {
    /// Four levels, or five if there is one under water.
    std::vector<TerrainTile> tiles = std::vector<TerrainTile>(kLevels * kTilesPerLevel);
    /// The byte that follows the four levels in recent builds. Its bit 0 announces the fifth.
    std::optional<u8> closing_flags;

    const TerrainTile& at(int level, int x, int y) const { return tiles[tile_index(level, x, y)]; }
    TerrainTile& at(int level, int x, int y) { return tiles[tile_index(level, x, y)]; }
    bool is_bridge(int x, int y) const { return (at(1, x, y).flags & kTileLinkBelow) != 0; }

    bool operator==(const Terrain&) const = default;
};

void transfer(Io& io, Terrain& terrain);
/// In JSON there is a list for each of a tile's values.
void to_json(JsonWriter& out, const Terrain& terrain);
void from_json(JsonView view, Terrain& terrain);

/// The height of each tile's south-west corner on the four levels, in fine units; up is negative.
std::vector<i16> terrain_heights(const Terrain& terrain, SquareId square);

}  // namespace rc
