#pragma once

// What scripts can ask of and do to a world. Each primitive is stated once, as its name, its parameters, the type of
// its result and its meaning; the compiler, the simulator's switch and the manual follow from that.
//
// A parameter is `name`, `name: type` or either with `= default`, and is an int unless it has a type. A first parameter
// `who` is the one before the dot in `target.heal(5)`, or else `self`. A result that starts with "effect" marks those
// that change the world, which conditions cannot use. Packs store a primitive's place in its list, so new ones go at
// the end. An existing one cannot get another parameter, since that would move the addresses in stored snapshots.

#include "libs/base/fields.hpp"

// clang-format off
#define RC_CORE_PRIMITIVES(X) \
    X(random, "least, most", "", "A whole number, both ends included") \
    X(chance, "times, in", "bool", "Holds so many times in so many") \
    X(min, "a, b", "", "The smaller") \
    X(max, "a, b", "", "The greater") \
    X(abs, "a", "", "The number without its sign") \
    X(now, "", "", "The number of this tick") \
    X(at, "x, y, level = 0", "tile", "A tile") \
    X(tile, "who: place", "tile", "Its south-west tile. Wherever a tile is asked for, a player or an NPC works too") \
    X(centre, "who: place", "tile", "Its middle tile") \
    X(x, "who: place", "", "How far east it is") \
    X(y, "who: place", "", "How far north it is") \
    X(floor, "who: place", "", "The level of the map that it is on") \
    X(moved, "who: place, east, north", "tile", "The tile so far from it") \
    X(distance, "who: place, to: place", "", "Steps between their nearest tiles; 0 if they overlap") \
    X(beside, "who: place, other: place", "bool", "Whether it could reach the other with a sword") \
    X(sees, "who: place, other: place", "bool", "Whether it has a line of sight to the other") \
    X(is_open, "who: place", "bool", "Whether one can stand on the tile") \
    X(in_area, "who: place, kind: area_kind", "bool", "Whether it is in an area of that kind") \
    X(size, "who: place", "", "Tiles along its side") \
    X(alive, "who: actor", "bool", "Whether it exists and has hitpoints") \
    X(is_player, "who: actor", "bool", "Whether it is a player") \
    X(npc, "who: actor", "npc_type", "Its kind of NPC") \
    X(is, "who: actor, tag: tag", "bool", "Whether it is an NPC with that tag") \
    X(on_task, "who: player, other: actor", "bool", "Whether the other is the player's slayer task") \
    X(opponent, "who: actor", "actor", "Whom it is attacking, or none") \
    X(next_npc, "after: npc", "npc", "The next living NPC, or none; `for` is built on it") \
    X(next_player, "after: player", "player", "The next living player, or none") \
    X(hitpoints, "who: actor", "", "Those that it has left") \
    X(max_hitpoints, "who: actor", "", "Those that it has at full health") \
    X(level, "who: actor, skill: skill", "", "With boosts and drains") \
    X(base_level, "who: actor, skill: skill", "", "Without them") \
    X(combat_level, "who: actor", "", "As the game shows it") \
    X(bonus, "who: actor, style: style", "", "Its attack bonus") \
    X(prayer_bonus, "who: player", "", "That of all that the player wears") \
    X(praying, "who: player, prayer: prayer", "bool", "Whether the prayer is on") \
    X(protects, "who: actor, style: style", "bool", "Whether it has a protection prayer on against the style") \
    X(wears, "who: player, items: item_set", "bool", "Whether the player wears one of them") \
    X(carries, "who: player, items: item_set", "", "How many of them the player carries or wears") \
    X(count, "who: player, item: item", "", "How many are in the inventory") \
    X(free_slots, "who: player", "", "In the inventory") \
    X(item_value, "item: item", "", "Its value in coins") \
    X(frozen, "who: actor", "bool", "Whether it is held in place") \
    X(poisoned, "who: actor", "", "1 if it is poisoned, 2 if envenomed") \
    X(fire_resistance, "who: player", "", "1 after an antifire potion, 2 after a super antifire") \
    X(special_energy, "who: player", "", "From 0 to 1000") \
    X(run_energy, "who: player", "", "From 0 to 10000") \
    X(hurt, "who: actor, amount, style: style = typeless, delay = 0, splat: splat = damage, from: actor = self", "effect", "Queues a sure hit. With a style, protection prayers block it") \
    X(heal, "who: actor, amount, over = 0", "effect", "Up to `over` above full health") \
    X(boost, "who: actor, skill: skill, amount", "effect", "Raises the level by so much, to no more than that above its base") \
    X(drain, "who: actor, skill: skill, amount", "effect", "Lowers the level, to no less than 0") \
    X(restore, "who: actor, skill: skill, amount", "effect", "Raises the level, to no more than its base") \
    X(add_run_energy, "who: player, amount", "effect", "It may be negative") \
    X(add_special_energy, "who: player, amount", "effect", "It may be negative") \
    X(add_experience, "who: player, skill: skill, tenths", "effect", "In tenths of a point") \
    X(freeze, "who: actor, ticks", "effect", "Holds it in place, unless it is or just was held. 0 frees it") \
    X(stun, "who: actor, ticks", "effect", "Keeps it from moving and attacking. 0 frees it") \
    X(poison, "who: actor, damage", "effect", "Starting at that damage") \
    X(envenom, "who: actor", "effect", "Starting at 6") \
    X(cure, "who: actor, poison_ticks = 0, venom_ticks = -1", "effect", "Ends poison and gives immunity. Venom becomes poison, unless `venom_ticks` is given") \
    X(resist_fire, "who: player, resistance, ticks", "effect", "See `fire_resistance`") \
    X(stamina, "who: player, ticks", "effect", "Running costs 30%") \
    X(delay_attack, "who: actor, ticks", "effect", "Its next attack comes no sooner than that many ticks from now") \
    X(stop_prayers, "who: player, ticks = 0, overheads_only: bool = false", "effect", "Turns them off, and keeps the overhead ones off") \
    X(give, "who: player, item: item, count = 1", "effect", "What does not fit falls to the ground") \
    X(take, "who: player, item: item, count = 1", "effect", "From the inventory, as far as they are there") \
    X(drop, "who: place, item: item, count = 1", "effect", "Puts them on the ground there") \
    X(open_bank, "who: player", "effect", "Until the player moves or does something else") \
    X(teleport, "who: actor, to: place", "effect bool", "Ends what it was doing") \
    X(spawn, "npc: npc_type, at: place, wander = 0", "effect npc", "Gives the new NPC, which does not respawn") \
    X(despawn, "who: npc", "effect", "Removes an NPC, with no death and no drops") \
    X(transform, "who: npc, npc: npc_type", "effect", "It keeps its damage") \
    X(attack, "who: actor, other: actor", "effect", "Sets it on the other; none calls it off") \
    X(cancel, "who: actor, timer: tag", "effect", "Stops its waiting `after` block of that name") \
    X(message, "who: player, text: text", "effect", "Tells the player") \
    X(shout, "who: actor, text: text", "effect", "Shows the text over its head") \
    X(animate, "who: actor, seq: seq", "effect", "By the seq's id") \
    X(show, "who: place, spotanim: spotanim, delay = 0", "effect", "On it, or on the tile") \
    X(shoot, "who: place, spotanim: spotanim, to: place, ticks", "effect", "A projectile, which is only for the eye") \
    X(play, "who: place, sound: sound", "effect", "By the sound's id") \
    X(is_melee, "of: style = style", "bool", "Whether the style is stab, slash or crush") \
    X(nearest_player, "who: place", "player", "The nearest living player, or none") \
    X(first_player, "", "player", "The first living player, or none") \
    X(find, "npc: npc_type", "npc", "The first living one of that kind, or none") \
    X(defence_bonus, "who: player, style: style", "", "That of all that the player wears") \
    X(melee_strength, "who: player", "", "The bonus of all that the player wears") \
    X(prayed_strength, "who: player, style: style", "", "The percentage that the player's prayers add") \
    X(worn_in, "who: player, slot: slot", "item", "What the player wears there, or none") \
    X(strongest, "who: player, items: item_set", "item", "Of those in the inventory, the one with the most ranged strength, or none") \
    X(ranged_strength, "item: item", "", "Its bonus") \
    X(shoots_ammunition, "who: player", "bool", "Whether the weapon takes what is in the ammunition slot") \
    X(saves_ammunition, "who: player", "", "The percentage that the player's gear saves") \
    X(spell_is, "tag: tag, of: spell = spell", "bool", "Whether the spell has that tag, or is of that book") \
    X(rolls_hit, "", "bool", "One more accuracy roll of the attack at hand") \
    X(splash_on, "other: actor, note = 1", "effect bool", "In multi-combat, makes the player's attack at hand once more, on that one, with `note` in the register `splash`") \
    X(swing, "style: style", "effect", "Follows the player's attack at hand with a plain one of the weapon, on the same target") \
    X(charges, "who: player, slot: slot", "", "Those that are left in what the player wears there") \
    X(use_charges, "who: player, slot: slot, count = 1", "effect", "Of what the player wears there, if it has any") \
    X(burn, "who: actor, damage", "effect", "It loses 1 every 4 ticks, for up to five burns at a time. 0 ends them all") \
    X(burning, "who: actor", "", "The damage that its burns have yet to do") \
    X(poison_damage, "who: actor", "", "That of the next hit of its poison or venom") \
    X(frozen_for, "who: actor", "", "Ticks until its freeze ends") \
    X(drain_magic_defence, "who: npc, amount", "effect", "Lowers that bonus for good, to no less than 0") \
    X(wilderness_level, "who: place", "", "It is 0 outside the wilderness") \
    X(skulled, "who: player", "bool", "Whether the player would keep no three items at death")
// clang-format on

#define RC_PRIMITIVE_ENUMERATOR(name, parameters, result, meaning) name,
#define RC_PRIMITIVE_INFO(name, parameters, result, meaning) PrimitiveInfo{#name, parameters, result, meaning},

namespace rc {

enum class CorePrimitive : u8 { RC_CORE_PRIMITIVES(RC_PRIMITIVE_ENUMERATOR) };

struct PrimitiveInfo {
    std::string_view name;
    std::string_view parameters;
    std::string_view result;
    std::string_view meaning;

    constexpr bool has_effect() const { return result.starts_with("effect"); }
    /// The type of its value. It is empty for an effect that has none.
    std::string_view result_type() const;
};

/// Of a primitive or a routine.
struct Parameter {
    std::string_view name;
    std::string_view type;
    /// An expression, or nothing if the argument has to be given.
    std::string_view fallback;
};

/// The result points into the text.
Parameter parse_parameter(std::string_view text);

/// The table of names that a type's values stand for, such as "npc" for "npc_type". It is empty for numbers, tiles,
/// players and NPCs.
std::string_view noun_of_type(std::string_view type);

/// Primitives come in families, each with a list like the one above. An instruction's operand is the family's number
/// times this, plus the place in its list.
inline constexpr int kFamilySize = 256;
enum class Family : u8 { core, activities, stories, encounters, policies };

/// By family.
std::span<const std::span<const PrimitiveInfo>> primitive_families();

/// By an instruction's operand. It is null if there is none such.
const PrimitiveInfo* primitive_numbered(i32 operand);

template <class Primitive>
constexpr i32 operand_of(Family family, Primitive primitive) {
    return static_cast<i32>(family) * kFamilySize + static_cast<i32>(primitive);
}

}  // namespace rc
