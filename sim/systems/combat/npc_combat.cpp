#include "sim/systems/combat/npc_combat.hpp"

#include "sim/route/line.hpp"
#include "sim/route/route_finder.hpp"
#include "sim/route/step.hpp"
#include "sim/systems/combat/afflictions.hpp"
#include "sim/systems/combat/hits.hpp"
#include "sim/systems/combat/rolls.hpp"
#include "sim/systems/levels/levels.hpp"
#include "sim/systems/magic/magic.hpp"
#include "sim/world/encounter_state.hpp"
#include "sim/world/player_index.hpp"

namespace rc {
namespace {

/// Ten minutes.
constexpr int kToleranceTicks = 1000;
constexpr int kAnchorRadius = 10;
constexpr int kGiveUpDistance = 25;

bool cares_about(const World& world, const NpcStats& stats, PlayerId id) {
    if (stats.aggression == Aggression::always) return true;
    if (world.now() - kToleranceTicks >= world.part<PlayerFighter>(id).anchored_at) return false;
    return combat_level_of(world, Actor::of(id)) <= 2 * stats.level ||
           world.content().is_in(AreaKind::wilderness, world.player(id).at);
}

/// Whether it could only get at the target by going further from its spawn than it may.
bool is_out_of_bounds(const NpcState& npc, const NpcStats& stats, Area target) {
    return stats.max_range != 0 && distance_between(Area::square(npc.home, npc.size), target) >
                                       std::max(stats.max_range, npc.wander_range) + stats.reach.longest;
}

/// Tells which attacks reach, and looks at the map once at most for each kind of reach.
class Reach {
public:
    Reach(const World& world, const NpcState& npc, Area target, int distance)
        : world_(world), npc_(npc), target_(target), distance_(distance) {}

    bool of(const NpcAttack& attack) {
        if (distance_ > attack.reach()) return false;
        if (!attack.needs_sight) return true;
        if (attack.reach() == 1) return is_beside();
        // The line is the target's, so that one who can be hit can always shoot back.
        if (!std::exchange(knows_sight_, true))
            sees_ = distance_ > 0 && has_line_of_sight(world_.map(), npc_.at.level, target_, npc_.area());
        return sees_;
    }

private:
    bool is_beside() {
        if (distance_ != 1) return false;
        if (!std::exchange(knows_side_, true)) is_beside_ = touches(world_.map(), npc_.at, npc_.size, target_);
        return is_beside_;
    }

    const World& world_;
    const NpcState& npc_;
    Area target_;
    int distance_;
    bool knows_side_ = false;
    bool is_beside_ = false;
    bool knows_sight_ = false;
    bool sees_ = false;
};

/// Tells whose conditions hold, for an NPC's attacks in their order. Those that share one mostly need one run of it.
class Conditions {
public:
    Conditions(Game& game, size_t slot) : game_(game), slot_(slot) {}

    /// Has to be called for every attack.
    void move_to(const NpcAttack& attack) { is_known_ = is_known_ && attack.repeats_condition; }

    bool hold_for(const NpcAttack& attack) {
        if (!attack.when) return true;
        if (is_known_) return answer_;
        const World& world = game_.world;
        const u64 before = game_.dice.random.state;
        answer_ = holds(game_, attack.when, Actor::of(world.handle_of(slot_)), world.all<NpcFighter>()[slot_].target);
        // One that rolls can come out otherwise the next time.
        is_known_ = game_.dice.random.state == before;
        return answer_;
    }

private:
    Game& game_;
    size_t slot_;
    bool is_known_ = false;
    bool answer_ = false;
};

/// The steps of one NPC's turn, of which it takes one at most.
class Footing {
public:
    /// It will try no other steps than that one and its two halves.
    Footing(World& world, size_t slot, Area target, int distance, Point way)
        : world_(world),
          slot_(slot),
          npc_(world.npcs()[slot]),
          target_(target),
          distance_(distance),
          open_(open_steps(world.map(), npc_.at, npc_.size, kStepsOnWay[static_cast<size_t>(way.y * 3 + way.x + 4)])) {}

    bool would_enter_target(int dx, int dy) const {
        return distance_ == 1 && Area::square(npc_.at.moved(dx, dy).point(), npc_.size).overlaps(target_);
    }

    bool try_step(int dx, int dy) {
        if ((open_ & bit_of_step(dx, dy)) == 0 || would_enter_target(dx, dy)) return false;
        World::Stepper stepper(world_);
        if (stepper.would_cut_corner(slot_, Point(dx, dy)) || !stepper.step_if_clear(slot_, Point(dx, dy)))
            return false;
        npc_.destination = npc_.at.point();
        world_.all<NpcFighter>()[slot_].stepped_at = world_.now();
        return true;
    }

private:
    World& world_;
    size_t slot_;
    NpcState& npc_;
    Area target_;
    int distance_;
    Steps open_;
};

/// Its south-west tile heads for the target's. At a corner of the target it tries only east or west, which is what
/// makes corner safe spots work.
[[gnu::noinline, gnu::flatten]] void step_toward_target(World& world, size_t slot, Area target, int distance) {
    const NpcState& npc = world.npcs()[slot];
    const Point way = distance == 0 ? kSteps[static_cast<size_t>(world.random().below(4))]
                                    : Point(sign_of(target.at.x - npc.at.x), sign_of(target.at.y - npc.at.y));
    Footing footing(world, slot, target, distance, way);
    if (footing.try_step(way.x, way.y) || way.x == 0 || way.y == 0 || footing.try_step(way.x, 0)) return;
    if (!footing.would_enter_target(way.x, way.y)) footing.try_step(0, way.y);
}

void step_back(World& world, size_t slot, const NpcStats& stats, Area target) {
    const NpcState& npc = world.npcs()[slot];
    const auto away = [&](int own, int other, int home) {
        const int step = own > other ? 1 : -1;
        return std::abs(own + step - home) <= std::max(stats.max_range, npc.wander_range) ? step : 0;
    };
    const int dx = away(npc.at.x, target.at.x, npc.home.x);
    const int dy = away(npc.at.y, target.at.y, npc.home.y);
    Footing footing(world, slot, target, distance_between(npc.area(), target), {dx, dy});
    if (!footing.try_step(dx, dy) && !footing.try_step(dx, 0)) footing.try_step(0, dy);
}

[[gnu::noinline]] void give_up(World& world, size_t slot) {
    set_target(world, Actor::of(world.handle_of(slot)), {});
    NpcState& npc = world.npcs()[slot];
    if (npc.respawns) npc.destination = npc.home;
}

/// For one whose target is out of its bounds.
[[gnu::noinline]] void keep_to_bounds(World& world, size_t slot, const NpcStats& stats, Area target, bool is_held) {
    NpcState& npc = world.npcs()[slot];
    const NpcFighter& fighter = world.all<NpcFighter>()[slot];
    const bool is_under_attack = world.now() - 2 * kLockTicks < fighter.fighter.attacked_at;
    if (!is_under_attack || distance_between(npc.area(), target) > kGiveUpDistance) {
        give_up(world, slot);
    } else {
        npc.mode = NpcMode::retreating;
        if (!is_held) step_back(world, slot, stats, target);
    }
}

[[gnu::noinline, gnu::flatten]] bool can_stand_and_attack(Game& game, size_t slot, const NpcStats& stats, Area target,
                                                          int distance) {
    const World& world = game.world;
    Reach reach(world, world.npcs()[slot], target, distance);
    Conditions conditions(game, slot);
    for (const NpcAttack& attack : stats.attacks) {
        conditions.move_to(attack);
        if (!attack.closes_in && attack.weight > 0 && reach.of(attack) && conditions.hold_for(attack)) return true;
    }
    return false;
}

/// Whether an NPC can stay where it is. That lasts until either moves, unless a script has a say.
enum class Position : u8 { none, for_now, lasting };

Position position_of(Game& game, size_t slot, const NpcStats& stats, Area target, int distance) {
    const NpcState& npc = game.world.npcs()[slot];
    if (distance == 1 && touches(game.world.map(), npc.at, npc.size, target)) return Position::lasting;
    if (distance > stats.reach.standing || !can_stand_and_attack(game, slot, stats, target, distance))
        return Position::none;
    return stats.reach.has_conditions ? Position::for_now : Position::lasting;
}

Standoff standoff_of(const NpcState& npc, const Player& player) {
    return standoff_of(npc.at, player.at, npc.size, npc.stats_place);
}

/// For one that runs or routes, and is not in position.
[[gnu::noinline]] void chase(Game& game, size_t slot, const NpcStats& stats, Area target) {
    for (int step = 0; step < (stats.runs ? 2 : 1); ++step) {
        const int distance = distance_between(game.world.npcs()[slot].area(), target);
        if (step > 0 && position_of(game, slot, stats, target, distance) != Position::none) return;
        if (stats.routes) {
            step_by_route(game, slot, Goal::beside(target));
        } else {
            step_toward_target(game.world, slot, target, distance);
        }
    }
}

/// For one whose timer is ready, and whose target is near enough for some attack.
[[gnu::noinline, gnu::flatten]] void attack_if_able(Game& game, size_t slot, const NpcStats& stats, Area target,
                                                    int distance) {
    World& world = game.world;
    const NpcFighter& fighter = world.all<NpcFighter>()[slot];
    const Actor self = Actor::of(world.handle_of(slot));
    const std::vector<NpcAttack>& attacks = stats.attacks;
    Reach reach(world, world.npcs()[slot], target, distance);
    Conditions conditions(game, slot);
    size_t chosen = attacks.size();
    i64 total = 0;
    for (size_t i = 0; i < attacks.size(); ++i) {
        const NpcAttack& attack = attacks[i];
        conditions.move_to(attack);
        if (attack.weight == 0 || !reach.of(attack) || !conditions.hold_for(attack)) continue;
        // Each takes the place of the one before with its share of the weight so far, which draws them by weight.
        if (game.dice.chance(attack.weight, total += attack.weight)) chosen = i;
    }
    if (chosen == attacks.size()) return;
    may_engage(world, self, fighter.target) ? make_npc_attack(game, self, fighter.target, chosen)
                                            : give_up(world, slot);
}

/// For a player within its range.
[[gnu::noinline]] bool notices(const World& world, size_t slot, PlayerId id) {
    const NpcState& npc = world.npcs()[slot];
    const Place prey = place_of_living(world, Actor::of(id));
    const NpcStats& stats = stats_of(world, npc);
    if (prey.level != npc.at.level || is_out_of_bounds(npc, stats, prey.area) || !cares_about(world, stats, id) ||
        !may_engage(world, Actor::of(world.handle_of(slot)), Actor::of(id)))
        return false;
    // One that may go anywhere knows where the player is.
    return stats.max_range == 0 || has_line_of_sight(world.map(), prey.level, prey.area, npc.area());
}

}  // namespace

void track_players(World& world) {
    world.agenda().put_off(Chore::tracking);
    for (PlayerId id(0); id.value < std::ssize(world.players()); ++id.value) {
        PlayerFighter& fighter = world.edit<PlayerFighter>(id);
        const Point at = world.player(id).at.point();
        const auto is_near = [&](Point anchor) {
            return std::abs(anchor.x - at.x) <= kAnchorRadius && std::abs(anchor.y - at.y) <= kAnchorRadius;
        };
        if (is_near(fighter.anchors[1]) || is_near(fighter.anchors[0])) continue;
        fighter.anchors = {fighter.anchors[1], at};
        fighter.anchored_at = world.now();
    }
}

void hunt(Game& game, size_t slot) {
    World& world = game.world;
    const NpcState& npc = world.npcs()[slot];
    const auto is_noticed = [&](PlayerId id) {
        return distance_between(npc.area(), {world.player(id).at.point()}) <= npc.hunt_range &&
               notices(world, slot, id);
    };
    PlayerId found = game.players_near.first_near(world, npc.area(), npc.hunt_range, is_noticed);
    if (!found) return;
    if (world.part<EncounterState>(PlayerId(0)).is_on) {
        // Each of those that it notices is as likely.
        int count = 1;
        for (PlayerId id(found.value + 1); id.value < std::ssize(world.players()); ++id.value) {
            if (is_noticed(id) && game.dice.chance(1, ++count)) found = id;
        }
    }
    set_target(world, Actor::of(world.handle_of(slot)), Actor::of(found));
}

void pursue(Game& game, size_t slot) {
    World& world = game.world;
    NpcState& npc = world.npcs()[slot];
    NpcFighter& fighter = world.all<NpcFighter>()[slot];
    const Player* player = world.map().is_patched() ? nullptr : player_of(world, fighter.target);
    if (player != nullptr && fighter.settled.is(standoff_of(npc, *player)) && player->is_alive() &&
        player->at.level == npc.at.level && npc.mode == NpcMode::fighting)
        return;
    const Place target = place_of_living(world, fighter.target);
    if (target.level != npc.at.level) return give_up(world, slot);
    const NpcStats& stats = stats_of(world, npc);
    const bool is_held = !stats.moves || fighter.fighter.is_frozen(world.now());
    if (is_out_of_bounds(npc, stats, target.area)) return keep_to_bounds(world, slot, stats, target.area, is_held);
    npc.mode = NpcMode::fighting;
    if (is_held) return;
    const int distance = distance_between(npc.area(), target.area);
    const Position position = position_of(game, slot, stats, target.area, distance);
    if (position == Position::lasting && player != nullptr) fighter.settled = standoff_of(npc, *player);
    if (position != Position::none) return;
    stats.runs || stats.routes ? chase(game, slot, stats, target.area)
                               : step_toward_target(world, slot, target.area, distance);
}

bool step_by_route(Game& game, size_t slot, const Goal& goal) {
    World& world = game.world;
    NpcState& npc = world.npcs()[slot];
    const Waypoints route = game.routes.find_again(world.map(), {npc.at, npc.size, goal}).waypoints;
    if (route.empty()) return false;
    const Point step(sign_of(route.front().x - npc.at.x), sign_of(route.front().y - npc.at.y));
    if (!World::Stepper(world).step_if_clear(slot, step)) return false;
    npc.destination = npc.at.point();
    if (world.has(Subsystem::combat)) world.all<NpcFighter>()[slot].stepped_at = world.now();
    return true;
}

[[gnu::flatten]] void take_npc_attacks(Game& game) {
    World& world = game.world;
    const NpcState* npcs = world.npcs().data();
    const NpcFighter* fighters = world.all<NpcFighter>().data();
    const i32 now = world.now();
    for (size_t slot = 0; slot < world.npc_end(); ++slot) {
        const NpcState& npc = npcs[slot];
        const Fighter& fighter = fighters[slot].fighter;
        if (npc.mode != NpcMode::fighting || now < std::max(fighter.next_attack, fighter.stunned_until)) continue;
        const Place target = place_of_living(world, fighters[slot].target);
        const NpcStats& stats = stats_of(world, npc);
        const int distance = distance_between(npc.area(), target.area);
        if (distance <= stats.reach.longest && target.level == npc.at.level)
            attack_if_able(game, slot, stats, target.area, distance);
    }
}

[[gnu::noinline, gnu::flatten]] void make_npc_attack(Game& game, Actor npc, Actor target, size_t attack) {
    World& world = game.world;
    if (!npc.is_npc() || fighter_of(world, npc) == nullptr || !is_alive(world, target)) return;
    const NpcStats& stats = stats_of(world, *npc_of(world, npc));
    if (attack >= stats.attacks.size()) return;
    const NpcAttack& made = stats.attacks[attack];
    Context context{game, npc, target};
    plan_npc_attack(context, made);
    fighter_of(world, npc)->next_attack = world.now();
    run(context, made.effects);
    if (Fighter* fighter = fighter_of(world, npc))
        fighter->next_attack = std::max(fighter->next_attack, world.after(std::max(context[Register::speed], 1)));
    note_attack(context, static_cast<i32>(attack));
    show_looks(world, made.looks, npc, target, context[Register::delay]);
    for (int number = 0; number < std::min(context[Register::hits], kMostHits); ++number) {
        roll_npc_hit(context, made, number);
        queue_rolled_hit(context, made.on_hit, made.overkills ? INT32_MAX : level_of(world, target, Skill::hitpoints));
        if (context[Register::accurate] != 0 && (stats.venomous || stats.poison != 0) && game.dice.chance(1, 4))
            stats.venomous ? envenom(world, target) : poison(world, target, stats.poison);
    }
}

}  // namespace rc
