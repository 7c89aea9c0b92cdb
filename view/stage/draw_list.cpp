#include "view/stage/draw_list.hpp"

#include <algorithm>

#include "view/stage/visibility.hpp"

namespace rc::view {
namespace {

/// A smaller part costs less to draw than to test.
constexpr size_t kFewestTested = 8;

class Culler {
public:
    Culler(const CameraShot& shot, const Dressing& dressing, DrawList& list)
        : shot_(shot), removed_(dressing.removed_locs), list_(list), visibility_(shot) {}

    Visibility& visibility() { return visibility_; }

    bool shows(const Thing& thing, int level) const {
        if (level > shot_.top_level) return false;
        if (thing.type != ThingType::loc) return true;
        return (shot_.roofs || !is_roof(thing.shape)) && std::ranges::find(removed_, thing) == removed_.end();
    }

    void add_occluders(const StagedSquare& square) {
        visibility_.set_origin(square.batch.corner());
        for (const Occluder& occluder : square.occluders) {
            if (occluder.level > shot_.top_level || (occluder.is_roof && !shot_.roofs)) continue;
            const auto breaks_it = [&](const Thing& gone) {
                const glm::vec3 at = Vec(middle_of(gone.at.point()), 0) - square.batch.corner();
                const Bounds box = occluder.bounds();
                return glm::length(glm::vec2(glm::clamp(at, box.low, box.high) - at)) <= kTileSize;
            };
            if (std::ranges::none_of(removed_, breaks_it) && visibility_.add(occluder)) ++list_.counts.occluders;
        }
    }

    void select(const std::shared_ptr<const StagedSquare>& square) {
        visibility_.set_origin(square->batch.corner());
        const std::vector<Part>& parts = square->batch.parts;
        DrawList::Selection selection{square};
        for (const StagedSquare::Zone& zone : square->zones) {
            const Sight sight = visibility_.sight_of(zone.bounds);
            for (u32 i = zone.first_part; i < zone.end_part && sight != Sight::out_of_reach; ++i) {
                if (!is_drawn(parts[i], sight)) continue;
                selection.parts.push_back(i);
                if (parts[i].ranges[kTranslucent].count > 0) selection.translucent.push_back(i);
            }
        }
        const auto distance = [&](u32 part) { return visibility_.distance_to(parts[part].bounds.middle()); };
        std::stable_sort(selection.translucent.begin(), selection.translucent.end(),
                         [&](u32 a, u32 b) { return distance(a) > distance(b); });
        if (!selection.parts.empty()) list_.squares.push_back(std::move(selection));
    }

    bool is_too_deep(const Bounds& box) const {
        return shot_.far_models > 0 && visibility_.depth_of(box.middle()) >= shot_.far_models;
    }

private:
    bool is_drawn(const Part& part, Sight sight) {
        if (!shows(part.thing, part.level) || (part.thing.type == ThingType::loc && is_too_deep(part.bounds)))
            return false;
        if (sight == Sight::visible && part.triangles() >= kFewestTested) sight = visibility_.sight_of(part.bounds);
        if (sight == Sight::outside_frustum) list_.counts.outside_frustum += part.triangles();
        if (sight == Sight::occluded) list_.counts.occluded += part.triangles();
        return sight == Sight::visible;
    }

    const CameraShot& shot_;
    std::span<const Thing> removed_;
    DrawList& list_;
    Visibility visibility_;
};

/// Whichever way it turns.
Bounds bounds_of(const Prop& prop, Vec origin) {
    Bounds own;
    for (const Vertex& vertex : prop.mesh->vertices) own.add(place_of(vertex));
    const glm::vec3 extent = glm::max(glm::abs(own.low), glm::abs(own.high));
    const glm::vec3 at = prop.at - origin;
    if (prop.pitch != 0) return {at - glm::length(extent), at + glm::length(extent)};
    const float radius = std::max(glm::length(glm::vec2(extent)),
                                  static_cast<float>((std::max(prop.size.x, prop.size.y) + 2) * kTileSize) / 2);
    return {at + glm::vec3(-radius, -radius, own.low.z - 1),
            at + glm::vec3(radius, radius, std::max(own.high.z, 0.0F) + 1)};
}

}  // namespace

Prop Composer::posed(const StagedSquare& square, size_t index, double frames, Poses& kept) {
    const StagedSquare::MovingLoc& moving = square.moving[index];
    // At time 0 every loc shows its first frame.
    const size_t step = frames > 0 ? moving.clip->step_at(static_cast<i64>(frames) + moving.lead) : 0;
    Pose pose = poses_[{square.id, index}];
    if (!pose.mesh || pose.step != step)
        pose = {step, std::make_shared<const Mesh>(moving.loc.posed(*moving.clip, step))};
    kept[{square.id, index}] = pose;
    return {Thing::loc(moving.loc.placement, square.batch.origin),
            moving.loc.shown_from,
            pose.mesh,
            square.batch.corner() + Vec(place_of(moving.loc.position)),
            0,
            0,
            moving.loc.size};
}

DrawList Composer::compose(const CameraShot& shot, const Streamer::Squares& squares, const Dressing& dressing) {
    DrawList list{.moving = {tile_under(shot.middle)}};
    Culler culler(shot, dressing, list);
    Visibility& visibility = culler.visibility();
    for (const auto& square : squares) culler.add_occluders(*square);

    std::vector<Prop> props;
    Poses kept;
    for (const auto& square : squares) {
        culler.select(square);
        for (size_t i = 0; i < square->moving.size(); ++i) {
            const StagedSquare::MovingLoc& moving = square->moving[i];
            if (culler.shows(Thing::loc(moving.loc.placement, square->batch.origin), moving.loc.shown_from) &&
                !culler.is_too_deep(moving.bounds) && visibility.sight_of(moving.bounds) == Sight::visible)
                props.push_back(posed(*square, i, shot.frames, kept));
        }
    }
    poses_ = std::move(kept);

    const Vec origin = list.moving.corner();
    visibility.set_origin(origin);
    for (const Prop& prop : dressing.props) {
        if (prop.level <= shot.top_level && visibility.sight_of(bounds_of(prop, origin)) == Sight::visible)
            props.push_back(prop);
    }
    const auto is_farther = [&](Vec a, Vec b) {
        return glm::length(a - shot.camera.eye) > glm::length(b - shot.camera.eye);
    };
    std::stable_sort(props.begin(), props.end(), [&](const Prop& a, const Prop& b) { return is_farther(a.at, b.at); });
    for (const Prop& prop : props)
        list.moving.add(prop.thing, prop.level, *prop.mesh, prop.mesh->faces,
                        {prop.at - origin,
                         prop.yaw,
                         prop.pitch,
                         prop.size,
                         {},
                         Ray{shot.camera.eye - origin, shot.camera.forward()}});
    const auto middle = [](const DrawList::Selection& one) {
        return Vec(middle_of(one.square->batch.origin, kSquareSize), 0);
    };
    std::stable_sort(list.squares.begin(), list.squares.end(),
                     [&](const auto& a, const auto& b) { return is_farther(middle(a), middle(b)); });
    return list;
}

void DrawList::for_each_part(FunctionRef<void(const Batch&, const Part&)> visit) const {
    for (const Selection& selection : squares) {
        const Batch& batch = selection.square->batch;
        for (const u32 part : selection.parts) visit(batch, batch.parts[part]);
    }
    for (const Part& part : moving.parts) visit(moving, part);
}

size_t DrawList::count_back_faces(Vec eye) const {
    size_t count = 0;
    for_each_part([&](const Batch& batch, const Part& part) {
        const glm::vec3 from = eye - batch.corner();
        for (int pass = 0; pass < kPasses; ++pass) {
            batch.for_each_triangle(part, pass, [&](const BatchVertex& a, const BatchVertex& b, const BatchVertex& c) {
                if (glm::dot(glm::cross(b.place() - a.place(), c.place() - a.place()), from - a.place()) <= 0) ++count;
            });
        }
    });
    return count;
}

}  // namespace rc::view
