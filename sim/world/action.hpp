#pragma once

// The one way to act in a world, for action files, viewers, tests and agents alike.

#include "formats/assets/ids.hpp"
#include "sim/route/goal.hpp"
#include "sim/world/handles.hpp"

namespace rc {

/// Snapshots store these numbers. sim/replay/grammar.cpp says which fields each takes.
enum class ActionType : u8 {
    stop,
    walk,
    run,
    teleport,
    pace,
    attack,
    style,
    autocast,
    cast,
    special,
    retaliate,
    pray,
    equip,
    unequip,
    consume,
    drop,
    take,
    deposit,
    withdraw,
    buy,
    sell,
    proceed,
    choose,
    interact,
    use,
    gather,
    make,
    travel,
};
RC_ENUM_NAMES(ActionType, "stop", "walk", "run", "teleport", "pace", "attack", "style", "autocast", "cast", "special",
              "retaliate", "pray", "equip", "unequip", "consume", "drop", "take", "deposit", "withdraw", "buy", "sell",
              "continue", "choose", "interact", "use", "gather", "make", "travel");

struct Action {
    /// As a count: as many as there are.
    static constexpr i32 kAll = INT32_MAX;

    ActionType type = ActionType::stop;
    /// Where to. For a teleport and a ground item, it is a tile.
    Goal goal;
    /// The NPC that it is done to. For a walk, the goal is to be beside where it stands when the action is taken up.
    NpcHandle npc;
    /// The goal's level, or -1 for the player's own.
    i8 level = -1;
    /// The other player that it is done to.
    PlayerId player;
    ItemId item;
    /// A prayer, a spell, or one of several options.
    i32 choice = -1;
    /// How many; for a switch, 1 is on and 0 is off.
    i32 count = 1;
    /// The loc on the goal's tile, or the second item, that it is done to.
    LocId loc;
    ItemId other_item;
    /// In place of `npc`: the nearest NPC with this one's name. A `loc` without a tile works the same way.
    NpcId npc_kind;
    /// A transport that leads where the player wants to go, if the thing has several.
    i32 way = -1;

    static Action walk(Goal goal) { return {ActionType::walk, goal}; }
    static Action run(Goal goal) { return {ActionType::run, goal}; }
    static Action teleport(Tile to) {
        return {ActionType::teleport, Goal::tile(to.point()), {}, static_cast<i8>(to.level)};
    }
    static Action attack(Actor other) {
        return {.type = ActionType::attack, .npc = other.npc(), .player = other.player()};
    }

    Actor target() const { return npc ? Actor::of(npc) : Actor::of(player); }
    Tile tile() const { return {goal.area.at, level}; }

    RC_FIELDS(Action, type, goal, npc, level, player, item, choice, count, loc, other_item, npc_kind, way);
};

/// Why an action was not carried out. It then changes nothing.
enum class Refusal : u8 {
    none,
    too_many_actions,
    outside_map,
    other_level,
    no_such_npc,
    unreachable,
    subsystem_off,
    dead,
    stunned,
    frozen,
    busy,
    no_such_player,
    no_such_choice,
    no_such_item,
    wrong_target,
    no_stats,
    single_combat,
    level_too_low,
    wrong_weapon,
    no_ammunition,
    no_runes,
    no_energy,
    no_prayer_points,
    prayer_blocked,
    not_wearable,
    not_consumable,
    not_allowed,
    too_soon,
    inventory_full,
    ground_full,
    bank_full,
    not_at_bank,
    not_in_shop,
    out_of_stock,
    cannot_afford,
    not_wanted,
    shops_full,
    not_talking,
    must_choose,
    task_unfinished,
    no_such_loc,
    nothing_happens,
    no_tool,
    no_facility,
    tile_taken,
    no_charges,
    level_difference,
};
RC_ENUM_NAMES(Refusal, "none", "too_many_actions", "outside_map", "other_level", "no_such_npc", "unreachable",
              "subsystem_off", "dead", "stunned", "frozen", "busy", "no_such_player", "no_such_choice", "no_such_item",
              "wrong_target", "no_stats", "single_combat", "level_too_low", "wrong_weapon", "no_ammunition", "no_runes",
              "no_energy", "no_prayer_points", "prayer_blocked", "not_wearable", "not_consumable", "not_allowed",
              "too_soon", "inventory_full", "ground_full", "bank_full", "not_at_bank", "not_in_shop", "out_of_stock",
              "cannot_afford", "not_wanted", "shops_full", "not_talking", "must_choose", "task_unfinished",
              "no_such_loc", "nothing_happens", "no_tool", "no_facility", "tile_taken", "no_charges",
              "level_difference");

}  // namespace rc
