#pragma once

// Levels, hitpoints and experience, of players and NPCs. What is gone has levels of 0, and cannot be changed.

#include "sim/world/actors.hpp"

namespace rc {

/// With boosts, drains and damage, and without.
int level_of(const World& world, Actor actor, Skill skill);
int base_level_of(const World& world, Actor actor, Skill skill);
int combat_level_of(const World& world, Actor actor);

struct Health {
    int left = 0;
    int full = 0;
};
/// The two levels of Hitpoints, for an NPC that is there and has those stats.
Health health_of(const World& world, size_t slot, const NpcStats& stats);

/// The same for any other level, with boosts and drains.
int level_of(const World& world, size_t slot, const NpcStats& stats, Skill skill);

/// Whether the base levels are high enough.
bool meets(const Player& player, std::span<const SkillLevel> requirements);

/// Raises a level by up to `amount`, to no more than `over` above its base. It never lowers one. Gives the change.
int raise_level(World& world, Actor actor, Skill skill, int amount, int over = 0);
/// Hitpoints stay at 1 or more, since only a hit kills.
void lower_level(World& world, Actor actor, Skill skill, int amount);
/// How many levels another can take from it, by its rules.
int drainable(const World& world, Actor actor, Skill skill);
/// Raises hitpoints, with an event. It does nothing for the dead.
void heal(World& world, Actor actor, int amount, int over = 0);

i32 experience_of(const World& world, PlayerId id, Skill skill);
void add_experience(World& world, PlayerId id, Skill skill, Experience gained);

/// Moves the hitpoints, boosts and drains of all players by a point, when their time has come.
void regenerate_players(World& world);

}  // namespace rc
