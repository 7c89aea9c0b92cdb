#pragma once

// The one way to act in a world, for action files, viewers, tests and agents alike.

#include "sim/route/goal.hpp"
#include "sim/world/handles.hpp"

namespace rc {

/// Snapshots store these numbers.
enum class ActionType : u8 { stop, walk, run, teleport };
RC_ENUM_NAMES(ActionType, "stop", "walk", "run", "teleport");

struct Action {
    ActionType type = ActionType::stop;
    /// Where to. For a teleport, it is a tile.
    Goal goal;
    /// If there is one, the goal is to be beside where this NPC stands when the action is taken up.
    NpcHandle npc;
    /// The goal's level, or -1 for the player's own.
    i8 level = -1;

    static Action walk(Goal goal) { return {ActionType::walk, goal}; }
    static Action run(Goal goal) { return {ActionType::run, goal}; }
    static Action teleport(Tile to) {
        return {ActionType::teleport, Goal::tile(to.point()), {}, static_cast<i8>(to.level)};
    }

    RC_FIELDS(Action, type, goal, npc, level);
};

/// Why an action was not carried out. It then changes nothing.
enum class Refusal : u8 { none, too_many_actions, outside_map, other_level, no_such_npc, unreachable };
RC_ENUM_NAMES(Refusal, "none", "too_many_actions", "outside_map", "other_level", "no_such_npc", "unreachable");

}  // namespace rc
