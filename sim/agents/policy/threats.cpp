#include "sim/agents/policy/threats.hpp"

#include "sim/route/step.hpp"
#include "sim/systems/combat/hits.hpp"

namespace rc {
namespace {

/// 0 if it reaches now or after the step that comes before it, and else a guess at the steps after that one.
int steps_to_reach(const World& world, const NpcState& npc, const NpcAttack& attack, Place player, bool moves) {
    const int distance = distance_between(npc.area(), player.area);
    const auto reaches = [&](Tile from) {
        const Place place{Area::square(from.point(), npc.size), from.level};
        return attack.needs_sight ? is_in_reach(world.map(), player, place, attack.reach())
                                  : distance_between(place.area, player.area) <= attack.reach();
    };
    if (reaches(npc.at)) return 0;
    const Point step = moves ? step_toward(world.map(), npc.at, player.area.at, npc.size) : Point();
    if (step == Point()) return kNeverTicks;
    if (reaches(npc.at.moved(step.x, step.y)) || (distance <= 1 && attack.reach() == 1)) return 0;
    return std::max(distance - attack.reach() - 1, 1);
}

}  // namespace

int usual_max_hit(const Content& content, const NpcStats& stats, const NpcAttack& attack) {
    if (const auto constant = constant_in(content, attack.max_hit)) return *constant;
    const int level = is_melee(attack.style)
                          ? stats.levels.strength
                          : (attack.style == Style::ranged ? stats.levels.ranged : stats.levels.magic);
    return std::max((level + 9) * (stats.strength[attack.style] + 64) / 640, 1);
}

Style worst_threat(const World& world, PlayerId id, const Perception& perception) {
    const Place player = place_of(world.player(id));
    int soonest = kNeverTicks;
    std::array<int, 4> harm{};
    for (size_t slot = 0; slot < world.npcs().size(); ++slot) {
        const NpcState& npc = world.npcs()[slot];
        const Actor actor = Actor::of(world.handle_of(slot));
        const Actor target = target_of(world, actor);
        if (!is_alive(world, actor) || (target ? target != Actor::of(id) : npc.hunt_range == 0)) continue;
        const NpcStats& stats = stats_of(world, npc);
        const bool moves = stats.moves && std::ranges::none_of(stats.attacks, [&](const NpcAttack& attack) {
                               return attack.weight > 0 && !attack.closes_in && !attack.when &&
                                      steps_to_reach(world, npc, attack, player, false) == 0;
                           });
        for (const NpcAttack& attack : stats.attacks) {
            if (attack.weight == 0 || attack.hits == 0 || attack.style == Style::typeless || attack.protection == 0)
                continue;
            const int ticks =
                std::max(perception.ready_in(world, actor.npc()), steps_to_reach(world, npc, attack, player, moves));
            if (ticks > soonest || ticks >= kNeverTicks) continue;
            if (ticks < soonest) harm = {};
            soonest = ticks;
            int& most = harm[static_cast<size_t>(protection_against(attack.style))];
            most += usual_max_hit(world.content(), stats, attack);
        }
    }
    constexpr std::array kStyles = {Style::typeless, Style::crush, Style::ranged, Style::magic};
    return kStyles[static_cast<size_t>(std::max_element(harm.begin(), harm.end()) - harm.begin())];
}

const PendingHit* next_hit_on(const World& world, PlayerId id, std::optional<Style> style) {
    const PendingHit* next = nullptr;
    for (const PendingHit& hit : world.all<PendingHit>()) {
        const bool fits =
            style ? protection_against(hit.style) == protection_against(*style) : hit.style != Style::typeless;
        if (hit.target == Actor::of(id) && fits && (next == nullptr || hit.due < next->due)) next = &hit;
    }
    return next;
}

}  // namespace rc
