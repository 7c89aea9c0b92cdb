#pragma once

#include "sim/script/interpreter.hpp"

namespace rc {

/// Whether it would neither roll nor step.
inline bool stands_still(const NpcState& npc) {
    return npc.wander_range == 0 && std::bit_cast<u32>(npc.destination) == PackedPoint::of(npc.at).bits;
}

/// As `take_npc_turns`, for the slots from `first` to before `end`. It is made for many that wander.
void take_turns_among_wanderers(Game& game, size_t first, size_t end);

}  // namespace rc
