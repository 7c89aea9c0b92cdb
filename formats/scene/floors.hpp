#pragma once

// The colours and the shapes of floor tiles, for maps and for meshes.

#include "formats/assets/colour.hpp"
#include "formats/scene/surroundings.hpp"

namespace rc {

/// For each tile of one level, by x and then y: the blend of the underlays in the ten by ten tiles around it, or -1 if
/// it has none itself.
std::vector<int> blend_underlays(const Surroundings& map, const Library& library, int level);

/// A corner of a floor triangle, in quarters of a tile from the south-west.
struct FloorPoint {
    int x = 0;
    int y = 0;
};

struct FloorTriangle {
    /// Anticlockwise, seen from above.
    std::array<FloorPoint, 3> corners;
    bool is_overlay = false;
};

/// How a tile is cut. One without an overlay is two triangles of underlay.
std::span<const FloorTriangle> floor_triangles(const TerrainTile& tile);

}  // namespace rc
