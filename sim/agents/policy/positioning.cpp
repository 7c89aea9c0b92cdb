#include "sim/agents/policy/positioning.hpp"

#include "sim/route/line.hpp"
#include "sim/route/step.hpp"

namespace rc {
namespace {

constexpr int kFarOff = 99;
/// For how many ticks the way of a hazard that moves is foreseen.
constexpr int kForesight = 3;

bool strikes(const World& world, const HazardKind& kind, Hazard hazard, Point tile, int first, int last) {
    const i32 now = world.now();
    const i32 from = std::max(now + first, hazard.first);
    const i32 until = std::min(now + last, std::max(hazard.last, hazard.stage == Hazard::Stage::warning ? now : 0));
    if (from > until) return false;
    if (kind.moves == Motion::no) return covers(kind, hazard, tile);
    const i32 start = std::max(now, hazard.first);
    for (i32 tick = start; tick <= std::min(until, start + kForesight); ++tick) {
        if (move_hazard(world, hazard, tick, tile) && tick >= from) return true;
    }
    return false;
}

}  // namespace

Positioning::Positioning(const World& world, const Player& player)
    : world_(world),
      arena_(encounter_of(world)->arena_at(player.at.point())),
      at_(player.at),
      pace_(player.energy > 0 ? 2 : 1) {}

int Positioning::danger(Point tile, int first, int last) const {
    int count = 0;
    for (const Hazard& hazard : world_.all<Hazard>()) {
        const HazardKind* kind = kind_of(world_, hazard);
        if (is_harmful(kind)) count += strikes(world_, *kind, hazard, tile, first, std::min(last, kFarOff)) ? 1 : 0;
    }
    return count;
}

template <class GoesOn>
std::vector<Positioning::Reached> Positioning::flood(std::vector<Reached> starts, GoesOn&& goes_on) const {
    std::vector<Reached>& queue = starts;
    std::erase_if(queue, [&](Reached start) { return !arena_.contains(start.at); });
    std::vector<bool> is_seen(arena_.tiles.size());
    for (const Reached start : queue) is_seen[arena_.place_of(start.at)] = true;
    for (size_t next = 0; next < queue.size(); ++next) {
        const Reached from = queue[next];
        if (!goes_on(from)) break;
        for (const Point step : kSteps) {
            const Point to(from.at.x + step.x, from.at.y + step.y);
            if (!arena_.contains(to) || is_seen[arena_.place_of(to)] ||
                !can_step(world_.map(), {from.at, at_.level}, step.x, step.y, 1))
                continue;
            is_seen[arena_.place_of(to)] = true;
            queue.push_back({to, from.steps + 1});
        }
    }
    return starts;
}

bool Positioning::has_in_reach(Point at, Place other, int range) const {
    return range <= 0 ? other.area.overlaps({at}) : is_in_reach(world_.map(), {{at}, at_.level}, other, range);
}

Tile Positioning::safe_tile(Place near, int range, int least) const {
    int ticks_left = danger(at_.point(), 1, kFarOff) == 0 ? kFarOff : 1;
    while (ticks_left < kFarOff && danger(at_.point(), 1, ticks_left) == 0) ++ticks_left;
    std::optional<Point> best;
    flood({{at_.point()}}, [&](Reached tile) {
        if (best && tile.steps > pace_ * ticks_left) return false;
        const bool is_liked =
            !near || (distance_between({tile.at}, near.area) >= least && has_in_reach(tile.at, near, range));
        if ((best && !is_liked) || danger(tile.at, 1, kFarOff) != 0) return true;
        best = tile.at;
        return !is_liked;
    });
    return {best.value_or(at_.point()), at_.level};
}

Tile Positioning::safe_step(Place goal, int range, int steps) const {
    steps = std::clamp(steps, 0, pace_);
    range = std::clamp(range, 0, Arena::kMostSide);
    std::vector<Reached> goals;
    for (int y = goal.area.at.y - range; goal && y <= goal.area.north() + range; ++y) {
        for (int x = goal.area.at.x - range; x <= goal.area.east() + range; ++x) {
            if (arena_.contains({x, y}) && !world_.map().has_any(x, y, at_.level, kSolid) &&
                has_in_reach({x, y}, goal, range))
                goals.push_back({{x, y}});
        }
    }
    int own = INT16_MAX;
    const std::vector<Reached> way = flood(goals, [&](Reached tile) {
        if (tile.at == at_.point()) own = tile.steps;
        return tile.steps < own + steps;
    });
    Point best = at_.point();
    int least = INT32_MAX;
    for (const Reached tile : flood({{at_.point()}}, [&](Reached from) { return from.steps < steps; })) {
        const auto known = std::find_if(way.begin(), way.end(), [&](Reached one) { return one.at == tile.at; });
        const int beeline = goal ? distance_between({tile.at}, goal.area) : 0;
        const int left = known != way.end() ? known->steps : Arena::kMostSide + beeline;
        const int cost = 10'000 * danger(tile.at, 1, 1) + 50 * danger(tile.at, 2, 2) + 5 * danger(tile.at, 3, kFarOff) +
                         20 * left + tile.steps;
        if (cost >= least) continue;
        least = cost;
        best = tile.at;
    }
    return {best, at_.level};
}

std::optional<Tile> Positioning::hiding_tile(Place from) const {
    std::optional<Tile> found;
    flood({{at_.point()}}, [&](Reached tile) {
        if (from && !from.area.overlaps({tile.at}) &&
            !has_line_of_sight(world_.map(), at_.level, {tile.at}, from.area) && danger(tile.at, 1, kFarOff) == 0)
            found = Tile(tile.at, at_.level);
        return !found;
    });
    return found;
}

}  // namespace rc
