#pragma once

#include "sim/systems/combat/rolls.hpp"

namespace rc {

/// Why the player cannot make this `attack` or `cast` now, distance and the weapon's timer apart.
Refusal check_attack(Game& game, PlayerId id, const Action& action);
/// The part of that which holds whatever the player attacks with.
Refusal check_target(const World& world, PlayerId id, Actor target);
/// And the rest of it.
Refusal check_means_of_attack(Game& game, PlayerId id, const Action& action);
/// In tiles.
int attack_range(const World& world, PlayerId id, const Action& action);

/// Makes the context's attack once more, on that one, unless the player may not attack it.
bool splash_on(const Context& context, Actor other, i32 note);
/// Follows the context's attack with a plain one of the weapon, in a melee style.
void swing(const Context& context, Style style);

/// Each player who is in reach of a target, and whose weapon is ready, attacks.
void take_player_attacks(Game& game);

/// The actions that set how a player fights. With `is_stance`, the option is the weapon's first of that stance.
Refusal choose_option(World& world, PlayerId id, i32 option, bool is_stance);
Refusal choose_autocast(World& world, PlayerId id, SpellId spell, bool defensively);
Refusal use_special(Game& game, PlayerId id, bool on);
/// Why the last two would be refused.
Refusal check_autocast(const World& world, PlayerId id, SpellId spell);
Refusal check_special(Game& game, PlayerId id, const Special& special);

/// Whether the player's intent reaches that NPC from where they are.
bool is_in_reach(World& world, PlayerId id, const NpcState& npc);

}  // namespace rc
