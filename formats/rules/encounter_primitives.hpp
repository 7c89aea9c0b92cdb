#pragma once

// The primitives of encounters, and those that only policies have. See primitives.hpp.

#include "formats/rules/primitives.hpp"

// clang-format off
#define RC_ENCOUNTER_PRIMITIVES(X) \
    X(spot, "x, y", "tile", "A tile of the arena, counted from its south-west corner") \
    X(column, "who: place", "", "How far east it is in the arena") \
    X(row, "who: place", "", "How far north it is in the arena") \
    X(fits, "who: place, size = 1", "bool", "Whether so large an NPC has floor at that tile, inside the arena") \
    X(random_spot, "who: place, radius = 128, size = 1, least = 0", "tile", "A tile that fits, from `least` to `radius` away, or none") \
    X(toward, "who: place, other: place, steps", "tile", "The tile so many steps that way, through anything") \
    X(entry, "table: table, i", "any", "It counts from 0, and wraps around") \
    X(length, "table: table", "", "How many entries it has") \
    X(living, "npc: npc_type", "", "How many of that kind are alive") \
    X(nearest, "who: place, npc: npc_type", "npc", "The nearest living one of that kind, or none") \
    X(foes, "", "", "How many NPCs are alive, bystanders apart") \
    X(inside, "who: place, hazard: hazard", "bool", "Whether such a hazard covers it") \
    X(hazards, "hazard: hazard", "", "How many there are") \
    X(nearest_hazard, "who: place, hazard: hazard", "tile", "The tile of the nearest, or none") \
    X(wave, "", "", "It counts from 1") \
    X(in_phase, "phase: phase", "bool", "Whether that is the present phase") \
    X(phase_ticks, "", "", "Since the phase began") \
    X(place, "hazard: hazard, at: place, to: place = none, warning = -1, lasts = 0, value: any = 0", "effect", "Its source is `self`") \
    X(clear, "hazard: hazard, at: place = none", "effect", "All of that kind, or those that cover `at`") \
    X(go, "phase: phase", "effect", "Begins the phase") \
    X(win, "", "effect", "Ends the encounter") \
    X(lose, "", "effect", "Ends the encounter") \
    X(harm, "who: actor, amount, cause: label, style: style = typeless, delay = 0", "effect", "`hurt`, reported under that name") \
    X(cue, "who: actor, name: label, amount = 1", "effect", "A tell that players can see") \
    X(strike, "who: npc, attack: attack, other: actor = player", "effect", "Makes its attack of that name now, and leaves its timer alone") \
    X(walk, "who: npc, to: place", "effect", "An NPC leaves its fight, and takes a dumb step a tick") \
    X(step, "who: actor, to: place, tiles = 1", "effect", "So many dumb steps at once") \
    X(push, "who: actor, from: place, tiles", "effect", "Knocks it away, as far as the floor goes") \
    X(set_hitpoints, "who: npc, amount", "effect", "Of an NPC, with no hit or heal") \
    X(disarm, "who: player, slot: slot = weapon", "effect", "Takes it off, if the inventory has room") \
    X(step_around, "who: npc, to: place, tiles = 1", "effect bool", "So many steps of a route around what is in the way. Gives whether it moved") \
    X(team_size, "", "", "How many players there are, the dead included") \
    X(teammate, "i", "player", "The player of that number, from 0, dead or alive") \
    X(glide, "who: npc, to: place, tiles = 1", "effect", "So many straight steps at once, through anything") \
    X(set_max_hitpoints, "who: actor, amount", "effect", "An NPC keeps its damage, and a player at most that many") \
    X(revive, "who: player", "effect", "One who is dead gets up, with all levels restored") \
    X(shorten_reach, "who: player, tiles", "effect", "Of weapons and autocast spells, to no less than 1") \
    X(pin_gear, "who: player, ticks", "effect", "What the player takes off in that time stays on") \
    X(destroy_worn, "who: player, slot: slot = weapon", "effect", "What the player wears there is gone") \
    X(has_stepped, "who: npc", "bool", "Whether it took a step toward its target, or of a route, in this tick")

#define RC_POLICY_PRIMITIVES(X) \
    X(last_attack, "who: npc", "attack", "The name of an NPC's last attack") \
    X(last_style, "who: actor", "style", "Its style") \
    X(attacked_ago, "who: actor", "", "Ticks since then") \
    X(ready_in, "who: actor", "", "Ticks until it can attack") \
    X(cue_ago, "name: tag", "", "Ticks since the last such cue") \
    X(cue_amount, "name: tag", "", "Its amount") \
    X(incoming, "style: style", "", "Ticks until a hit of that style lands on the player") \
    X(next_hit, "", "style", "That of the next hit to land on the player") \
    X(threat, "", "style", "The style with which NPCs can do most, soonest") \
    X(danger, "who: place, within = 99", "", "How many harmful hazards strike that tile within so many ticks") \
    X(any_danger, "", "bool", "Whether any harmful hazard is on the floor") \
    X(safe_tile, "near: place = none, range = 1, least = 0", "tile", "The nearest tile with no danger, if possible in reach of `near`") \
    X(safe_step, "to: place, range = 0, tiles = 2", "tile", "The best tile for this tick's move") \
    X(hiding_tile, "from: place", "tile", "The nearest tile that it cannot see, or none") \
    X(held, "items: item_set", "item", "The first such item in the inventory, or none") \
    X(reach, "", "", "The range of the player's attack") \
    X(has_moved, "", "bool", "Whether a walk, run or use was submitted in this tick") \
    X(do_attack, "other: actor", "effect", "The action") \
    X(do_walk, "to: place", "effect", "The action") \
    X(do_run, "to: place", "effect", "The action") \
    X(do_stop, "", "effect", "The action") \
    X(do_pray, "prayer: prayer, on: bool = true", "effect", "The action") \
    X(do_consume, "item: item", "effect", "The action") \
    X(do_equip, "item: item", "effect", "The action") \
    X(do_unequip, "item: item", "effect", "The action") \
    X(do_cast, "spell: spell, other: actor = none", "effect", "The action") \
    X(do_autocast, "spell: spell", "effect", "The action") \
    X(do_style, "option", "effect", "The action") \
    X(do_special, "", "effect", "The action") \
    X(do_take, "item: item, at: place", "effect", "The action") \
    X(do_use, "other: npc, option: tag", "effect", "The action `interact`") \
    X(cue_source, "name: tag", "actor", "Who gave the last such cue") \
    X(rival, "", "player", "The nearest living player of another team, or none") \
    X(wields, "who: player", "style", "The style that its weapon is for") \
    X(foreseen, "style: style, in = 0", "", "The most damage of the attacks of that style that NPCs make in so many ticks") \
    X(cover_step, "prey: npc, range, price = 10, radius = 8", "tile", "This tick's move toward where most can be prayed against") \
    X(lying, "item: item", "tile", "The nearest tile on which the player sees that item, or none") \
    X(do_drop, "item: item", "effect", "The action") \
    X(do_choose, "answer", "effect", "The action, with the place of an answer from 1")
// clang-format on

namespace rc {

enum class EncounterPrimitive : u8 { RC_ENCOUNTER_PRIMITIVES(RC_PRIMITIVE_ENUMERATOR) };
enum class PolicyPrimitive : u8 { RC_POLICY_PRIMITIVES(RC_PRIMITIVE_ENUMERATOR) };

}  // namespace rc
