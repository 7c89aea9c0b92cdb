#include "sim/route/route_memory.hpp"

#include <bit>

namespace rc {

RouteMemory::Entry* RouteMemory::entry_for(const LiveMap& map, const RouteRequest& request) {
    if (map.patches().size() > kMostPatches || map.has_more_patches()) return nullptr;
    if (!map.fixed().has_identity(map_)) {
        map_ = map.fixed().identity();
        ++era_;
    }
    const u64 ends = u64{std::bit_cast<u32>(request.from.point())} << 32 | std::bit_cast<u32>(request.goal.area.at);
    const u64 mixed = (ends + (map.patches().size() << 12)) * 0x9E3779B97F4A7C15;
    Entry& entry = entries_[mixed >> (64 - std::countr_zero(kEntries))];
    Key& key = entry.key;
    if (key.from == request.from && key.goal == request.goal && key.era == era_ && key.size == request.size &&
        key.move_near == request.move_near && std::ranges::equal(key.patches, map.patches()))
        return &entry;
    key = {era_, request.from, static_cast<i16>(request.size), request.goal, request.move_near};
    for (const CollisionPatch& patch : map.patches()) key.patches.push_back(patch);
    entry.is_known = false;
    return &entry;
}

}  // namespace rc
