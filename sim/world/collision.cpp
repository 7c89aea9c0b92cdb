#include "sim/world/collision.hpp"

namespace rc {
namespace {

constexpr int kStrip = kWidestListedPatch;

size_t strips_in(const CollisionPatch& patch) {
    return static_cast<size_t>((patch.width + kStrip - 1) / kStrip);
}

ExtraPatch strip_of(CollisionPatch patch, size_t number) {
    const int first = static_cast<int>(number) * kStrip;
    patch.at = patch.at.moved(first, 0);
    patch.width = static_cast<u8>(std::min(patch.width - first, kStrip));
    return {patch};
}

}  // namespace

bool has_room_for(const World& world, std::span<const CollisionPatch> patches) {
    if (world.all<MapOverlay>().empty()) return false;
    size_t strips = 0;
    for (size_t i = world.all<MapOverlay>().front().overlay.room(); i < patches.size(); ++i)
        strips += strips_in(patches[i]);
    return strips <= world.room_for<ExtraPatch>();
}

bool add_collision(World& world, const CollisionPatch& patch) {
    if (!has_room_for(world, std::span(&patch, 1))) return false;
    const bool is_added = world.all<MapOverlay>().front().overlay.add(patch);
    for (size_t i = 0; !is_added && i < strips_in(patch); ++i) {
        const ExtraPatch strip = *world.append(strip_of(patch, i));
        const std::span<ExtraPatch> all = world.all<ExtraPatch>();
        const auto is_before = [&](const ExtraPatch& other) { return other.patch.at.x <= strip.patch.at.x; };
        std::rotate(std::partition_point(all.begin(), all.end() - 1, is_before), all.end() - 1, all.end());
    }
    world.note_patches();
    return true;
}

void remove_collision(World& world, const CollisionPatch& patch) {
    if (world.all<MapOverlay>().empty()) return;
    const bool is_removed = world.all<MapOverlay>().front().overlay.remove(patch);
    for (size_t i = 0; !is_removed && i < strips_in(patch); ++i) {
        bool is_done = false;
        world.erase_if<ExtraPatch>(
            [&](const ExtraPatch& other) { return other == strip_of(patch, i) && !std::exchange(is_done, true); });
    }
    world.note_patches();
}

}  // namespace rc
