#include "formats/rules/collision_flags.hpp"

#include "formats/assets/loc.hpp"

namespace rc {

std::vector<std::string> flag_names(CollisionFlags flags) {
    constexpr std::array<std::string_view, 9> kBlockers = {"wall_north_west", "wall_north",      "wall_north_east",
                                                           "wall_east",       "wall_south_east", "wall_south",
                                                           "wall_south_west", "wall_west",       "loc"};
    std::vector<std::string> names;
    for (size_t bit = 0; bit < kBlockers.size() * 2; ++bit) {
        if ((flags >> bit & 1) == 0) continue;
        names.push_back(
            fmt::format("{}{}", bit < kBlockers.size() ? "" : "projectile_", kBlockers[bit % kBlockers.size()]));
    }
    if ((flags & kFloorDecor) != 0) names.emplace_back("floor_decoration");
    if ((flags & kFloorBlocked) != 0) names.emplace_back("floor");
    if ((flags & kUnloaded) != 0) names.emplace_back("unloaded");
    return names;
}

LocBlocking LocBlocking::of(const Loc& loc, Build build) {
    auto block_walk = static_cast<u8>(loc.hollow ? 0 : loc.block_walk);
    if (build.era() != Era::old_school && block_walk != 0 && is_interactive(loc)) block_walk = kBlocksFloor;
    return {static_cast<u8>(loc.size_x), static_cast<u8>(loc.size_y), block_walk, loc.block_range && !loc.hollow};
}

}  // namespace rc
