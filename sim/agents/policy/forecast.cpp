#include "sim/agents/policy/forecast.hpp"

#include "sim/agents/policy/threats.hpp"
#include "sim/route/line.hpp"
#include "sim/route/step.hpp"
#include "sim/systems/combat/hits.hpp"

namespace rc {
namespace {

/// Harm counts in tenths of a point.
constexpr int kTenths = 10;

/// An attack without hits stands for one of those that only a script makes, whose style is then not known in advance.
int unknown_harm(const Content& content, const NpcStats& stats, bool is_beside) {
    constexpr int kPercentThatLands = 15;
    constexpr int kPercentBeside = 60;
    int most = 0;
    for (const NpcAttack& attack : stats.attacks)
        most = std::max(most, attack.weight == 0 ? usual_max_hit(content, stats, attack) : 0);
    return most * kTenths * (is_beside ? kPercentBeside : kPercentThatLands) / 100;
}

}  // namespace

Forecast::Forecast(const World& world, PlayerId id, const Perception& perception)
    : world_(world), map_(world.map()), at_(world.player(id).at), pace_(world.player(id).energy > 0 ? 2 : 1) {
    for (size_t slot = 0; slot < world.npc_end() && !movers_.full(); ++slot) {
        const NpcState& npc = world.npcs()[slot];
        if (!npc.is_present() || npc.at.level != at_.level) continue;
        const Actor actor = Actor::of(world.handle_of(slot));
        const Actor target = target_of(world, actor);
        const Fighter& fighter = *fighter_of(world, actor);
        const NpcStats& stats = stats_of(world, npc);
        movers_.push_back({.actor = actor,
                           .stats = &stats,
                           .area = npc.area(),
                           .ready_in = perception.ready_in(world, actor.npc()),
                           .held_for = stats.moves ? fighter.frozen_until - world.now() : kTicks,
                           .chases = is_alive(world, actor) && (target ? target == Actor::of(id) : npc.hunt_range != 0),
                           .is_solid = npc.is_solid});
    }
}

void Forecast::look(Mover& mover, Point player) const {
    const int distance = distance_between(mover.area, {player});
    const bool is_beside = distance == 1 && touches(map_, {mover.area.at, at_.level}, mover.area.width, {player});
    const bool sees = distance > 0 && distance <= mover.stats->reach.longest &&
                      (is_beside || has_line_of_sight(map_, at_.level, {player}, mover.area));
    mover.is_known = true;
    mover.is_in_position = is_beside;
    mover.harm = {};
    int weights = 0;
    for (const NpcAttack& attack : mover.stats->attacks) {
        const bool reaches =
            distance <= attack.reach() && (!attack.needs_sight || (attack.reach() == 1 ? is_beside : sees));
        if (attack.weight == 0 || !reaches || (attack.hits == 0 && attack.when)) continue;
        mover.is_in_position = mover.is_in_position || !attack.closes_in;
        weights += attack.weight;
        if (attack.hits == 0) {
            mover.harm[0] += attack.weight * unknown_harm(world_.content(), *mover.stats, is_beside);
        } else {
            mover.harm[static_cast<size_t>(protection_against(attack.style))] +=
                attack.weight * kTenths * usual_max_hit(world_.content(), *mover.stats, attack);
        }
    }
    mover.can_attack = weights > 0;
    for (int& harm : mover.harm) harm /= std::max(weights, 1);
}

bool Forecast::step(Movers& movers, size_t which, Point player) const {
    Mover& mover = movers[which];
    const Area from = mover.area;
    const auto moved = [&](int dx, int dy) { return Area::square({from.at.x + dx, from.at.y + dy}, from.width); };
    const auto try_step = [&](int dx, int dy) {
        const Area to = moved(dx, dy);
        const auto is_in_the_way = [&](const Mover& other) {
            if (&other == &mover || !other.is_solid) return false;
            const bool is_at_corner = from.width == 1 && dx != 0 && dy != 0 &&
                                      (other.area.overlaps(moved(dx, 0)) || other.area.overlaps(moved(0, dy)));
            return is_at_corner || (other.area.overlaps(to) && !other.area.overlaps(from));
        };
        if (to.overlaps({player}) || !can_step(map_, {from.at, at_.level}, dx, dy, from.width) ||
            (mover.is_solid && std::ranges::any_of(movers, is_in_the_way)))
            return false;
        mover.area = to;
        return true;
    };
    const Point way(sign_of(player.x - from.at.x), sign_of(player.y - from.at.y));
    if (from.overlaps({player})) return false;
    if (try_step(way.x, way.y)) return true;
    return way.x != 0 && way.y != 0 &&
           (try_step(way.x, 0) || (!moved(way.x, way.y).overlaps({player}) && try_step(0, way.y)));
}

std::array<int, 4> Forecast::take_turns(Movers& movers, Point player, int tick, bool& has_moved) const {
    // One that stands on the player steps out at random, and may then do anything.
    constexpr int kUnderfoot = 20 * kTenths;
    std::array<int, 4> harm{};
    for (size_t i = 0; i < movers.size(); ++i) {
        Mover& mover = movers[i];
        if (!mover.chases) continue;
        if (!mover.is_known) look(mover, player);
        if (!mover.is_in_position && tick >= mover.held_for && step(movers, i, player)) {
            look(mover, player);
            has_moved = true;
        }
        if (mover.area.overlaps({player})) harm[0] += kUnderfoot;
        if (!mover.can_attack || tick < mover.ready_in) continue;
        mover.ready_in = tick + mover.stats->speed;
        for (size_t style = 0; style < harm.size(); ++style) harm[style] += mover.harm[style];
    }
    return harm;
}

int Forecast::attacks_in(int ticks, Style style) const {
    Movers movers = movers_;
    std::array<int, 4> harm{};
    bool has_moved = false;
    for (int tick = 0; tick <= std::min(ticks, kTicks); ++tick) harm = take_turns(movers, at_.point(), tick, has_moved);
    return harm[static_cast<size_t>(protection_against(style))] / kTenths;
}

int Forecast::cost_of(std::span<const Point> way, const Aim& aim, int most) const {
    Movers movers = movers_;
    const Mover* prey = std::ranges::find(movers, aim.prey, &Mover::actor);
    const bool has_prey = prey != movers.end();
    size_t steps = 0;
    bool is_in_range = false;
    int cost = static_cast<int>(way.size());
    for (int tick = 0; tick < kTicks && cost < most; ++tick) {
        bool has_moved = tick == 0;
        const std::array<int, 4> harm = take_turns(movers, way[steps], tick, has_moved);
        cost += harm[0] + harm[1] + harm[2] + harm[3] - std::max({harm[1], harm[2], harm[3]});
        const bool is_running = steps + 1 < way.size();
        if (is_running) {
            steps = std::min(steps + static_cast<size_t>(pace_), way.size() - 1);
            for (Mover& mover : std::span(&movers[0], movers.size())) mover.is_known = false;
        }
        if (has_prey && (has_moved || is_running))
            is_in_range = is_in_reach(map_, {{way[steps]}, at_.level}, {prey->area, at_.level}, aim.range);
        if (has_prey && (is_running || !is_in_range)) cost += aim.price;
    }
    // What is still out of range then takes at least as long again to get at.
    if (has_prey && !is_in_range)
        cost += aim.price * (kTicks + std::max(distance_between({way.back()}, prey->area) - aim.range, 0));
    return cost;
}

Tile Forecast::best_step(const Aim& wanted) const {
    constexpr int kMostRadius = 15;
    constexpr int kSide = 2 * kMostRadius + 1;
    const Aim aim{wanted.prey, wanted.range, std::clamp(wanted.price, 0, 10'000),
                  std::clamp(wanted.radius, 0, kMostRadius)};
    struct Reached {
        Point at;
        size_t from = 0;
        int steps = 0;
    };
    std::vector<Reached> queue{{at_.point()}};
    std::array<bool, size_t{kSide} * kSide> is_seen{};
    const auto seen = [&](Point at) -> bool& {
        return is_seen[static_cast<size_t>((at.y - at_.y + kMostRadius) * kSide + at.x - at_.x + kMostRadius)];
    };
    seen(at_.point()) = true;
    Point best = at_.point();
    int least = INT32_MAX;
    std::vector<Point> way;
    for (size_t next = 0; next < queue.size(); ++next) {
        const Reached tile = queue[next];
        if (tile.steps + (aim.prey ? (tile.steps + pace_ - 1) / pace_ * aim.price : 0) + 1 >= least) break;
        way.resize(static_cast<size_t>(tile.steps) + 1);
        for (size_t place = next, left = way.size(); left-- > 0; place = queue[place].from) way[left] = queue[place].at;
        if (const int cost = cost_of(way, aim, least); cost < least) {
            least = cost;
            best = way[static_cast<size_t>(std::min(tile.steps, pace_))];
        }
        for (const Point step : kSteps) {
            const Point to(tile.at.x + step.x, tile.at.y + step.y);
            if (tile.steps < aim.radius && !seen(to) && can_step(map_, {tile.at, at_.level}, step.x, step.y, 1)) {
                seen(to) = true;
                queue.push_back({to, next, tile.steps + 1});
            }
        }
    }
    return {best, at_.level};
}

}  // namespace rc
