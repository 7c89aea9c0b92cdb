#pragma once

// The locs of a square as lit meshes in their places.

#include "formats/scene/game_state.hpp"
#include "formats/scene/mesh.hpp"
#include "formats/scene/surroundings.hpp"

namespace rc {

struct SceneLoc {
    Placement placement;
    /// The lowest level from which it is seen.
    int shown_from = 0;
    /// The name of the variant that is shown.
    std::string name;
    /// Of the mesh's origin, from the square's south-west corner.
    Vertex position{};
    /// Locs that look alike may share one.
    std::shared_ptr<const Mesh> mesh;
};

/// How much locs darken the corners of tiles, on a square and one corner around it.
class Shadows {
public:
    int at(int level, int x, int y) const { return values_[index(level, x, y)]; }
    /// Corners farther out are ignored.
    void cast(int level, int x, int y, int depth);

private:
    static constexpr int kSide = kSquareSize + 3;
    static size_t index(int level, int x, int y) {
        return static_cast<size_t>((level * kSide + x + 1) * kSide + y + 1);
    }

    Bytes values_ = Bytes(size_t{kLevels} * kSide * kSide);
};

struct Scenery {
    /// Those that the square stores. Animated ones show their first frame.
    std::vector<SceneLoc> locs;
    Shadows shadows;
};

/// Locs of the neighbours cast shadows and share normals too, so squares that are built apart meet without a seam.
Scenery build_scenery(const Surroundings& map, const Library& library, const GameState& state);

}  // namespace rc
