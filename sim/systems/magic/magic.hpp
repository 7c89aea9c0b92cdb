#pragma once

// What all spells share. Spells on an opponent are attacks, and are cast in sim/combat.

#include "sim/script/interpreter.hpp"

namespace rc {

/// Level, what has to be worn, runes and the spell's own condition. Without an inventory, runes are not needed.
Refusal check_spell(Context& context, const Spell& spell);

/// The same, without the condition.
Refusal check_spell_means(const World& world, PlayerId id, const Spell& spell);

/// Takes the runes and gives the spell's own experience.
void pay_for_spell(Game& game, PlayerId id, SpellId spell);

/// Casts a spell on oneself, or on an item of the inventory.
Refusal cast_at_once(Game& game, PlayerId id, SpellId spell, ItemId item);

/// Emits the events for what an attack or a spell looks like. `ticks` is its flight.
void show_looks(World& world, const Looks& looks, Actor self, Actor target = {}, int ticks = 0);

}  // namespace rc
