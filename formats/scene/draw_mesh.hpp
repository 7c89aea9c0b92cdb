#pragma once

// Draws one mesh as the game does in icons and interfaces: its faces are sorted, and there is no depth buffer.

#include "formats/scene/materials.hpp"
#include "formats/scene/mesh.hpp"

namespace rc {

struct MeshView {
    /// The pixel that the camera looks at.
    Point centre;
    /// The camera's pitch, then the mesh's yaw and roll.
    std::array<i32, 3> rotation{};
    i32 distance = 0;
    /// Moves the mesh sideways, and both down and away.
    std::array<i32, 2> offset{};
    /// Moves it down alone.
    i32 drop = 0;
    bool orthographic = false;
    /// In pixels.
    i32 focal_length = 512;
};

void draw_mesh(Image& image, const Mesh& mesh, const MeshView& view, const Materials& materials);

}  // namespace rc
