#include "formats/scene/frame_pose.hpp"

#include <algorithm>

#include "formats/scene/angles.hpp"

namespace rc {
namespace {

class Poser {
public:
    explicit Poser(Mesh& mesh) : mesh_(mesh) {
        for (size_t i = 0; i < mesh.labels.size(); ++i) labelled_[mesh.labels[i]].push_back(&mesh.vertices[i]);
    }

    void apply(const Skeleton::Transform& transform, const Vertex& by) {
        switch (transform.type) {
            case TransformType::pivot: return set_pivot(transform, by);
            case TransformType::rotate: return rotate(transform, by);
            case TransformType::alpha: return fade_faces(mesh_, transform.labels, by[0] * 8);
            case TransformType::translate:
                return change(transform, [&](Vertex& v) { v = {v[0] + by[0], v[1] + by[1], v[2] + by[2]}; });
            case TransformType::scale:
                return change(transform, [&](Vertex& v) {
                    for (size_t i = 0; i < 3; ++i) v[i] = static_cast<i32>(i64{v[i]} * by[i] / 128);
                });
        }
    }

private:
    /// `work` sees each vertex relative to the pivot.
    template <class Work>
    void change(const Skeleton::Transform& transform, Work&& work) {
        for (const u8 label : transform.labels) {
            for (Vertex* vertex : labelled_[label]) {
                for (size_t i = 0; i < 3; ++i) (*vertex)[i] -= pivot_[i];
                work(*vertex);
                for (size_t i = 0; i < 3; ++i) (*vertex)[i] += pivot_[i];
            }
        }
    }

    void set_pivot(const Skeleton::Transform& transform, const Vertex& offset) {
        std::array<i64, 3> sum{};
        i64 count = 0;
        pivot_ = {};
        change(transform, [&](const Vertex& v) {
            sum = {sum[0] + v[0], sum[1] + v[1], sum[2] + v[2]};
            ++count;
        });
        for (size_t i = 0; i < 3; ++i) pivot_[i] = static_cast<i32>(sum[i] / std::max<i64>(count, 1)) + offset[i];
    }

    /// In 256ths of a turn: roll, then pitch, then yaw.
    void rotate(const Skeleton::Transform& transform, const Vertex& by) {
        const Angle pitch(by[0] * 8);
        const Angle yaw(by[1] * 8);
        const Angle roll(by[2] * 8);
        change(transform, [&](Vertex& v) {
            roll.turn(v[0], v[1]);
            pitch.turn(v[2], v[1]);
            yaw.turn(v[0], v[2]);
        });
    }

    Mesh& mesh_;
    std::array<std::vector<Vertex*>, 256> labelled_;
    Vertex pivot_{};
};

}  // namespace

void apply_frame(Mesh& mesh, const Skeleton& skeleton, const Frame& frame) {
    Poser poser(mesh);
    const auto& transforms = skeleton.transforms;
    size_t next = 0;
    for (const Frame::Step& step : frame.steps) {
        if (step.transform >= transforms.size()) break;
        const Skeleton::Transform& transform = transforms[step.transform];
        // A pivot without an offset is not stored, so the last one that was skipped applies.
        for (size_t i = step.transform; transform.type != TransformType::pivot && i-- > next;) {
            if (transforms[i].type != TransformType::pivot) continue;
            poser.apply(transforms[i], {});
            break;
        }
        const int neutral = transform.type == TransformType::scale ? 128 : 0;
        Vertex values{};
        for (size_t i = 0; i < 3; ++i) values[i] = (step.axes >> i & 1) != 0 ? step.values[i] : neutral;
        poser.apply(transform, values);
        next = size_t{step.transform} + 1;
    }
}

void fade_faces(Mesh& mesh, ByteSpan labels, int change) {
    for (const u8 label : labels) {
        for (MeshFace& face : mesh.faces) {
            if (face.label == label) face.alpha = static_cast<u8>(std::clamp(face.alpha + change, 0, 255));
        }
    }
}

}  // namespace rc
