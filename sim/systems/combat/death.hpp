#pragma once

// Coming into the world, dying, and coming back.

#include "sim/script/interpreter.hpp"

namespace rc {

/// Ticks from a player's last hitpoint to being back at home.
inline constexpr int kPlayerDeathTicks = 4;

/// Adds an NPC within a tick, and runs its `on_spawn`. It does not respawn. Gives nobody, with an overflow, if the
/// world is full or lacks the tile.
Actor spawn_npc(Game& game, NpcId id, Tile at, int wander_range = 0);
/// Runs the `on_spawn` of an NPC that was added between ticks.
void greet_npc(Game& game, Actor npc);
void despawn_npc(World& world, Actor npc);
void transform_npc(World& world, Actor npc, NpcId id);

/// For one that has lost its last hitpoint.
void start_dying(Game& game, Actor victim, Actor killer);

/// The timers of combat: poison, NPCs' recovery, special energy, the end of dying, and respawns.
/// Gives a player's levels and energy back, and ends all that was done to it. It stays where it is.
void restore_after_death(World& world, PlayerId id);

void run_combat_timers(Game& game);

}  // namespace rc
