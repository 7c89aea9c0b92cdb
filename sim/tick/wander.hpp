#pragma once

#include "sim/route/route_finder.hpp"
#include "sim/world/world.hpp"

namespace rc {

/// Each NPC, in order of slot, rolls for a new destination and then takes a dumb step toward the one that it has.
/// Scenery that stops it ends its walk; a player or an NPC in the way only halts it.
void take_npc_turns(World& world, RouteFinder& routes);

}  // namespace rc
