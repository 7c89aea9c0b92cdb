#pragma once

// From a rolled hit to lost hitpoints.

#include "sim/script/interpreter.hpp"

namespace rc {

/// Ticks after an attack for which, outside multi-combat, nobody else can join in.
inline constexpr int kLockTicks = 8;

bool is_multi_combat(const World& world, Tile tile);
/// Whether neither is locked in single combat with someone else.
bool may_engage(const World& world, Actor attacker, Actor target);

/// Sets an NPC or a player on a target. With nobody, it calls the attack off.
void set_target(World& world, Actor attacker, Actor target);
Actor target_of(const World& world, Actor attacker);

/// It lands on a player after `delay` ticks, and on an NPC one later. Its `due` is filled in.
void queue_hit(World& world, PendingHit hit, int delay);
/// Queues the hit that is in the context's registers, held to `most` damage.
void queue_rolled_hit(const Context& context, Effects on_hit, i32 most);
/// Marks the target as in combat, and emits the event.
void note_attack(const Context& context, i32 id);

void land_hit(Game& game, const PendingHit& hit);
/// Those that are due, in the order in which they were queued.
/// The scripts of `self`'s gear for a hit that lands on it. They can change the register `damage`.
void run_gear_of_victim(Context& context, std::optional<Stance> stance = {});

void land_hits(Game& game);

}  // namespace rc
