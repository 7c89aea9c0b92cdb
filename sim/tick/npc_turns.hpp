#pragma once

#include "sim/script/interpreter.hpp"

namespace rc {

/// Each NPC, in order of slot, rolls for a new destination and then takes a dumb step toward the one that it has.
/// Scenery that stops it ends its walk; a player or an NPC in the way only halts it. One that has or finds a target
/// pursues that instead.
void take_npc_turns(Game& game);

}  // namespace rc
