#include "formats/scene/clip.hpp"

#include <algorithm>
#include <bitset>
#include <set>

#include "formats/scene/frame_pose.hpp"
#include "formats/scene/skeletal_pose.hpp"

namespace rc {
namespace {

using Labels = std::bitset<256>;

Labels labels_of(const Skeleton& skeleton) {
    Labels labels;
    for (const Skeleton::Transform& transform : skeleton.transforms) {
        for (const u8 label : transform.labels) labels.set(label);
    }
    return labels;
}

Labels labels_of(const Mesh& mesh) {
    Labels labels;
    for (const u8 label : mesh.labels) labels.set(label);
    return labels;
}

bool has_all_bones(const Skeleton& skeleton, const Mesh& mesh) {
    for (const auto& weights : mesh.skin) {
        for (const auto& weight : weights) {
            if (weight[0] >= skeleton.bones.size()) return false;
        }
    }
    return !mesh.skin.empty();
}

/// The skeleton of a seq's curves or first frame, or none.
SkeletonId skeleton_of(const Library& library, SeqId id) {
    const Seq* seq = library.find(id);
    if (seq == nullptr) return {};
    if (const auto curves = library.take(seq->curves)) return curves->skeleton;
    const Frame* frame = seq->frames.empty() ? nullptr : library.find(seq->frames.front());
    return frame != nullptr ? frame->skeleton : SkeletonId();
}

}  // namespace

std::optional<Clip> Clip::load(const Library& library, SeqId id, const Mesh& mesh, std::string_view mesh_name) {
    const Seq* seq = library.find(id);
    Clip clip;
    if (seq == nullptr || !(seq->curves ? clip.add_curves(library, *seq) : clip.add_frames(library, *seq)))
        return std::nullopt;
    if (seq->loop_offset > 0 && std::cmp_less_equal(seq->loop_offset, clip.size()))
        clip.loop_start_ = clip.size() - static_cast<size_t>(seq->loop_offset);
    const std::string_view misfit = clip.why_misfit(mesh);
    if (misfit.empty()) return clip;
    library.gaps().add({GapType::misfit, fmt::format("seq {} on {}", id.value, mesh_name), std::string(misfit)});
    return std::nullopt;
}

i64 Clip::duration() const {
    i64 sum = 0;
    for (const Step& step : steps_) sum += step.length;
    return sum;
}

size_t Clip::step_at(i64 frames) const {
    i64 lead_in = 0;
    for (size_t step = 0; step < loop_start_; ++step) lead_in += length(step);
    if (frames > lead_in) frames = lead_in + (frames - lead_in) % (duration() - lead_in);
    size_t step = 0;
    while (frames >= length(step)) frames -= length(step++);
    return step;
}

bool Clip::add_frames(const Library& library, const Seq& seq) {
    for (size_t i = 0; i < seq.frames.size(); ++i) {
        const Frame* frame = library.find(seq.frames[i]);
        const Skeleton* skeleton = frame != nullptr ? library.find(frame->skeleton) : nullptr;
        if (skeleton == nullptr) continue;
        const int length = seq.frame_lengths[i] != 0 ? seq.frame_lengths[i] : frame->length;
        steps_.push_back({skeleton, frame, std::max(length, 1), seq.frames[i].value});
    }
    return steps_.size() == seq.frames.size();
}

bool Clip::add_curves(const Library& library, const Seq& seq) {
    curves_ = library.find(seq.curves);
    const Skeleton* skeleton = curves_ != nullptr ? library.find(curves_->skeleton) : nullptr;
    if (skeleton == nullptr) return false;
    for (int time = 0; time < seq.curve_range[1] - seq.curve_range[0]; ++time)
        steps_.push_back({skeleton, nullptr, 1, i64{time + 1} << 32 | seq.curves.value});
    return true;
}

std::string_view Clip::why_misfit(const Mesh& mesh) const {
    if (steps_.empty()) return "it has no frames";
    const Skeleton& skeleton = *steps_.front().skeleton;
    if (curves_ != nullptr) {
        if (!can_pose(skeleton, *curves_)) return "its skeleton lacks the bind pose, or its bones form no tree";
        return has_all_bones(skeleton, mesh) ? "" : "the model is not bound to its skeleton's bones";
    }
    Labels labels = labels_of(mesh);
    for (const MeshFace& face : mesh.faces) {
        if (face.label >= 0) labels.set(static_cast<size_t>(face.label));
    }
    return (labels_of(skeleton) & labels).any() ? "" : "its skeleton has none of the model's labels";
}

void Clip::pose(Mesh& mesh, size_t step) const {
    if (curves_ != nullptr) return apply_curves(mesh, *steps_[step].skeleton, *curves_, static_cast<int>(step));
    apply_frame(mesh, *steps_[step].skeleton, *steps_[step].frame);
}

std::vector<SeqId> fitting_seqs(const Source& source, const Mesh& mesh, std::span<const SeqId> known) {
    const Library library(source);  // The gaps of unrelated seqs are of no interest.
    std::set<i32> skeletons;
    for (const SeqId id : known) skeletons.insert(skeleton_of(library, id).value);
    skeletons.erase(-1);
    const Labels labels = labels_of(mesh);
    for (const i32 id : skeletons.empty() ? source.ids(Kind::skeleton) : std::vector<i32>()) {
        const Skeleton* skeleton = library.find(SkeletonId(id));
        if (skeleton == nullptr) continue;
        if (has_all_bones(*skeleton, mesh) || (labels.any() && (labels & ~labels_of(*skeleton)).none()))
            skeletons.insert(id);
    }
    std::vector<SeqId> seqs;
    for (const i32 id : source.ids(Kind::seq)) {
        if (skeletons.contains(skeleton_of(library, SeqId(id)).value)) seqs.emplace_back(id);
    }
    return seqs;
}

}  // namespace rc
