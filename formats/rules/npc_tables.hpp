#pragma once

// How NPCs fight, and what they drop. See tagged.hpp before changing a field list.

#include "formats/rules/terms.hpp"

namespace rc {

struct NpcLevels {
    i16 attack = 1;
    i16 defence = 1;
    i16 strength = 1;
    i16 ranged = 1;
    i16 magic = 1;

    /// Null for a skill that NPCs lack.
    static constexpr i16 NpcLevels::*member(Skill skill) {
        switch (skill) {
            case Skill::attack: return &NpcLevels::attack;
            case Skill::defence: return &NpcLevels::defence;
            case Skill::strength: return &NpcLevels::strength;
            case Skill::ranged: return &NpcLevels::ranged;
            case Skill::magic: return &NpcLevels::magic;
            default: return nullptr;
        }
    }

    RC_FIELDS(NpcLevels, attack, defence, strength, ranged, magic);
};

struct NpcDefence {
    i16 stab = 0;
    i16 slash = 0;
    i16 crush = 0;
    i16 magic = 0;
    i16 light = 0;
    i16 standard = 0;
    i16 heavy = 0;
    /// Taken off each accurate melee or ranged hit.
    i16 flat_armour = 0;

    RC_FIELDS(NpcDefence, stab, slash, crush, magic, light, standard, heavy, flat_armour);
};

struct NpcAttack {
    /// What follows from the attack and its NPC, whoever the target is.
    struct Plan {
        i32 attack_roll = 0;
        /// For an attack without a formula.
        i32 max_hit = 0;
        Flight flight;
        Style rolled_as = Style::typeless;
        u8 speed = 0;

        bool operator==(const Plan&) const = default;
    };

    std::string name;
    /// What a prayer has to protect from. A typeless attack cannot miss, unless it has `rolled_as`.
    Style style = Style::crush;
    /// The style of both rolls, if it is another: magic, for magical melee.
    Style rolled_as = Style::typeless;
    /// Without one, it follows from the NPC's level and strength bonus.
    Formula max_hit;
    /// 0 is 1 for melee and 7 otherwise. An attack of range 1 does not reach across a corner.
    u8 range = 0;
    /// 0 is the NPC's.
    u8 speed = 0;
    /// Among the attacks that reach and whose condition holds, one is drawn by weight.
    i32 weight = 1;
    Condition when;
    /// Whether the NPC keeps walking toward its target although this attack reaches.
    bool closes_in = false;
    bool needs_sight = true;
    /// The percentage of its damage that the right prayer keeps off.
    u8 protection = 100;
    /// Whether shields, potions and prayer work on it as they do on a dragon's breath.
    bool dragonfire = false;
    /// 0 for an attack that is only its effects.
    u8 hits = 1;
    /// Without one, it is that of an arrow or a spell.
    Flight flight;
    /// Once, when the registers are set and before any hit is rolled. Then once for each rolled hit, and when it lands.
    Effects effects;
    Effects damage;
    Effects on_hit;
    Looks looks;
    /// Whether it can take more hitpoints than the player has when it is made, so that eating in its flight is no sure
    /// rescue.
    bool overkills = false;
    /// These are not stored: whether its `when` is the same as that of the attack before it, and its plan at the NPC's
    /// usual levels.
    bool repeats_condition = false;
    Plan plan;

    int reach() const { return range != 0 ? range : (is_melee(style) ? 1 : 7); }

    RC_FIELDS(NpcAttack, name, style, rolled_as, max_hit, range, speed, weight, when, closes_in, needs_sight,
              protection, dragonfire, hits, flight, effects, damage, on_hit, looks, overkills);
};

struct Drop {
    ItemId item;
    Range count;
    Chance chance;

    RC_FIELDS(Drop, item, count, chance);
};

/// Drops that exclude each other. Their chances add up to 1 at most, and the rest is the chance of none.
struct DropTable {
    u8 rolls = 1;
    Condition when;
    std::vector<Drop> one_of;

    RC_FIELDS(DropTable, rolls, when, one_of);
};

enum class Aggression : u8 {
    none,
    /// Toward players of up to twice its level, until they have been near for ten minutes.
    usual,
    always,
};
RC_ENUM_NAMES(Aggression, "none", "usual", "always");

/// In tiles: of all an NPC's attacks, and of those for which it stops walking.
struct NpcReach {
    u8 longest = 1;
    u8 standing = 0;
    /// Whether any of the latter has a condition.
    bool has_conditions = false;

    bool operator==(const NpcReach&) const = default;
};

/// Other figures that a source has for the same id, such as those of an awakened boss. Only queries use them.
struct NpcVersion {
    std::string version;
    i32 hitpoints = 0;
    NpcLevels levels;
    ByClass accuracy;
    ByClass strength;
    NpcDefence defence;
    Element weakness = Element::none;
    i16 severity = 0;
    std::vector<TagId> tags;
    u8 speed = 4;
    std::vector<NpcAttack> attacks;

    RC_FIELDS(NpcVersion, version, hitpoints, levels, accuracy, strength, defence, weakness, severity, tags, speed,
              attacks);
};

struct NpcStats {
    NpcId id;
    std::string name;
    i16 level = 0;
    u8 size = 1;
    /// Whether the game offers to attack it. It can be fought if it also has hitpoints.
    bool attackable = false;
    i32 hitpoints = 0;
    NpcLevels levels;
    ByClass accuracy;
    ByClass strength;
    NpcDefence defence;
    Element weakness = Element::none;
    /// In percent.
    i16 severity = 0;
    /// Such as "undead", "dragon", "slayer", or a slayer task's name.
    std::vector<TagId> tags;
    u8 speed = 4;
    std::vector<NpcAttack> attacks;
    /// The damage at which its poison starts, for one accurate hit in four.
    u8 poison = 0;
    bool venomous = false;
    bool immune_to_poison = false;
    bool immune_to_venom = false;
    bool immune_to_freezing = false;
    Aggression aggression = Aggression::none;
    bool retaliates = true;
    bool moves = true;
    /// Whether it keeps other NPCs off its tiles, and is kept off theirs.
    bool solid = true;
    /// From itself, and from its spawn. A `max_range` of 0 is no limit.
    u8 hunt_range = 5;
    u8 max_range = 7;
    bool regenerates = true;
    /// Ticks from its last hitpoint to its drops, and from then until it is back.
    u8 death_ticks = 3;
    i32 respawn = 100;
    Protection protection = Protection::none;
    u8 slayer_level = 1;
    Experience slayer_experience;
    std::vector<DropTable> drops;
    Effects on_spawn;
    /// When a hit on it is rolled, and when it lands. Both can change `damage`, and `target` is the attacker.
    Effects on_attacked;
    Effects on_damaged;
    /// At its last hitpoint. If this heals it, it lives on.
    Effects on_death;
    SeqId block_animation;
    SeqId death_animation;
    /// Whether its figures are only a cache's, which lack its melee accuracy, its ranged defence, all but one of its
    /// attacks, and its drops.
    bool is_incomplete = false;
    /// What the source of its figures calls them, such as "Post-quest".
    std::string version;
    std::vector<NpcVersion> other_versions;
    /// How it goes after its target: two tiles a tick, and by a route around what is in its way.
    bool runs = false;
    bool routes = false;
    /// These are not stored: Content::link works them out. `rules` are places in Content::npc_rules.
    NpcReach reach;
    std::vector<u32> rules;
    /// Whether it is another kind to some players.
    bool morphs = true;

    bool has(TagId tag) const { return std::find(tags.begin(), tags.end(), tag) != tags.end(); }

    RC_FIELDS(NpcStats, id, name, level, size, attackable, hitpoints, levels, accuracy, strength, defence, weakness,
              severity, tags, speed, attacks, poison, venomous, immune_to_poison, immune_to_venom, immune_to_freezing,
              aggression, retaliates, moves, solid, hunt_range, max_range, regenerates, death_ticks, respawn,
              protection, slayer_level, slayer_experience, drops, on_spawn, on_attacked, on_damaged, on_death,
              block_animation, death_animation, is_incomplete, version, other_versions, runs, routes);
};

}  // namespace rc
