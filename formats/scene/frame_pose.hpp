#pragma once

#include "formats/assets/animation.hpp"
#include "formats/scene/mesh.hpp"

namespace rc {

/// Moves a mesh from its rest pose to a frame. Steps beyond the skeleton's end are ignored.
void apply_frame(Mesh& mesh, const Skeleton& skeleton, const Frame& frame);

/// Changes the alpha of the faces that have one of these labels.
void fade_faces(Mesh& mesh, ByteSpan labels, int change);

}  // namespace rc
