#pragma once

// Items, and the rules that hang on them. See tagged.hpp before changing a field list.

#include "formats/rules/terms.hpp"

namespace rc {

/// What a weapon shoots.
enum class Shot : u8 { nothing, ammunition, itself };
RC_ENUM_NAMES(Shot, "nothing", "ammunition", "itself");

/// Which of an NPC's three ranged defences applies, or their mean.
enum class Missile : u8 { standard, light, heavy, mixed };
RC_ENUM_NAMES(Missile, "standard", "light", "heavy", "mixed");

/// One button of a weapon's combat options.
struct CombatOption {
    Style style = Style::crush;
    Stance stance = Stance::accurate;
    SeqId animation;

    RC_FIELDS(CombatOption, style, stance, animation);
};

struct WeaponType {
    static constexpr std::string_view kNoun = "weapon type";

    std::string name;
    std::vector<CombatOption> options;
    u8 range = 1;
    Shot shoots = Shot::nothing;
    Missile missile = Missile::standard;
    Flight flight;
    SeqId block_animation;
    bool autocasts = false;

    /// The last, if there are too few.
    const CombatOption& option(size_t number) const { return options[std::min(number, options.size() - 1)]; }

    RC_FIELDS(WeaponType, name, options, range, shoots, missile, flight, block_animation, autocasts);
};

struct ItemStats {
    ItemId id;
    std::string name;
    bool stackable = false;
    bool tradeable = true;
    /// Whether its name means this item, whichever others have that name too.
    bool preferred = false;
    i32 value = 1;
    /// In grams.
    i32 weight = 0;
    /// Its note, or for a note what it stands for.
    ItemId note;
    ItemId note_of;
    Slot slot = Slot::none;
    bool two_handed = false;
    std::vector<SkillLevel> requirements;
    ByStyle attack;
    ByStyle defence;
    /// For magic, in tenths of a percent.
    ByClass strength;
    i16 prayer = 0;
    WeaponTypeId type;
    u8 speed = 4;
    /// 0 is its type's.
    u8 range = 0;
    /// What it can shoot. A bow without any needs none.
    ItemSetId ammunition;
    /// The runes that it stands in for when it is worn.
    ItemSetId provides;
    /// The damage at which its poison starts.
    u8 poison = 0;
    SpecialId special;
    Looks looks;
    /// How it is eaten or drunk, and what is left then.
    ConsumableId consumable;
    ItemId leaves;
    /// These help to tell which of several items a name means.
    bool on_exchange = false;
    bool is_stack_picture = false;
    /// The runes that one of it pays for.
    ItemSetId counts_as;
    /// What it does in the game and not here.
    TextId lacks;
    /// What a new one has. Gear effects use them up.
    i32 charges = 0;
    /// Whether it makes no attack of its own without any.
    bool needs_charges = false;
    /// After its last charge it is gone, or else turns into `leaves`, or else stays empty.
    bool crumbles = false;
    /// Names for `leaves`, with `|` between them, of which the first counts that the content has. A `*` is its own name
    /// without a number at the end.
    TextId becomes;
    /// Where it is, or would be, in Content::effects_by_item. It is not stored.
    u32 first_effect = 0;

    RC_FIELDS(ItemStats, id, name, stackable, tradeable, preferred, value, weight, note, note_of, slot, two_handed,
              requirements, attack, defence, strength, prayer, type, speed, range, ammunition, provides, poison,
              special, looks, consumable, leaves, on_exchange, is_stack_picture, counts_as, lacks, charges,
              needs_charges, crumbles, becomes);
};

/// The points at which content can change a player's attack. docs/combat.md lists their order and their registers.
struct AttackScripts {
    Effects levels;
    Effects rolls;
    /// Once for each of the attack's hits, after it is rolled.
    Effects damage;
    /// When that hit lands.
    Effects on_hit;

    /// After `rolls` and an elemental weakness.
    Effects totals;
    /// Once all hits on the main target are queued.
    Effects end;

    RC_FIELDS(AttackScripts, levels, rolls, damage, on_hit, totals, end);
};

/// What some worn items do beyond their bonuses. Effects apply in the order of their table.
struct GearEffect {
    static constexpr std::string_view kNoun = "gear effect";
    static constexpr size_t kMost = 256;

    std::string name;
    /// One item of each set. Without any, every player has it.
    std::vector<ItemSetId> worn;
    /// Of the effects that share a group, only the first whose condition holds applies.
    std::vector<TagId> groups;
    Condition when;
    AttackScripts attack;
    /// When a hit on the wearer lands, and before it counts.
    Effects on_damaged;
    /// The percentage of shot ammunition that it saves, and of run energy that it adds to what is regained.
    u8 saves_ammunition = 0;
    u8 restores_energy = 0;
    bool stops_dragonfire = false;
    /// The ticks in which 10% of special energy come back, if they are not the usual 50.
    u8 special_ticks = 0;
    /// Hitpoints that it adds to each one that regenerates.
    u8 regenerates = 0;

    /// When the wearer's attack kills.
    Effects on_kill;
    /// The percentage of run energy that it saves while no stamina potion works.
    u8 saves_energy = 0;
    /// What it adds to the prayer bonus.
    u8 prayer = 0;
    /// The wearer makes no attack unless this holds.
    Condition can_attack;
    /// When the rolls of an attack on the wearer are known, and after any hit that the wearer has survived.
    Effects on_defend;
    Effects on_wounded;
    /// It keeps off poison too.
    bool stops_venom = false;
    /// That a spell on an opponent takes no runes.
    Chance saves_runes{0};
    bool skulls = false;
    /// It is not stored: Content::link sets a bit for each Occasion in which the effect has a part.
    u8 occasions = 0;
    /// Nor is this: the variable of the player that is all of its condition, if it is so. Otherwise it is -1.
    i32 switch_variable = -1;

    RC_FIELDS(GearEffect, name, worn, groups, when, attack, on_damaged, saves_ammunition, restores_energy,
              stops_dragonfire, special_ticks, regenerates, on_kill, saves_energy, prayer, can_attack, on_defend,
              on_wounded, stops_venom, saves_runes, skulls);
};

/// A bit for each gear effect.
using EffectBits = std::array<u64, GearEffect::kMost / 64>;

/// The occasions on which gear effects are looked at.
enum class Occasion : u8 { check, attack, hit, kill, defend, damaged, wounded };

constexpr u8 bit_of(Occasion occasion) {
    return static_cast<u8>(1 << static_cast<int>(occasion));
}

/// What holds for each NPC that has its name as a tag.
struct NpcRule {
    static constexpr std::string_view kNoun = "NPC rule";

    std::string name;
    /// Of a player's attack on it. `damage` runs after an accurate 0 has become 1, and it has no `on_hit` or `end`.
    AttackScripts attack;
    /// When the figures of its own attack are known.
    Effects on_aim;
    /// Others cannot drain its Defence below this.
    i16 defence_floor = 0;

    /// At its last hitpoint. If this heals it, it lives on.
    Effects on_death;
    /// For a query. The levels that this leaves it with become its full ones.
    Effects on_scale;

    RC_FIELDS(NpcRule, name, attack, on_aim, defence_floor, on_death, on_scale);
};

struct Special {
    static constexpr std::string_view kNoun = "special attack";

    std::string name;
    /// In percent.
    u8 energy = 100;
    /// Whether it ignores, and leaves alone, the weapon's timer.
    bool instant = false;
    /// If there are any, it is no attack, and they happen at once.
    Effects effects;
    AttackScripts attack;
    Looks looks;

    /// Whether it is a spell of the weapon's own, whatever the chosen option.
    bool is_spell = false;
    Condition when;

    RC_FIELDS(Special, name, energy, instant, effects, attack, looks, is_spell, when);
};

/// In the order in which they can be taken within one tick.
enum class Course : u8 { food, potion, combination };
RC_ENUM_NAMES(Course, "food", "potion", "combination");

struct Consumable {
    static constexpr std::string_view kNoun = "consumable";

    std::string name;
    Course course = Course::food;
    /// Ticks until the next of this course or an earlier one, and by which the next attack is put back.
    u8 delay = 3;
    u8 attack_delay = 3;
    u8 heals = 0;
    Condition when;
    Effects effects;

    RC_FIELDS(Consumable, name, course, delay, attack_delay, heals, when, effects);
};

/// An item that lies somewhere, and comes back when it is taken.
struct ItemSpawn {
    ItemId item;
    i32 count = 1;
    Tile at;
    i32 respawn = 100;

    RC_FIELDS(ItemSpawn, item, count, at, respawn);
};

}  // namespace rc
