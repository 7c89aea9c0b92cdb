#pragma once

// The figures that an attack starts from, before any script has a say.

#include "formats/rules/npc_tables.hpp"

namespace rc {

/// Far above what the game has, and low enough for the odds to fit 64 bits.
inline constexpr i64 kMostRoll = 100'000'000;

inline i32 limited(i64 figure) {
    return static_cast<i32>(std::clamp(figure, -kMostRoll, kMostRoll));
}

/// These two take an effective level.
inline i32 roll_of(i64 level, i64 bonus) {
    return limited(level * (bonus + 64));
}

inline i32 max_hit_of(i64 level, i64 bonus) {
    return limited((level * (bonus + 64) + 320) / 640);
}

/// What an NPC's effective level is above its level.
inline constexpr int kNpcLevelBonus = 9;

constexpr Skill skill_of(Style style, Skill for_melee) {
    if (is_melee(style)) return for_melee;
    return style == Style::ranged ? Skill::ranged : Skill::magic;
}

/// For one of the NPC's attacks. `level_in` gives its present level in a skill.
template <class LevelIn>
NpcAttack::Plan plan_of(const NpcStats& npc, const NpcAttack& attack, LevelIn level_in) {
    const auto level = [&](Style style, Skill for_melee) {
        return level_in(skill_of(style, for_melee)) + kNpcLevelBonus;
    };
    const Style rolled = attack.rolled_as != Style::typeless ? attack.rolled_as : attack.style;
    const Flight usual = attack.style == Style::ranged ? Flight{46, 5} : Flight{46, 10};
    const bool flies = attack.reach() > 1 && !is_melee(attack.style);
    return {.attack_roll = roll_of(level(rolled, Skill::attack), npc.accuracy[rolled]),
            .max_hit = max_hit_of(level(attack.style, Skill::strength), npc.strength[attack.style]),
            .flight = attack.flight.frames == 0 && flies ? usual : attack.flight,
            .rolled_as = rolled,
            .speed = attack.speed != 0 ? attack.speed : npc.speed};
}

}  // namespace rc
