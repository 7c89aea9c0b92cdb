#include "formats/assets/animation.hpp"

#include <algorithm>

#include "formats/assets/record.hpp"

namespace rc {

using namespace wire;

namespace {

void bones(Io& io, std::vector<Skeleton::Bone>& all) {
    length(uint16)(io, all);
    if (all.empty()) return;
    i64 poses = std::ssize(all.front().poses);
    uint8(io, poses);
    for (Skeleton::Bone& bone : all) {
        size_to(io, poses, bone.poses);
        fields(int16, every(fields(every(float32), every(float32))))(io, bone);
        if (bone.parent >= std::ssize(all))
            fail("a bone's parent is {}, but there are {} bones", bone.parent, all.size());
    }
}

constexpr size_t kMostTransforms = 256;

/// One byte, in which a real skeleton's 256 reads as 0. `has_more` tells the two apart while reading.
constexpr auto transform_count(bool has_more) {
    return [=](Io& io, auto& count) {
        i64 stored = std::cmp_equal(count, kMostTransforms) ? 0 : count;
        uint8(io, stored);
        if (io.reading()) assign(io, count, stored == 0 && has_more ? i64{kMostTransforms} : stored);
    };
}

/// Whether a skeleton starts with no transforms, and has exactly the size of the bones that it then declares.
bool is_only_bones(ByteReader in) {
    constexpr size_t kPoseBytes = 19 * sizeof(float);
    if (in.read_u8() != 0) return false;
    const size_t count = in.read_u16();
    const size_t poses = in.read_u8();
    return in.remaining() == count * (2 + poses * kPoseBytes);
}

/// A byte of axes for every transform, 0 where the frame leaves it alone.
void frame_axes(Io& io, Frame& frame) {
    if (io.reading()) {
        const ByteSpan axes = io.in->read_bytes(static_cast<size_t>(frame.transform_count));
        frame.steps.reserve(axes.size() - static_cast<size_t>(std::ranges::count(axes, 0)));
        for (size_t i = 0; i < axes.size(); ++i) {
            if (axes[i] != 0) frame.steps.push_back({static_cast<u8>(i), axes[i]});
        }
        return;
    }
    Bytes axes(static_cast<size_t>(frame.transform_count));
    size_t next = 0;
    for (const Frame::Step& step : frame.steps) {
        if (step.transform < next || step.transform >= axes.size())
            fail("steps must rise, and stay below transform_count");
        axes[step.transform] = step.axes;
        next = step.transform + 1u;
    }
    io.out->write_bytes(axes);
}

void curve(Io& io, Curve& one) {
    each(uint8, signed_smart, uint8)(io, one.target_type, one.target, one.channel);
    length(uint16)(io, one.keys);
    each(uint8, uint8, uint8, boolean)(io, one.type, one.before, one.after, one.weighted);
    every(fields(int16, float32, every(float32), every(float32)))(io, one.keys);
}

}  // namespace

void transfer(Io& io, Skeleton& skeleton) {
    if (io.build.era() != Era::old_school) {
        list(uint8, [](Io& inner, Skeleton::Transform& transform) { uint8(inner, transform.type); })(
            io, skeleton.transforms);
        for (auto& transform : skeleton.transforms) list(uint8, uint8)(io, transform.labels);
        return size_to(io, 0, skeleton.bones);
    }
    const bool has_more = io.reading() && io.in->remaining() > kMostTransforms * 2 && !is_only_bones(*io.in);
    length(transform_count(has_more))(io, skeleton.transforms);
    for (auto& transform : skeleton.transforms) uint8(io, transform.type);
    for (auto& transform : skeleton.transforms) length(uint8)(io, transform.labels);
    for (auto& transform : skeleton.transforms) every(uint8)(io, transform.labels);
    if (io.reading() ? !io.in->done() : !skeleton.bones.empty()) bones(io, skeleton.bones);
}

void transfer(Io& io, Frame& frame) {
    if (io.build.era() != Era::old_school) uint8(io, frame.length);
    uint16(io, frame.skeleton);
    transform_count(io.reading() && io.in->remaining() > 1)(io, frame.transform_count);
    frame_axes(io, frame);
    for (Frame::Step& step : frame.steps) {
        for (size_t axis = 0; axis < 3; ++axis) {
            if ((step.axes >> axis & 1) != 0) signed_smart(io, step.values[axis]);
        }
    }
}

void transfer(Io& io, Curves& curves) {
    fields(uint8, uint16, every(uint16), uint8, list(uint16, curve))(io, curves);
}

void summarise(JsonWriter& out, const Skeleton& skeleton) {
    out.field("transforms", skeleton.transforms.size());
    out.field("bones", skeleton.bones.size());
}

void summarise(JsonWriter& out, const Frame& frame) {
    out.field("skeleton", frame.skeleton);
    out.field("transform_count", frame.transform_count);
    out.field("steps", frame.steps.size());
}

void summarise(JsonWriter& out, const Curves& curves) {
    size_t keys = 0;
    for (const Curve& one : curves.curves) keys += one.keys.size();
    out.field("skeleton", curves.skeleton);
    out.field("range", curves.range);
    out.field("curves", curves.curves.size());
    out.field("keys", keys);
}

template Codec make_codec<Skeleton>();
template Codec make_codec<Frame>();
template Codec make_codec<Curves>();

}  // namespace rc
