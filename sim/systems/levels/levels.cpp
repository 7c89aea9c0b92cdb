#include "sim/systems/levels/levels.hpp"

#include "sim/systems/equipment/equipment.hpp"
#include "sim/world/holdings.hpp"

namespace rc {
namespace {

constexpr i32 kMostExperience = 2'000'000'000;
constexpr int kRegenerationTicks = 100;

int base_level_of(const NpcStats& stats, Skill skill) {
    if (skill == Skill::hitpoints) return stats.hitpoints;
    const auto member = NpcLevels::member(skill);
    return member != nullptr ? stats.levels.*member : 0;
}

void change_level(World& world, Actor actor, Skill skill, int change) {
    const auto index = static_cast<size_t>(skill);
    if (Player* player = player_of(world, actor)) {
        player->levels[index] = static_cast<u8>(std::clamp(player->levels[index] + change, 0, UINT8_MAX));
        return;
    }
    NpcState* npc = npc_of(world, actor);
    if (npc == nullptr || !world.has(Subsystem::combat)) return;
    NpcFighter& fighter = world.all<NpcFighter>()[actor.npc().slot];
    npc->is_affected = true;
    if (skill == Skill::hitpoints) fighter.damage -= change;
    if (NpcLevels::member(skill) != nullptr) fighter.changes[index] = static_cast<i16>(fighter.changes[index] + change);
}

struct Periods {
    int heal = kRegenerationTicks;
    int restore = kRegenerationTicks;
    int decay = kRegenerationTicks;
};

Periods periods_of(const World& world, PlayerId id) {
    Periods periods;
    for (u64 rest = world.part<Prayers>(id).active & world.content().pace_prayers; rest != 0; rest &= rest - 1) {
        const Prayer* prayer = world.content().find(PrayerId(std::countr_zero(rest)));
        if (prayer == nullptr) break;
        if (prayer->heal_ticks != 0) periods.heal = prayer->heal_ticks;
        if (prayer->restore_ticks != 0) periods.restore = prayer->restore_ticks;
        if (prayer->decay_ticks != 0) periods.decay = prayer->decay_ticks;
    }
    return periods;
}

/// The ticks that have run on a clock at the end of this one.
u32 reading_of(const World& world, i32 since) {
    return static_cast<u32>(world.now()) + 1 - static_cast<u32>(since);
}

int hitpoints_regained(const World& world, PlayerId id) {
    int points = 1;
    for_each_effect(world.content(), effects_of(world, id),
                    [&](const GearEffect& effect) { points += effect.regenerates; });
    return points;
}

/// Gives the ticks until the next of the player's clocks is due.
i32 regenerate(World& world, PlayerId id) {
    Player& player = world.player(id);
    const Periods periods = periods_of(world, id);
    i32 soonest = INT32_MAX;
    const auto is_due = [&](i32 since, int period) {
        const auto past = static_cast<i32>(reading_of(world, since) % static_cast<u32>(period));
        const bool has_begun = since <= world.now();
        soonest = std::min(soonest, has_begun ? period - past : 1);
        return past == 0 && has_begun;
    };
    const bool heals = is_due(player.healing_since, periods.heal);
    const bool restores = is_due(player.restoring_since, periods.restore);
    const bool decays = is_due(player.restoring_since, periods.decay);
    if (!player.is_alive() || (!heals && !restores && !decays)) return soonest;
    for (size_t i = 0; i < kSkillCount; ++i) {
        const auto skill = static_cast<Skill>(i);
        if (skill == Skill::prayer) continue;
        if (player.levels[i] > player.base_levels[i] && decays) --player.levels[i];
        if (skill == Skill::hitpoints ? heals : restores)
            raise_level(world, Actor::of(id), skill, skill == Skill::hitpoints ? hitpoints_regained(world, id) : 1, 0);
    }
    return soonest;
}

}  // namespace

Health health_of(const World& world, size_t slot, const NpcStats& stats) {
    if (!world.npcs()[slot].is_affected) return {stats.hitpoints, stats.hitpoints};
    const NpcFighter& fighter = world.all<NpcFighter>()[slot];
    const i64 full = i64{stats.hitpoints} + fighter.extra_hitpoints();
    return {static_cast<int>(std::clamp<i64>(full - fighter.damage, 0, INT32_MAX)), static_cast<int>(full)};
}

int base_level_of(const World& world, Actor actor, Skill skill) {
    if (const Player* player = player_of(world, actor)) return player->base_level(skill);
    const NpcState* npc = npc_of(world, actor);
    if (npc == nullptr) return 0;
    const NpcStats& stats = stats_of(world, *npc);
    return skill == Skill::hitpoints ? health_of(world, actor.npc().slot, stats).full : base_level_of(stats, skill);
}

int level_of(const World& world, size_t slot, const NpcStats& stats, Skill skill) {
    const auto member = NpcLevels::member(skill);
    if (member == nullptr) return 0;
    if (!world.npcs()[slot].is_affected) return stats.levels.*member;
    return std::max(stats.levels.*member + world.all<NpcFighter>()[slot].changes[static_cast<size_t>(skill)], 0);
}

[[gnu::flatten]] int level_of(const World& world, Actor actor, Skill skill) {
    if (const Player* player = player_of(world, actor)) return player->level(skill);
    const NpcState* npc = npc_of(world, actor);
    if (npc == nullptr) return 0;
    const size_t slot = static_cast<u16>(actor.value);
    const NpcStats& stats = stats_of(world, *npc);
    return skill == Skill::hitpoints ? health_of(world, slot, stats).left : level_of(world, slot, stats, skill);
}

int combat_level_of(const World& world, Actor actor) {
    if (const NpcState* npc = npc_of(world, actor)) return stats_of(world, *npc).level;
    const auto level = [&](Skill skill) { return base_level_of(world, actor, skill); };
    const int offence = std::max(
        {level(Skill::attack) + level(Skill::strength), level(Skill::ranged) * 3 / 2, level(Skill::magic) * 3 / 2});
    return (10 * (level(Skill::defence) + level(Skill::hitpoints) + level(Skill::prayer) / 2) + 13 * offence) / 40;
}

bool meets(const Player& player, std::span<const SkillLevel> requirements) {
    return std::all_of(requirements.begin(), requirements.end(),
                       [&](SkillLevel needed) { return player.base_level(needed.skill) >= needed.level; });
}

int raise_level(World& world, Actor actor, Skill skill, int amount, int over) {
    const int most_over = skill == Skill::hitpoints ? 1'000'000 : 10'000;
    const int room =
        base_level_of(world, actor, skill) - level_of(world, actor, skill) + std::clamp(over, 0, most_over);
    const int change = std::max(std::min(amount, room), 0);
    if (change > 0) change_level(world, actor, skill, change);
    return change;
}

void lower_level(World& world, Actor actor, Skill skill, int amount) {
    const int change = std::min(amount, level_of(world, actor, skill) - (skill == Skill::hitpoints ? 1 : 0));
    if (change > 0) change_level(world, actor, skill, -change);
}

int drainable(const World& world, Actor actor, Skill skill) {
    const NpcState* npc = npc_of(world, actor);
    if (npc == nullptr || skill != Skill::defence) return INT32_MAX;
    int floor = 0;
    for (const u32 rule : stats_of(world, *npc).rules)
        floor = std::max<int>(floor, world.content().npc_rules[rule].defence_floor);
    return level_of(world, actor, skill) - floor;
}

void heal(World& world, Actor actor, int amount, int over) {
    if (!is_alive(world, actor)) return;
    if (const int healed = raise_level(world, actor, Skill::hitpoints, amount, over); healed > 0)
        announce(world, EventType::healed, actor, -1, healed);
}

i32 experience_of(const World& world, PlayerId id, Skill skill) {
    return std::max(world.part<Progress>(id).experience[static_cast<size_t>(skill)],
                    10 * experience_for_level(world.player(id).base_level(skill)));
}

[[gnu::noinline]] void add_experience(World& world, PlayerId id, Skill skill, Experience gained) {
    if (gained.tenths <= 0 || world.all<Progress>().empty()) return;
    const auto index = static_cast<size_t>(skill);
    const auto total =
        static_cast<i32>(std::min<i64>(i64{experience_of(world, id, skill)} + gained.tenths, kMostExperience));
    world.edit<Progress>(id).experience[index] = total;
    announce(world, EventType::experience, id, static_cast<i32>(skill), gained.tenths);
    Player& player = world.player(id);
    u8& base = player.base_levels[index];
    const u8 before = base;
    while (world.rules().levels_rise && base < kMostLevel && total >= 10 * experience_for_level(base + 1)) ++base;
    if (base == before) return;
    if (player.levels[index] <= before && is_alive(world, Actor::of(id))) player.levels[index] += base - before;
    announce(world, EventType::level_up, Actor::of(id), static_cast<i32>(skill), base);
}

void regenerate_players(World& world) {
    world.agenda().put_off(Chore::regeneration);
    for (PlayerId id(0); id.value < std::ssize(world.players()); ++id.value)
        world.agenda().wake(Chore::regeneration, world.after(regenerate(world, id)));
}

}  // namespace rc
