#include "sim/route/route_finder.hpp"

#include <cstdlib>

#include "sim/route/direct_route.hpp"
#include "sim/route/step.hpp"

namespace rc {
namespace {

constexpr int kMiddle = kSearchWindow / 2;

/// The tiles of the window among which an alternative to a goal lies.
class Alternatives {
public:
    explicit Alternatives(Area goal)
        : goal_(goal),
          first_(std::max(goal.at.x - kAlternativeRange, 0), std::max(goal.at.y - kAlternativeRange, 0)),
          last_(std::min(goal.at.x + kAlternativeRange, kSearchWindow - 1),
                std::min(goal.at.y + kAlternativeRange, kSearchWindow - 1)) {}

    bool empty() const { return first_.x > last_.x || first_.y > last_.y; }

    /// Calls `visit(tile, is_nearer)` for tiles that are no farther from the goal than any before, which takes in all
    /// of the nearest. `row_of(x, y)` has a bit for each tile that counts, from that one eastward.
    template <class RowOf, class Visit>
    void close_in(RowOf&& row_of, Visit&& visit) const {
        int nearest = INT32_MAX;
        const auto look_at = [&](int y) {
            if (squared_distance({goal_.at.x, y}, goal_) > nearest) return false;
            for (u32 left = row_of(first_.x, y) & ((2u << (last_.x - first_.x)) - 1); left != 0; left &= left - 1) {
                const Point tile(first_.x + std::countr_zero(left), y);
                const int distance = squared_distance(tile, goal_);
                if (distance > nearest) continue;
                visit(tile, distance < nearest);
                nearest = distance;
            }
            return true;
        };
        const int middle = std::clamp(goal_.at.y, first_.y, last_.y);
        for (int y = middle; y <= last_.y && look_at(y);) ++y;
        for (int y = middle - 1; y >= first_.y && look_at(y);) --y;
    }

private:
    Area goal_;
    Point first_;
    Point last_;
};

/// Makes the flood's targets the nearest tiles that it may get to: those that a step enters, and that do not lead to
/// the goal, as the flood before has found. False if there are none.
bool aim_at_nearest(Flood& flood, const Alternatives& alternatives) {
    const auto may_be_reached = [&](int x, int y) {
        u32 tiles = y == kMiddle && static_cast<u32>(kMiddle - x) < 32 ? 1u << (kMiddle - x) : 0;
        for (size_t i = 0; i < kSteps.size(); ++i) tiles |= flood.can_leave[i].part(x - kSteps[i].x, y - kSteps[i].y);
        return tiles & ~flood.seen.part(x, y);
    };
    flood.targets.clear();
    // Any one of them ends the flood in time, so those beyond the list's room can go.
    alternatives.close_in(may_be_reached, [&](Point tile, bool is_nearer) {
        if (is_nearer) flood.targets.clear();
        if (!flood.targets.full()) flood.targets.push_back(tile);
    });
    return !flood.targets.empty();
}

}  // namespace

// The history is left unset, so that its pages cost nothing until a long route needs them.
RouteFinder::RouteFinder(VectorUnit unit)
    : kernels_(FloodKernels::of(unit)), flood_(std::make_unique_for_overwrite<Flood>()) {
    flood_->free = {};
    flood_->can_leave = {};
}

[[gnu::flatten]] Route RouteFinder::find(const LiveMap& map, const RouteRequest& request) {
    Route route;
    if (!find_direct_route(map, request, route)) route = flood(map, request);
    return route;
}

Route RouteFinder::find_again(const LiveMap& map, const RouteRequest& request) {
    return memory_.recall(map, request, [&] { return find(map, request); });
}

Route RouteFinder::flood(const LiveMap& map, const RouteRequest& request) {
    if (has_reached(map, request.from, request.size, request.goal)) return {RouteEnd::goal};
    if (request.size > Flood::kMostSize) return queue_search_.find(map, request);

    origin_ = request.from.moved(-kMiddle, -kMiddle);
    seed_goal(map, request);
    if (!flood_->is_seeded() && !request.move_near) return {};
    prepare(map, request);
    if (flood_->is_seeded()) {
        const FloodOutcome outcome = kernels_.backward(*flood_);
        if (outcome.hit) return walk(request.from.point(), outcome.steps, RouteEnd::goal);
        if (!outcome.exhausted) return queue_search_.find(map, request);
    }

    const std::optional<Point> alternative = request.move_near ? nearest_alternative(request.goal.area) : std::nullopt;
    if (!alternative) return {};
    if (*alternative == Point(kMiddle, kMiddle)) return {RouteEnd::alternative};
    flood_->clear();
    flood_->seed(alternative->x, alternative->y);
    return walk(request.from.point(), kernels_.backward(*flood_).steps, RouteEnd::alternative);
}

/// A short flood needs only the rows around its two ends.
void RouteFinder::prepare(const LiveMap& map, const RouteRequest& request) {
    constexpr int kBand = BitWindow::kSpareRows;
    constexpr int kDetour = 3;
    const Area goal = request.goal.area;
    const int steps = std::max(std::abs(goal.at.x - request.from.x), std::abs(goal.at.y - request.from.y));
    // It takes in the rows from which a step leads to an alternative.
    const int margin = std::max(steps + request.size + kDetour, kAlternativeRange + 1);
    const int first = std::min<int>(goal.at.y - origin_.y - margin, kMiddle);
    const int last = std::max<int>(goal.at.y + goal.height - origin_.y + margin, kMiddle);
    const bool is_short = last - first < 5 * kBand;
    flood_->map = &map;
    flood_->origin = origin_;
    flood_->size = request.size;
    flood_->first_ready = is_short ? first / kBand * kBand : 0;
    flood_->end_ready = is_short ? (last / kBand + 1) * kBand : kSearchWindow;
    kernels_.prepare(*flood_);
}

void RouteFinder::seed_goal(const LiveMap& map, const RouteRequest& request) {
    flood_->clear();
    const Area area = request.goal.area;
    const bool is_tile = request.goal.type == GoalType::tile;
    const bool is_beside = request.goal.type == GoalType::beside && area.width > 0 && area.height > 0;
    const int before = is_tile ? 0 : request.size;
    const int after = is_tile ? 0 : 1;
    const int last = kSearchWindow - request.size;
    for (int x = std::max(area.at.x - before - origin_.x, 0); x <= std::min(area.east() + after - origin_.x, last);
         ++x) {
        for (int y = std::max(area.at.y - before - origin_.y, 0); y <= std::min(area.north() + after - origin_.y, last);
             ++y) {
            const Tile at = origin_.moved(x, y);
            if (is_beside && Area::square(at.point(), request.size).overlaps(area)) {
                y = std::max(y, area.north() - origin_.y);
            } else if (has_reached(map, at, request.size, request.goal)) {
                flood_->seed(x, y);
            }
        }
    }
}

/// In the window's coordinates.
std::optional<Point> RouteFinder::nearest_alternative(Area goal) {
    goal.at = {goal.at.x - origin_.x, goal.at.y - origin_.y};
    const Alternatives alternatives(goal);
    if (alternatives.empty() || !aim_at_nearest(*flood_, alternatives)) return std::nullopt;
    if (std::ranges::count(flood_->targets, Point(kMiddle, kMiddle)) > 0) return Point(kMiddle, kMiddle);
    flood_->clear();
    flood_->seed(kMiddle, kMiddle);
    const int waves = kernels_.forward(*flood_, kAlternativeSteps - 1).steps;

    const auto reached = [&](int x, int y) { return flood_->seen.part(x, y); };
    int nearest = 0;
    alternatives.close_in(reached, [&](Point tile, bool /*is_nearer*/) { nearest = squared_distance(tile, goal); });

    std::optional<Point> best;
    int fewest = INT32_MAX;
    alternatives.close_in(reached, [&](Point tile, bool /*is_nearer*/) {
        if (squared_distance(tile, goal) != nearest) return;
        int steps = std::max(std::abs(tile.x - kMiddle), std::abs(tile.y - kMiddle));
        while (steps < waves && !flood_->was_in_wave(steps, tile.x, tile.y)) ++steps;
        // Of those with as few steps, the game takes the westmost and then the southmost.
        const int rank = (steps * kSearchWindow + tile.x) * kSearchWindow + tile.y;
        if (rank < fewest) best = tile;
        fewest = std::min(fewest, rank);
    });
    return best;
}

Route RouteFinder::walk(Point start, int steps, RouteEnd end) const {
    RouteTracer tracer(start, end);
    for (int left = steps - 1; left >= 0 && tracer.is_open(); --left) {
        const int x = tracer.at().x - origin_.x;
        const int y = tracer.at().y - origin_.y;
        size_t i = 0;
        while (!flood_->can_leave[i].has(x, y) || !flood_->was_in_wave(left, x + kSteps[i].x, y + kSteps[i].y)) ++i;
        tracer.add(kSteps[i]);
    }
    return tracer.finish();
}

}  // namespace rc
