#include "sim/policy/lookout.hpp"

#include "sim/combat/hits.hpp"
#include "sim/route/step.hpp"

namespace rc {
namespace {

/// A formula may read hidden variables, so only a plain number counts.
int usual_max_hit(const Content& content, const NpcStats& stats, const NpcAttack& attack) {
    if (const auto constant = constant_in(content, attack.max_hit)) return *constant;
    const int level = is_melee(attack.style)
                          ? stats.levels.strength
                          : (attack.style == Style::ranged ? stats.levels.ranged : stats.levels.magic);
    return std::max((level + 9) * (stats.strength[attack.style] + 64) / 640, 1);
}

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
    if (step == Point()) return Lookout::kNever;
    if (reaches(npc.at.moved(step.x, step.y)) || (distance <= 1 && attack.reach() == 1)) return 0;
    return std::max(distance - attack.reach() - 1, 1);
}

}  // namespace

void Lookout::watch(const World& world) {
    const i32 tick = std::max(world.now() - 1, 0);
    for (const Event& event : world.events()) {
        if (event.type == EventType::cue) cues_[event.id] = {tick, event.amount};
        if (event.type == EventType::despawned) attacks_.erase(event.subject().value);
        if (event.type != EventType::attacked) continue;
        Attack& attack = attacks_[event.subject().value];
        const i32 due = attack.tick + attack.speed;
        attack = {tick, -1, static_cast<Style>(event.detail)};
        const NpcState* npc = world.find(event.npc);
        const Role* role = npc != nullptr ? encounter_of(world)->role_of(npc->id) : nullptr;
        if (role == nullptr || static_cast<size_t>(event.id) >= role->attacks.size()) continue;
        const NpcStats& stats = stats_of(world, *npc);
        const NpcAttack& made = stats.attacks[static_cast<size_t>(event.id)];
        attack.name = role->attacks[static_cast<size_t>(event.id)];
        // One that only scripts make, in the middle of the usual interval, does not start another.
        attack.speed = made.weight == 0 && due > tick ? due - tick : (made.speed != 0 ? made.speed : stats.speed);
    }
}

Lookout::Attack Lookout::last_attack(Actor attacker) const {
    const auto found = attacks_.find(attacker.value);
    return found != attacks_.end() ? found->second : Attack();
}

Lookout::Cue Lookout::last_cue(i32 name) const {
    const auto found = cues_.find(name);
    return found != cues_.end() ? found->second : Cue();
}

int Lookout::ready_in(const World& world, Actor npc) const {
    const Attack last = last_attack(npc);
    return std::max(last.tick + last.speed - world.now(), 0);
}

Style Lookout::threat(const World& world, PlayerId id) const {
    const Place player = place_of(world.player(id));
    int soonest = kNever;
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
            const int ticks = std::max(ready_in(world, actor), steps_to_reach(world, npc, attack, player, moves));
            if (ticks > soonest || ticks >= kNever) continue;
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
