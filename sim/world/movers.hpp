#pragma once

// The state of players and NPCs. Snapshots and the hash follow these field lists: see tagged.hpp before changing one.

#include "formats/assets/skill.hpp"
#include "sim/route/route.hpp"
#include "sim/world/action.hpp"
#include "sim/world/parts.hpp"

namespace rc {

using Levels = std::array<u8, kSkillCount>;
inline constexpr Levels kStartingLevels = {1, 1, 1, 10, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};

/// A full bar. The game shows hundreds of these as percent.
inline constexpr int kMostEnergy = 10000;

/// What a player has open. Moving or doing something else closes it.
enum class Screen : u8 { none, bank, shop, dialogue };
RC_ENUM_NAMES(Screen, "none", "bank", "shop", "dialogue");

struct Player {
    /// So many actions are carried out in a tick, and further ones wait.
    static constexpr size_t kActionsPerTick = 10;

    Tile at;
    /// As they are now, and as they are without boosts, drains and damage.
    Levels levels = kStartingLevels;
    Levels base_levels = kStartingLevels;
    i16 energy = kMostEnergy;
    /// Of all that is carried and worn, in grams.
    i32 weight = 0;
    bool running = false;
    /// Where the player is on the way to, if `travelling`.
    Goal goal;
    bool travelling = false;
    Waypoints route;
    /// For the next tick, and how many more there was no room for, not even to wait.
    SmallList<Action, kActionsPerTick> actions;
    u8 surplus_actions = 0;
    /// The action that the player is going to, or keeps doing. It is `stop` if there is none.
    Action intent;
    Screen screen = Screen::none;
    /// Whether the bank that was last opened is a deposit box.
    bool only_deposits = false;
    /// Where the player comes back after a death. Level -1 is the pack's start.
    Tile home{0, 0, -1};
    /// Before this tick, only prayers and switches are taken as input.
    i32 busy_until = 0;
    i32 stamina_until = 0;
    /// The first tick for another spell that is no attack.
    i32 next_spell = 0;
    /// The ticks from which the clocks of regeneration count: that of hitpoints, and that of other levels.
    i32 healing_since = 0;
    i32 restoring_since = 0;

    int level(Skill skill) const { return levels[static_cast<size_t>(skill)]; }
    int base_level(Skill skill) const { return base_levels[static_cast<size_t>(skill)]; }
    bool is_alive() const { return level(Skill::hitpoints) > 0; }
    bool has_intent() const { return intent.type != ActionType::stop; }
    void set_level(Skill skill, int value) {
        levels[static_cast<size_t>(skill)] = base_levels[static_cast<size_t>(skill)] = static_cast<u8>(value);
    }

    RC_FIELDS(Player, at, levels, base_levels, energy, weight, running, goal, travelling, route, actions,
              surplus_actions, intent, screen, home, busy_until, stamina_until, next_spell, healing_since,
              restoring_since, only_deposits);
};

/// One that did not fit its tick. While a player has any, its next tick is full.
struct WaitingAction {
    static constexpr PartKey kPart{29, Extent::list};

    PlayerId player;
    Action action;

    RC_FIELDS(WaitingAction, player, action);
};

enum class NpcMode : u8 {
    wandering,
    fighting,
    /// It is attacked from where it may not go, and backs off.
    retreating,
    dying,
    /// It is dead and nowhere, until it comes back.
    away,
};
RC_ENUM_NAMES(NpcMode, "wandering", "fighting", "retreating", "dying", "away");

/// One NPC in the world, as opposed to its definition. Its size is a power of two, for loops over thousands.
struct alignas(8) NpcState {
    /// None while the slot is free.
    NpcId id;
    u16 generation = 0;
    Tile at;
    u8 size = 1;
    u8 wander_range = 0;
    Point home;
    /// Where it is stepping toward. It is idle when it is there.
    Point destination;

    NpcMode mode = NpcMode::wandering;
    bool respawns = true;
    /// These spare a tick the look at its stats and its fighter: whether it stands in others' way, how far it looks for
    /// players, and whether it may have anything to recover from.
    bool is_solid = true;
    u8 hunt_range = 0;
    bool is_affected = false;
    /// The place of its stats in the world's content plus one, or 0 if it has none. It is not stored.
    u32 stats_place = 0;

    Area area() const { return Area::square(at.point(), size); }
    bool is_present() const { return id && mode != NpcMode::away; }

    RC_FIELDS(NpcState, id, generation, at, size, wander_range, home, destination, mode, respawns, is_solid, hunt_range,
              is_affected);
};

/// The turns after an NPC's present destination. Only worlds with the client's wander style have these.
using NpcRoute = SmallList<Point, 8>;

}  // namespace rc
