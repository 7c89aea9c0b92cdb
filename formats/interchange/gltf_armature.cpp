#include "formats/interchange/gltf_armature.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "formats/interchange/gltf_export.hpp"
#include "formats/interchange/gltf_writer.hpp"
#include "formats/scene/skeletal_pose.hpp"

namespace rc {
namespace {

struct Take {
    std::string name;
    /// By frame, and then by bone.
    std::vector<std::vector<BonePose>> poses;
};

/// The game scales a bone after it has turned it, and glTF before. Where that matters, because a scale is uneven, the
/// bone gets a second node above it that moves and scales.
class Armature {
public:
    Armature(const Clip& first, std::vector<Take> takes)
        : bones_(first.skeleton().bones),
          rest_(bone_poses(first.skeleton(), *first.curves(), std::nullopt)),
          inverse_binds_(inverse_bind_matrices(first.skeleton(), *first.curves())),
          takes_(std::move(takes)) {
        size_t next = root() + 1;
        for (size_t bone = 0; bone < bones_.size(); ++bone) outer_.push_back(is_ever_uneven(bone) ? next++ : bone);
        inverse_binds_.resize(next, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
    }

    /// The nodes are the bones, the root and then the second nodes. They must be the file's first, and are all joints.
    size_t root() const { return bones_.size(); }

    void add_nodes(GltfWriter& writer, const Figure& figure) const {
        for (size_t bone = 0; bone < bones_.size(); ++bone) {
            BonePose own = rest_[bone];
            if (outer_[bone] != bone) own = {.rotation = own.rotation};
            writer.add_joint(fmt::format("bone {}", bone), own, children_of(bone));
        }
        const double half_turn = -figure.quarter_turns * std::numbers::pi / 4;
        const auto factor = [&](size_t axis) { return static_cast<float>(figure.scale[axis]) / 128; };
        writer.add_joint("root",
                         {{},
                          {0, static_cast<float>(std::sin(half_turn)), 0, static_cast<float>(std::cos(half_turn))},
                          {factor(0), factor(1), factor(2)}},
                         children_of(root()));
        for (size_t bone = 0; bone < bones_.size(); ++bone) {
            if (outer_[bone] != bone)
                writer.add_joint(fmt::format("stretch {}", bone),
                                 {.translation = rest_[bone].translation, .scale = rest_[bone].scale},
                                 std::span(&bone, 1));
        }
    }

    size_t add_skin(GltfWriter& writer) const { return writer.add_skin(inverse_binds_, root()); }

    void add_animations(GltfWriter& writer) const {
        for (const Take& take : takes_) {
            std::vector<GltfChannel> channels;
            for (size_t bone = 0; bone < bones_.size(); ++bone) {
                channels.push_back(channel_of(take, bone, outer_[bone], "translation", &BonePose::translation));
                channels.push_back(channel_of(take, bone, bone, "rotation", &BonePose::rotation));
                channels.push_back(channel_of(take, bone, outer_[bone], "scale", &BonePose::scale));
            }
            writer.add_joint_animation(take.name, channels, take.poses.size(), Clip::kSecondsPerUnit);
        }
    }

private:
    bool is_ever_uneven(size_t bone) const {
        const auto is_uneven = [&](const std::vector<BonePose>& pose) {
            return std::ranges::max(pose[bone].scale) - std::ranges::min(pose[bone].scale) > 1e-4F;
        };
        return is_uneven(rest_) || std::ranges::any_of(takes_, [&](const Take& take) {
                   return std::ranges::any_of(take.poses, is_uneven);
               });
    }

    std::vector<size_t> children_of(size_t parent) const {
        std::vector<size_t> children;
        for (size_t bone = 0; bone < bones_.size(); ++bone) {
            if (std::min(static_cast<size_t>(bones_[bone].parent), root()) == parent) children.push_back(outer_[bone]);
        }
        return children;
    }

    template <size_t N>
    static GltfChannel channel_of(const Take& take, size_t bone, size_t node, std::string_view path,
                                  std::array<float, N> BonePose::*part) {
        GltfChannel channel{node, path, N};
        std::array<float, N> last = take.poses.front()[bone].*part;
        bool is_steady = true;
        for (const std::vector<BonePose>& pose : take.poses) {
            std::array<float, N> value = pose[bone].*part;
            // A rotation and its negative are one, and the nearer of the two blends the short way.
            if (N == 4 && std::inner_product(value.begin(), value.end(), last.begin(), 0.0F) < 0)
                std::ranges::transform(value, value.begin(), std::negate());
            is_steady = std::exchange(last, value) == value && is_steady;
            channel.values.insert(channel.values.end(), value.begin(), value.end());
        }
        if (is_steady) channel.values.resize(N);
        return channel;
    }

    std::span<const Skeleton::Bone> bones_;
    std::vector<BonePose> rest_;
    std::vector<std::array<float, 16>> inverse_binds_;
    std::vector<Take> takes_;
    std::vector<size_t> outer_;
};

/// A vertex that no bone moves belongs to the root.
GltfWeights weights_of(const Mesh& mesh, size_t root) {
    GltfWeights all;
    for (const auto& stored : mesh.skin) {
        std::map<u16, float> by_joint;
        float sum = 0;
        for (const auto& [bone, weight] : stored) {
            if (weight != 0) by_joint[bone] += weight;
            sum += weight;
        }
        auto& weights = all.emplace_back();
        for (const auto& [joint, weight] : by_joint) weights.emplace_back(joint, weight / sum);
        if (weights.empty()) weights.emplace_back(root, 1);
    }
    return all;
}

}  // namespace

ExportSummary write_rigged_figure(const Path& path, const Materials& materials, const std::string& name,
                                  const Figure& figure, std::span<const SeqId> seqs, bool baked) {
    std::optional<Clip> first;
    std::vector<Take> takes;
    for (const SeqId id : seqs) {
        const auto clip = Clip::load(materials.library(), id, figure.mesh, name);
        if (!clip) continue;
        if (!first && clip->curves() != nullptr) first = clip;
        if (clip->curves() == nullptr || inverse_bind_matrices(clip->skeleton(), *clip->curves()) !=
                                             inverse_bind_matrices(first->skeleton(), *first->curves())) {
            materials.library().gaps().add({GapType::misfit, fmt::format("seq {} on {}", id.value, name),
                                            clip->curves() == nullptr
                                                ? "it moves labels, and no bones"
                                                : "it has other bones, or another bind pose, than the first seq"});
            continue;
        }
        Take& take = takes.emplace_back(Take{animation_name(figure, id)});
        for (size_t step = 0; step < clip->size(); ++step)
            take.poses.push_back(bone_poses(clip->skeleton(), *clip->curves(), static_cast<int>(step)));
    }
    if (!first) fail("{}: an armature needs a skeletal seq, and none of these is one; name it with --seq", name);
    const auto geometry = GltfGeometry::of(figure.mesh, materials, baked);
    if (geometry.primitives.empty()) fail("{}: it has no face that can be seen", name);

    const size_t animations = takes.size();
    const Armature armature(*first, std::move(takes));
    GltfWriter writer(materials, baked);
    armature.add_nodes(writer, figure);
    armature.add_animations(writer);
    const GltfWeights weights = weights_of(figure.mesh, armature.root());
    const size_t node =
        writer.add_node(name, writer.add_mesh(name, geometry, {.weights = &weights}), {}, armature.add_skin(writer));
    return {.animations = animations, .bytes = writer.write(path, std::array{armature.root(), node})};
}

}  // namespace rc
