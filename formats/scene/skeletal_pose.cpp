#include "formats/scene/skeletal_pose.hpp"

#include <algorithm>
#include <cfloat>

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "formats/scene/frame_pose.hpp"

namespace rc {
namespace {

enum Target { kBone = 1, kAlpha = 4 };
enum Beyond { kHold, kStraight, kRepeat, kAddUp, kBackAndForth };

double bezier(double a, double b, double c, double d, double t) {
    const double s = 1 - t;
    return s * s * s * a + 3 * s * s * t * b + 3 * s * t * t * c + t * t * t * d;
}

double slope(const std::array<float, 2>& tangent) {
    return tangent[0] != 0 ? static_cast<double>(tangent[1]) / tangent[0] : 0;
}

double between_keys(const Curve& curve, int time) {
    const auto next = std::ranges::find_if(curve.keys, [&](const Curve::Key& key) { return key.time > time; });
    if (next == curve.keys.begin()) return next->value;
    const Curve::Key& key = *std::prev(next);
    if (next == curve.keys.end() || time == key.time || key.tangent_out == std::array{0.0F, 0.0F}) return key.value;
    if (key.tangent_out == std::array{FLT_MAX, FLT_MAX}) return next->value;
    // How far each handle reaches, as a share of the stretch. Without weights it is a third.
    const double span = next->time - key.time;
    const auto reach = [&](const std::array<float, 2>& tangent) {
        return curve.weighted ? std::clamp(tangent[0] / 3.0 / span, 0.0, 1.0) : 1.0 / 3;
    };
    const double out = reach(key.tangent_out);
    const double in = reach(next->tangent_in);
    double low = 0;
    double high = 1;
    for (int i = 0; i < 30; ++i) {
        const double middle = (low + high) / 2;
        (bezier(0, out, 1 - in, 1, middle) * span < time - key.time ? low : high) = middle;
    }
    return bezier(key.value, key.value + slope(key.tangent_out) * out * span,
                  next->value - slope(next->tangent_in) * in * span, next->value, low);
}

/// Rotation about x, y and z; translation; scale.
using Channels = std::array<double, 9>;

Channels channels_of(const glm::dmat4& local) {
    const glm::dvec3 scale(glm::length(glm::dvec3(local[0])), glm::length(glm::dvec3(local[1])),
                           glm::length(glm::dvec3(local[2])));
    const glm::dvec3 x = glm::dvec3(local[0]) / scale.x;
    const glm::dvec3 y = glm::dvec3(local[1]) / scale.y;
    const glm::dvec3 z = glm::dvec3(local[2]) / scale.z;
    const double pitch = -std::asin(std::clamp(z.y, -1.0, 1.0));
    const bool is_locked = std::cos(pitch) < 0.005;
    const double yaw = is_locked ? std::atan2(-x.z, x.x) : std::atan2(z.x, z.z);
    const double roll = is_locked ? 0 : std::atan2(x.y, y.y);
    return {pitch, yaw, roll, local[3].x, local[3].y, local[3].z, scale.x, scale.y, scale.z};
}

glm::dmat4 matrix_of(const Channels& c) {
    glm::dmat4 matrix = glm::scale(glm::translate(glm::dmat4(1), {c[3], c[4], c[5]}), {c[6], c[7], c[8]});
    matrix = glm::rotate(matrix, c[1], {0, 1, 0});
    matrix = glm::rotate(matrix, c[0], {1, 0, 0});
    return glm::rotate(matrix, c[2], {0, 0, 1});
}

std::vector<glm::dmat4> bind_pose(const Skeleton& skeleton, const Curves& curves) {
    std::vector<glm::dmat4> bound;
    bound.reserve(skeleton.bones.size());
    for (const Skeleton::Bone& bone : skeleton.bones)
        bound.emplace_back(glm::make_mat4(bone.poses[static_cast<size_t>(curves.pose)].matrix.data()));
    return bound;
}

std::vector<Channels> channels_at(std::span<const glm::dmat4> bound, const Curves& curves, std::optional<int> time) {
    std::vector<Channels> channels;
    std::ranges::transform(bound, std::back_inserter(channels), channels_of);
    for (const Curve& curve : curves.curves) {
        const auto bone = static_cast<size_t>(curve.target);
        const auto channel = static_cast<size_t>(curve.channel - 1);
        if (time && curve.target_type == kBone && bone < channels.size() && channel < Channels().size())
            channels[bone][channel] = curve_value(curve, *time);
    }
    return channels;
}

/// A bone's matrix with those of all its parents.
glm::dmat4 in_model_space(const Skeleton& skeleton, std::span<const glm::dmat4> locals, size_t bone) {
    glm::dmat4 matrix(1);
    for (; bone < locals.size(); bone = static_cast<size_t>(skeleton.bones[bone].parent))
        matrix = locals[bone] * matrix;
    return matrix;
}

/// For each bone, what takes a vertex from the bind pose to this one.
std::vector<glm::dmat4> bone_moves(const Skeleton& skeleton, const Curves& curves, int time) {
    const std::vector<glm::dmat4> bound = bind_pose(skeleton, curves);
    std::vector<glm::dmat4> posed;
    std::ranges::transform(channels_at(bound, curves, time), std::back_inserter(posed), matrix_of);
    std::vector<glm::dmat4> moves;
    for (size_t i = 0; i < bound.size(); ++i)
        moves.push_back(in_model_space(skeleton, posed, i) * glm::inverse(in_model_space(skeleton, bound, i)));
    return moves;
}

/// A bone that is squashed flat has no rotation and no inverse.
float finite_or(double value, float fallback) {
    return std::abs(value) < FLT_MAX ? static_cast<float>(value) : fallback;
}

i32 rounded(double value) {
    constexpr double kFarthest = 1 << 24;
    return std::isfinite(value) ? static_cast<i32>(std::lround(std::clamp(value, -kFarthest, kFarthest))) : 0;
}

}  // namespace

double curve_value(const Curve& curve, int time) {
    if (curve.keys.empty()) return 0;
    const Curve::Key& first = curve.keys.front();
    const Curve::Key& last = curve.keys.back();
    if (time >= first.time && time <= last.time) return between_keys(curve, time);
    const bool is_after = time > last.time;
    const int way = is_after ? 1 : -1;
    const Curve::Key& near = is_after ? last : first;
    const Curve::Key& far = is_after ? first : last;
    switch (first.time == last.time ? kHold : is_after ? curve.after : curve.before) {
        case kStraight: return near.value + way * slope(is_after ? near.tangent_out : near.tangent_in);
        case kRepeat: return between_keys(curve, far.time + way);
        case kAddUp: return between_keys(curve, far.time + way) + near.value - far.value;
        case kBackAndForth: return between_keys(curve, near.time - way);
        default: return near.value;
    }
}

bool can_pose(const Skeleton& skeleton, const Curves& curves) {
    const auto& bones = skeleton.bones;
    for (size_t i = 0; i < bones.size(); ++i) {
        size_t depth = 0;
        for (size_t at = i; at < bones.size(); at = static_cast<size_t>(bones[at].parent)) {
            if (++depth > bones.size()) return false;
        }
    }
    return !bones.empty() && static_cast<size_t>(curves.pose) < bones.front().poses.size();
}

std::vector<BonePose> bone_poses(const Skeleton& skeleton, const Curves& curves, std::optional<int> time) {
    std::vector<BonePose> poses;
    for (const Channels& c : channels_at(bind_pose(skeleton, curves), curves, time)) {
        const glm::dquat turn = glm::quat_cast(matrix_of({c[0], c[1], c[2], 0, 0, 0, 1, 1, 1}));
        BonePose& pose = poses.emplace_back();
        pose.rotation = {finite_or(turn.x, 0), finite_or(turn.y, 0), finite_or(turn.z, 0), finite_or(turn.w, 1)};
        for (size_t axis = 0; axis < 3; ++axis) {
            pose.translation[axis] = finite_or(c[3 + axis] / 128, 0);
            pose.scale[axis] = finite_or(c[6 + axis], 1);
        }
    }
    return poses;
}

std::vector<std::array<float, 16>> inverse_bind_matrices(const Skeleton& skeleton, const Curves& curves) {
    const std::vector<glm::dmat4> bound = bind_pose(skeleton, curves);
    std::vector<std::array<float, 16>> matrices(bound.size());
    for (size_t bone = 0; bone < bound.size(); ++bone) {
        const glm::dmat4 inverse = glm::inverse(in_model_space(skeleton, bound, bone));
        for (int at = 0; at < 15; ++at)
            matrices[bone][static_cast<size_t>(at)] =
                at % 4 == 3 ? 0 : finite_or(inverse[at / 4][at % 4] / (at >= 12 ? 128 : 1), 0);
        matrices[bone][15] = 1;
    }
    return matrices;
}

void apply_curves(Mesh& mesh, const Skeleton& skeleton, const Curves& curves, int time) {
    const std::vector<glm::dmat4> moves = bone_moves(skeleton, curves, time);
    for (size_t i = 0; i < mesh.skin.size(); ++i) {
        if (mesh.skin[i].empty()) continue;
        Vertex& vertex = mesh.vertices[i];
        glm::dvec4 sum(0);
        for (const auto& [bone, weight] : mesh.skin[i]) {
            if (bone < moves.size())
                sum += moves[bone] * glm::dvec4(vertex[0], -vertex[1], -vertex[2], 1) * (weight / 255.0);
        }
        vertex = {rounded(sum.x), -rounded(sum.y), -rounded(sum.z)};
    }
    for (const Curve& curve : curves.curves) {
        const auto target = static_cast<size_t>(curve.target);
        if (curve.target_type == kAlpha && target < skeleton.transforms.size())
            fade_faces(mesh, skeleton.transforms[target].labels, rounded(curve_value(curve, time) * 255));
    }
}

}  // namespace rc
