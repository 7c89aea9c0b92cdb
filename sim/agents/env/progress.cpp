#include "sim/agents/env/progress.hpp"

#include "sim/systems/encounter/encounter.hpp"
#include "sim/world/actors.hpp"

namespace rc {
namespace {

i32 held_in_range(i64 figure) {
    return static_cast<i32>(std::clamp<i64>(figure, -INT32_MAX, INT32_MAX));
}

/// Calls `visit(hitpoints, damage)` for each living NPC that is no bystander.
template <class Visit>
void for_each_foe(const World& world, const Encounter& encounter, Visit&& visit) {
    for (size_t slot = 0; slot < world.npc_end(); ++slot) {
        const NpcState& npc = world.npcs()[slot];
        if (!npc.id || npc.mode >= NpcMode::dying) continue;
        const NpcStats& stats = stats_of(world, npc);
        const NpcFighter& fighter = world.all<NpcFighter>()[slot];
        if (!stats.has(encounter.bystander)) visit(i64{stats.hitpoints} + fighter.extra_hitpoints(), fighter.damage);
    }
}

i64 damage_shown(const World& world, const Encounter& encounter, const NetProgress& progress) {
    i64 sum = 0;
    for (const i32 hitpoints : progress.slain) sum += hitpoints;
    for_each_foe(world, encounter, [&](i64 /*full*/, i32 damage) { sum += damage; });
    return sum;
}

/// Between -1 and 1.
float worth_of(const NetProgress& progress) {
    const auto damage = static_cast<float>(progress.damage);
    return damage / (std::abs(damage) + static_cast<float>(progress.scale));
}

void count_death_or_spawn(const World& world, const Encounter& encounter, const Event& event, NetProgress& progress) {
    const Role* role = encounter.role_of(NpcId(event.id));
    const NpcStats* stats = role != nullptr ? world.content().find(NpcId(event.id)) : nullptr;
    if (stats == nullptr || stats->has(encounter.bystander)) return;
    i32& slain = progress.slain[static_cast<size_t>(role - encounter.roles.data())];
    const bool is_there = world.find(event.npc) != nullptr;
    const i64 full = i64{stats->hitpoints} + (is_there ? world.all<NpcFighter>()[event.npc.slot].extra_hitpoints() : 0);
    slain = held_in_range(std::max<i64>(slain + (event.type == EventType::died ? full : -full), 0));
}

}  // namespace

void NetProgress::begin(const World& world) {
    const Encounter* encounter = encounter_of(world);
    slain.assign(encounter != nullptr ? encounter->roles.size() : 0, 0);
    kept = damage = scale = 0;
    const EncounterState& state = encounter_state(world);
    if (encounter == nullptr || !state.is_on || state.next_wave != EncounterState::kNever) return;
    i64 hitpoints = 0;
    for_each_foe(world, *encounter, [&](i64 full, i32 lost) { hitpoints += full - lost; });
    // The boss may come later, or wake in another form.
    for (const Role& role : encounter->waves.empty() ? std::span(encounter->roles) : std::span<const Role>()) {
        const NpcStats& stats = *world.content().find(role.npc);
        if (stats.attackable) hitpoints = std::max<i64>(hitpoints, stats.hitpoints);
    }
    scale = held_in_range(std::max<i64>(hitpoints, 1));
    kept = held_in_range(-damage_shown(world, *encounter, *this));
}

float NetProgress::advance(const World& world) {
    const Encounter* encounter = encounter_of(world);
    if (encounter == nullptr) return 0;
    const float before = scale > 0 ? worth_of(*this) : 0;
    u64 types = 0;
    for (const Event& event : world.events()) {
        types |= event_bit(event.type);
        if ((event.type == EventType::died || event.type == EventType::spawned) && event.npc)
            count_death_or_spawn(world, *encounter, event, *this);
    }
    const auto has = [&](auto... any) { return (types & (event_bit(any) | ...)) != 0; };
    const bool is_won = encounter_state(world).ending == Ending::won || has(EventType::wave_won);
    const bool has_moved_on = has(EventType::phase, EventType::transformed, EventType::despawned);
    float gain = 0;
    if (scale > 0 && is_won) {
        gain = 1 - before;
        scale = 0;
    } else if (scale > 0) {
        const i64 shown = damage_shown(world, *encounter, *this);
        if (has_moved_on) kept = held_in_range(std::max<i64>(kept, damage - shown));
        damage = held_in_range(shown + kept);
        gain = worth_of(*this) - before;
    }
    if (has(EventType::wave)) begin(world);
    return gain;
}

}  // namespace rc
