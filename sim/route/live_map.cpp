#include "sim/route/live_map.hpp"

namespace rc {

bool CollisionOverlay::add(const CollisionPatch& patch) {
    if (patches_.full()) return false;
    patches_.push_back(patch);
    mark(patch);
    return true;
}

bool CollisionOverlay::remove(const CollisionPatch& patch) {
    const CollisionOverlay before = *this;
    const CollisionPatch* found = std::find(before.patches_.begin(), before.patches_.end(), patch);
    if (found == before.patches_.end()) return false;
    clear();
    for (const CollisionPatch& kept : before.patches_) {
        if (&kept != found) add(kept);
    }
    return true;
}

void CollisionOverlay::mark(const CollisionPatch& patch) {
    for (int x = -1; x <= patch.width; ++x) columns_ |= u64{1} << ((patch.at.x + x) & 63);
    for (int y = -1; y <= patch.height; ++y) rows_ |= u64{1} << ((patch.at.y + y) & 63);
}

std::span<const CollisionPatch> LiveMap::more_patches(int west, int east) const {
    const auto first = std::partition_point(more_.begin(), more_.end(), [&](const CollisionPatch& patch) {
        return patch.at.x + kWidestListedPatch <= west;
    });
    return {first,
            std::partition_point(first, more_.end(), [&](const CollisionPatch& patch) { return patch.at.x <= east; })};
}

bool LiveMap::is_patched_in(Point south_west, Point north_east, int level) const {
    const auto overlaps = [&](const CollisionPatch& patch) { return patch.overlaps(south_west, north_east, level); };
    return std::ranges::any_of(patches(), overlaps) ||
           (!more_.empty() && std::ranges::any_of(more_patches(south_west.x, north_east.x), overlaps));
}

CollisionPatch LiveMap::sum_at(int x, int y, int level) const {
    CollisionPatch sum;
    const auto add = [&](const CollisionPatch& patch) {
        if (!patch.covers(x, y) || level != patch.at.level) return;
        sum.sets |= patch.sets;
        sum.clears |= patch.clears;
    };
    std::ranges::for_each(patches(), add);
    if (!more_.empty()) [[unlikely]]
        std::ranges::for_each(more_patches(x, x), add);
    return sum;
}

bool LiveMap::has_any_when_patched(int x, int y, int level, CollisionFlags flags) const {
    const CollisionPatch sum = sum_at(x, y, level);
    if ((sum.sets | sum.clears) == 0) return fixed_->has_any(x, y, level, flags);
    if ((sum.sets & flags) != 0 || !fixed_->is_loaded({x, y, level})) return true;
    return fixed_->has_any(x, y, level, flags & ~sum.clears);
}

CollisionFlags LiveMap::flags(Tile tile) const {
    if (!is_loaded(tile)) return kUnloaded;
    const CollisionPatch sum = sum_at(tile.x, tile.y, tile.level);
    return (fixed_->flags(tile) & ~sum.clears) | sum.sets;
}

}  // namespace rc
