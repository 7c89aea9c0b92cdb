#pragma once

// The parts of combat, prayer and experience. A time is the number of a tick; "until" is the first tick without.

#include "formats/rules/terms.hpp"
#include "libs/base/small_list.hpp"
#include "sim/world/handles.hpp"
#include "sim/world/parts.hpp"

namespace rc {

/// What players and NPCs have in common.
struct Fighter {
    static constexpr i32 kLongAgo = -1000;

    /// Who attacked it last, and when.
    Actor attacker;
    i32 attacked_at = kLongAgo;
    i32 next_attack = 0;
    i32 frozen_until = kLongAgo;
    i32 stunned_until = 0;
    /// When it has finished dying, or is back.
    i32 dead_until = 0;
    /// Five for each point of damage, and one less after each hit.
    u8 poison = 0;
    /// The next hit's damage.
    u8 venom = 0;
    /// What each burn has yet to do, and the ticks until they do 1 each. That is 0 without any.
    std::array<u8, 5> burns{};
    u8 burn_wait = 0;
    i32 next_poison = 0;

    /// A stun holds it too.
    bool is_frozen(i32 now) const { return now < std::max(frozen_until, stunned_until); }
    bool is_stunned(i32 now) const { return now < stunned_until; }
    /// Whether anything hurts it over time.
    bool is_afflicted() const { return (poison | venom | burn_wait) != 0; }

    RC_FIELDS(Fighter, attacker, attacked_at, next_attack, frozen_until, stunned_until, dead_until, poison, venom,
              next_poison, burns, burn_wait);
};

/// How a fighter and its target stood when it last had no need to move, on a map without patches. While they stand
/// just so, it need not look again. It is no part of the state: it is not stored, and any two are equal.
struct Standoff {
    /// The two south-west tiles, as packed points.
    u32 own = 0;
    u32 other = 0;
    /// Whatever else the answer depends on, and can change. It is never 0.
    u32 terms = 0;

    bool is(const Standoff& now) const { return own == now.own && other == now.other && terms == now.terms; }
    bool operator==(const Standoff& /*any*/) const { return true; }
};

inline constexpr int kMostSpecialEnergy = 1000;

struct PlayerFighter {
    static constexpr PartKey kPart{0, Extent::per_player};

    Fighter fighter;
    /// Which of the weapon's combat options is chosen.
    u8 option = 0;
    SpellId autocast;
    bool casts_defensively = false;
    bool retaliates = true;
    bool special_is_armed = false;
    i16 special_energy = kMostSpecialEnergy;
    i32 poison_immune_until = 0;
    i32 venom_immune_until = 0;
    u8 fire_resistance = 0;
    i32 fire_resistance_until = 0;
    /// The tag of the NPCs that are its slayer task.
    TagId task;
    /// NPCs lose interest ten minutes after the player last came to a place far from both anchors.
    std::array<Point, 2> anchors;
    i32 anchored_at = 0;
    /// The player whose freeze holds this one.
    PlayerId frozen_by;
    /// The ticks since special energy last came back, and those that the gear then asked for, if any.
    u8 special_clock = 0;
    u8 special_ticks = 0;
    /// Without one, the spells of every book can be cast.
    TagId spellbook;
    i32 skulled_until = 0;
    /// The last two players whom it attacked in the wilderness. They get no skull for fighting back.
    std::array<PlayerId, 2> prey;
    /// The tiles by which its attacks reach less far.
    u8 reach_lost = 0;
    /// Before this tick, what it takes off stays on.
    i32 gear_pinned_until = 0;
    Standoff settled;

    RC_FIELDS(PlayerFighter, fighter, option, autocast, casts_defensively, retaliates, special_is_armed, special_energy,
              poison_immune_until, venom_immune_until, fire_resistance, fire_resistance_until, task, anchors,
              anchored_at, frozen_by, special_clock, special_ticks, spellbook, skulled_until, prey, reach_lost,
              gear_pinned_until);
};

struct NpcFighter {
    static constexpr PartKey kPart{1, Extent::per_npc};

    struct Share {
        u16 player = 0;
        u16 damage = 0;

        RC_FIELDS(Share, player, damage);
    };

    Fighter fighter;
    Actor target;
    /// Below 0 if it is healed beyond its full health.
    i32 damage = 0;
    /// What boosts and drains have added to its levels, by Skill. That of hitpoints is added to its maximum, for good.
    std::array<i16, 7> changes{};
    i16 magic_defence_lost = 0;
    /// What the first few players have done to it. Its drops are for the one who did most.
    SmallList<Share, 4> shares;
    /// What it was before it was transformed, and comes back as.
    NpcId original;
    /// The last tick in which it took a step in a fight.
    i32 stepped_at = Fighter::kLongAgo;
    Standoff settled;

    bool has_changed_levels() const { return changes != decltype(changes){}; }
    int extra_hitpoints() const { return changes[static_cast<size_t>(Skill::hitpoints)]; }

    RC_FIELDS(NpcFighter, fighter, target, damage, changes, shares, original, stepped_at, magic_defence_lost);
};

/// A hit that is rolled, and on its way.
struct PendingHit {
    static constexpr PartKey kPart{2, Extent::list};

    i32 due = 0;
    Actor source;
    Actor target;
    i32 damage = 0;
    Style style = Style::typeless;
    Splat splat = Splat::damage;
    bool accurate = true;
    /// Whether an attack made it, so that it provokes and has the effects of gear and prayers.
    bool is_attack = false;
    /// The `on_hit` of its spell, its special attack or its NPC's attack.
    Effects on_hit;
    /// The tag of the hazard or the mechanic that made it, if any.
    i16 cause = -1;
    /// What was rolled beyond the hitpoints that the target had then.
    u16 overkill = 0;

    RC_FIELDS(PendingHit, due, source, target, damage, style, splat, accurate, is_attack, on_hit, cause, overkill);
};

struct Prayers {
    static constexpr PartKey kPart{3, Extent::per_player};

    /// A bit for each prayer that is on, and for those that were turned on in this tick.
    u64 active = 0;
    u64 fresh = 0;
    i32 drain_counter = 0;
    i32 overheads_blocked_until = 0;
    /// The sums over those that are on.
    i16 drain = 0;
    ByClass accuracy;
    ByClass strength;
    i16 defence = 0;
    Protection protection = Protection::none;

    bool has(PrayerId prayer) const { return static_cast<u32>(prayer.value) < 64 && (active >> prayer.value & 1) != 0; }

    RC_FIELDS(Prayers, active, fresh, drain_counter, overheads_blocked_until, drain, accuracy, strength, defence,
              protection);
};

struct Progress {
    static constexpr PartKey kPart{4, Extent::per_player};

    /// Tenths of a point. Less than the base level needs counts as just that.
    std::array<i32, kSkillCount> experience{};

    RC_FIELDS(Progress, experience);
};

}  // namespace rc
