#pragma once

// What seqs are made of. A frame sets the transforms of a skeleton, each of which moves the vertices with certain
// labels. Curves move the skeleton's bones instead, to which vertices are bound by weight.

#include "formats/assets/ids.hpp"
#include "formats/assets/kind.hpp"

namespace rc {

enum class TransformType : u8 { pivot = 0, translate = 1, rotate = 2, scale = 3, alpha = 5 };

struct Skeleton {
    static constexpr Kind kKind = Kind::skeleton;

    struct Transform {
        TransformType type = TransformType::pivot;
        Bytes labels;

        RC_FIELDS(Transform, type, labels);
    };

    struct BindPose {
        /// Relative to the parent, column by column. Skeletons have y up and z south, unlike models.
        std::array<float, 16> matrix{};
        std::array<float, 3> unused{};

        RC_FIELDS(BindPose, matrix, unused);
    };

    struct Bone {
        i32 parent = -1;
        /// Every bone has as many.
        std::vector<BindPose> poses;

        RC_FIELDS(Bone, parent, poses);
    };

    std::vector<Transform> transforms;
    std::vector<Bone> bones;

    RC_FIELDS(Skeleton, transforms, bones);
};

struct Frame {
    static constexpr Kind kKind = Kind::frame;

    struct Step {
        u8 transform = 0;
        /// Bits 1, 2 and 4 say which values are stored. Others are the transform's neutral value, and 0 here.
        u8 axes = 0;
        std::array<i16, 3> values{};

        RC_FIELDS(Step, transform, axes, values);
    };

    SkeletonId skeleton{0};
    /// In some real frames this is more than their skeleton has.
    i32 transform_count = 0;
    /// In rising order of transform.
    std::vector<Step> steps;

    /// In client frames, for a seq that gives none. Only revision 317 stores it.
    i32 length = 0;

    RC_FIELDS(Frame, skeleton, transform_count, steps, length);
};

struct Curve {
    struct Key {
        i32 time = 0;
        float value = 0;
        /// Each is a change in time and in value.
        std::array<float, 2> tangent_in{};
        std::array<float, 2> tangent_out{};

        RC_FIELDS(Key, time, value, tangent_in, tangent_out);
    };

    /// 1 a bone, 4 the alpha of one of the skeleton's transforms.
    i32 target_type = 0;
    i32 target = 0;
    /// For a bone: 1 to 3 rotation, 4 to 6 translation, 7 to 9 scale.
    i32 channel = 0;
    i32 type = 0;
    /// Outside the keys: 0 hold, 1 go straight on, 2 repeat, 3 repeat and add up, 4 go back and forth.
    i32 before = 0;
    i32 after = 0;
    /// Whether the tangents' lengths count (Bézier), or only their slopes (Hermite).
    bool weighted = false;
    std::vector<Key> keys;

    RC_FIELDS(Curve, target_type, target, channel, type, before, after, weighted, keys);
};

/// A skeletal animation.
struct Curves {
    static constexpr Kind kKind = Kind::curves;

    i32 version = 1;
    SkeletonId skeleton{0};
    std::array<i32, 2> range{};
    /// Which of the bones' bind poses it starts from.
    i32 pose = 0;
    std::vector<Curve> curves;

    RC_FIELDS(Curves, version, skeleton, range, pose, curves);
};

void transfer(Io& io, Skeleton& skeleton);
void transfer(Io& io, Frame& frame);
void transfer(Io& io, Curves& curves);
void summarise(JsonWriter& out, const Skeleton& skeleton);
void summarise(JsonWriter& out, const Frame& frame);
void summarise(JsonWriter& out, const Curves& curves);

}  // namespace rc
