#pragma once

// Freezes, stuns, poison and venom. All of these take any actor, and do nothing without the combat subsystem.

#include "sim/world/actors.hpp"

namespace rc {

bool is_frozen(const World& world, Actor actor);
bool is_stunned(const World& world, Actor actor);
inline bool is_frozen(const World& world, PlayerId id) {
    return world.part<PlayerFighter>(id).fighter.is_frozen(world.now());
}
inline bool is_stunned(const World& world, PlayerId id) {
    return world.part<PlayerFighter>(id).fighter.is_stunned(world.now());
}

/// It fails during a freeze and for five ticks after. With 0 ticks it frees the actor.
void freeze(World& world, Actor actor, int ticks, Actor caster = {});
/// For a player whom another has frozen: the freeze ends once that one is far away.
void end_distant_freeze(World& world, PlayerId id);
void stun(World& world, Actor actor, int ticks);

void poison(World& world, Actor actor, int damage);
void envenom(World& world, Actor actor);
/// With `venom_ticks` below 0, venom only turns into poison.
void cure(World& world, Actor actor, int poison_ticks, int venom_ticks);

int poison_damage_of(const Fighter& fighter);

/// Adds a burn, unless there are five. A damage of 0 ends them all.
void burn(World& world, Actor actor, int damage);
/// For each tick. If the burns are due, gives their damage, and moves them on.
std::optional<PendingHit> take_burn_hit(Actor actor, Fighter& fighter);

/// If poison or venom is due, gives its damage and kind, and moves it on.
std::optional<PendingHit> take_poison_hit(World& world, Actor actor, Fighter& fighter);

}  // namespace rc
