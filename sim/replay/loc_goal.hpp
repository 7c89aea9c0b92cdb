#pragma once

#include "formats/assets/names.hpp"
#include "formats/pack/pack.hpp"
#include "sim/route/goal.hpp"

namespace rc {

struct LocGoal {
    Goal goal;
    int level = 0;
};

/// The goal of using the loc with this id or name that covers a tile. With level -1, it is looked for from the ground
/// up. Fails with the locs that are there instead.
LocGoal find_loc_goal(const Pack& pack, Names& names, std::string_view loc, Tile at);

}  // namespace rc
