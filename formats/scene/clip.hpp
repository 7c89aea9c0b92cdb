#pragma once

#include "formats/assets/animation.hpp"
#include "formats/assets/seq.hpp"
#include "formats/scene/mesh.hpp"

namespace rc {

/// A seq with its frames or curves and their skeletons. It lives no longer than its library.
class Clip {
public:
    static constexpr double kSecondsPerUnit = 0.02;

    /// None for the id "none", and none with a gap if a part is missing or the mesh cannot follow it.
    static std::optional<Clip> load(const Library& library, SeqId id, const Mesh& mesh, std::string_view mesh_name);

    /// At least one.
    size_t size() const { return steps_.size(); }
    /// In client frames.
    int length(size_t step) const { return steps_[step].length; }
    /// Of all steps together, in client frames.
    i64 duration() const;
    /// The step that shows after this many client frames. At its end a clip goes back by its seq's loop offset, or else
    /// to its start.
    size_t step_at(i64 frames) const;
    /// Equal for steps of any clips that give the same pose.
    i64 pose_key(size_t step) const { return steps_[step].key; }
    /// Null unless it is a skeletal animation. Its steps are then the curves' frames.
    const Curves* curves() const { return curves_; }
    const Skeleton& skeleton() const { return *steps_.front().skeleton; }
    /// `mesh` is in its rest pose.
    void pose(Mesh& mesh, size_t step) const;

private:
    struct Step {
        const Skeleton* skeleton = nullptr;
        const Frame* frame = nullptr;
        int length = 1;
        i64 key = 0;
    };

    bool add_frames(const Library& library, const Seq& seq);
    bool add_curves(const Library& library, const Seq& seq);
    std::string_view why_misfit(const Mesh& mesh) const;

    const Curves* curves_ = nullptr;
    std::vector<Step> steps_;
    size_t loop_start_ = 0;
};

/// The seqs on the skeletons of `known` seqs. With none known, those whose skeleton has every label or bone of the
/// mesh.
std::vector<SeqId> fitting_seqs(const Source& source, const Mesh& mesh, std::span<const SeqId> known);

}  // namespace rc
