#pragma once

#include "formats/assets/animation.hpp"
#include "formats/scene/mesh.hpp"

namespace rc {

/// A curve's value at a client frame. Outside its keys, the game holds the value of the first frame beyond them.
double curve_value(const Curve& curve, int time);

/// Whether the bones form a tree, and have the bind pose that the curves start from.
bool can_pose(const Skeleton& skeleton, const Curves& curves);

/// Moves a skinned mesh from its rest pose. `can_pose` must hold. Weights of bones that the skeleton lacks are ignored.
void apply_curves(Mesh& mesh, const Skeleton& skeleton, const Curves& curves, int time);

}  // namespace rc
