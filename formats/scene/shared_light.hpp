#pragma once

#include "formats/scene/lighting.hpp"

namespace rc {

struct TouchingMesh {
    std::shared_ptr<Mesh> mesh;
    Vertex position{};
    Light light;
    /// Equal for the pieces of one loc.
    size_t owner = 0;
    int level = 0;
    /// Floor decorations touch only each other.
    bool is_floor = false;
};

/// Lights meshes as one surface: vertices in the same place add up their normals. A face that lies wholly against
/// another loc of its level is hidden.
void light_together(std::span<const TouchingMesh> meshes);

}  // namespace rc
