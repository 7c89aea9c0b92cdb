#pragma once

#include "formats/assets/animation.hpp"
#include "formats/scene/mesh.hpp"

namespace rc {

/// A curve's value at a client frame. Outside its keys, the game holds the value of the first frame beyond them.
double curve_value(const Curve& curve, int time);

/// Whether the bones form a tree, and have the bind pose that the curves start from.
bool can_pose(const Skeleton& skeleton, const Curves& curves);

/// A bone within its parent, in tiles. It is first turned, by a quaternion (x, y, z, w), then scaled, and then moved.
struct BonePose {
    std::array<float, 3> translation{};
    std::array<float, 4> rotation{0, 0, 0, 1};
    std::array<float, 3> scale{1, 1, 1};
};

/// At a client frame, or with none in the bind pose. `can_pose` must hold for these two.
std::vector<BonePose> bone_poses(const Skeleton& skeleton, const Curves& curves, std::optional<int> time);
/// For each bone, what takes a point of the bind pose to the bone's own space: in tiles, column by column.
std::vector<std::array<float, 16>> inverse_bind_matrices(const Skeleton& skeleton, const Curves& curves);

/// Moves a skinned mesh from its rest pose. `can_pose` must hold. Weights of bones that the skeleton lacks are ignored.
void apply_curves(Mesh& mesh, const Skeleton& skeleton, const Curves& curves, int time);

}  // namespace rc
