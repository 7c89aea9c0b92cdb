#include "sim/agents/env/npc_looks.hpp"

#include "formats/rules/activities.hpp"
#include "sim/agents/perception.hpp"
#include "sim/systems/encounter/encounter.hpp"

namespace rc {
namespace {

bool has_option(const Activities& tables, NpcId id) {
    const auto is_about_it = [&](const auto& row) { return row.npc.contains(id); };
    return std::ranges::any_of(tables.interactions,
                               [&](const Interaction& row) { return row.option && is_about_it(row); }) ||
           std::ranges::any_of(tables.resources, is_about_it) || std::ranges::any_of(tables.transports, is_about_it);
}

std::array<i32, 4> reach_by_style(const NpcStats& stats) {
    constexpr int kAnywhere = UINT8_MAX;
    const int scripted_reach = tell_reach_of(stats) > 0 ? tell_reach_of(stats) : kAnywhere;
    std::array<i32, 4> reach{};
    for (const NpcAttack& attack : stats.attacks) {
        const size_t style = static_cast<size_t>(protection_against(attack.style)) - 1;
        const bool has_own_reach = attack.weight > 0 || is_melee(attack.style);
        if (style < 3) reach[style] = std::max(reach[style], has_own_reach ? attack.reach() : scripted_reach);
    }
    return reach;
}

}  // namespace

NpcLooks::NpcLooks(const World& start) : entries_(1) {
    const Encounter* encounter = encounter_of(start);
    kinds_ = static_cast<i32>(encounter != nullptr ? encounter->roles.size() : start.content().npcs.size());
    for (const NpcStats& stats : start.content().npcs) {
        Entry looks{.reach = reach_by_style(stats),
                    .kind = static_cast<i32>(entries_.size()),
                    .health_of_a_hitpoint = kFullHealth / static_cast<float>(std::max(stats.hitpoints, 1)),
                    .is_attackable = start.has(Subsystem::combat) && stats.attackable && stats.hitpoints > 0};
        if (encounter != nullptr) {
            const Role* role = encounter->role_of(stats.id);
            looks.kind = role != nullptr ? static_cast<i32>(role - encounter->roles.data()) + 1 : 0;
        }
        looks.is_usable = !looks.is_attackable && start.rules().subsystems.bits != 0 &&
                          has_option(activities_of(start.content()), stats.id);
        looks.uses = u64{looks.is_usable} << 32 | u64{looks.is_attackable};
        looks.rank = looks.is_attackable || !stats.attacks.empty() ? 0 : (looks.is_usable ? 1 : 2);
        entries_.push_back(looks);
    }
}

}  // namespace rc
