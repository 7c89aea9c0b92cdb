#pragma once

#include <vector>

#include "formats/scene/mesh.hpp"

namespace rc {

struct FaceAtDepth {
    const MeshFace* face = nullptr;
    /// Of its middle, from any plane across the line of sight.
    int depth = 0;
};

/// The order in which the game paints those faces of a model that are turned toward the camera: by priority, and then
/// from far to near. The two highest priorities go among the others by their depth.
std::vector<const MeshFace*> painting_order(std::span<const FaceAtDepth> faces);

}  // namespace rc
