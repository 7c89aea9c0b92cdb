#pragma once

// What the wilderness changes in fights between players: who may attack whom, skulls, and who gets what is lost.

#include "sim/world/actors.hpp"

namespace rc {

inline constexpr int kSkullTicks = 2000;

/// It is 0 outside the wilderness.
int wilderness_level(const Content& content, Tile tile);

/// Both have to exist.
Refusal check_player_target(const World& world, PlayerId attacker, PlayerId target);

/// In the wilderness, this gives a skull to one who is not fighting back.
void note_player_attack(World& world, PlayerId attacker, PlayerId target);

bool is_skulled(const World& world, PlayerId id);

/// Who may first take what a dead player lost: a player who has just killed it in the wilderness, or else itself.
PlayerId heir_of(const World& world, PlayerId dead);

}  // namespace rc
