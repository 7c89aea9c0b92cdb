#include "sim/route/route_finder.hpp"

#include <cstdlib>

#include "sim/route/direct_route.hpp"
#include "sim/route/step.hpp"

namespace rc {
namespace {

constexpr int kMiddle = kSearchWindow / 2;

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
    kernels_.prepare(*flood_, map, origin_, request.size);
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

void RouteFinder::seed_goal(const LiveMap& map, const RouteRequest& request) {
    flood_->clear();
    const Area area = request.goal.area;
    const bool is_tile = request.goal.type == GoalType::tile;
    const int before = is_tile ? 0 : request.size;
    const int after = is_tile ? 0 : 1;
    const int last = kSearchWindow - request.size;
    for (int x = std::max(area.at.x - before - origin_.x, 0); x <= std::min(area.east() + after - origin_.x, last);
         ++x) {
        for (int y = std::max(area.at.y - before - origin_.y, 0); y <= std::min(area.north() + after - origin_.y, last);
             ++y) {
            if (has_reached(map, origin_.moved(x, y), request.size, request.goal)) flood_->seed(x, y);
        }
    }
}

/// In the window's coordinates.
std::optional<Point> RouteFinder::nearest_alternative(Area goal) {
    goal.at = {goal.at.x - origin_.x, goal.at.y - origin_.y};
    const Point first(std::max(goal.at.x - kAlternativeRange, 0), std::max(goal.at.y - kAlternativeRange, 0));
    const Point last(std::min(goal.at.x + kAlternativeRange, kSearchWindow - 1),
                     std::min(goal.at.y + kAlternativeRange, kSearchWindow - 1));
    if (first.x > last.x || first.y > last.y) return std::nullopt;
    flood_->clear();
    flood_->seed(kMiddle, kMiddle);
    kernels_.forward(*flood_, kAlternativeSteps - 1);

    int nearest = INT32_MAX;
    // Row by row. Those that are all farther than the nearest tile so far are passed over.
    const auto for_each_reached = [&](auto&& visit) {
        for (int y = first.y; y <= last.y; ++y) {
            const u64* words = flood_->seen.row(y);
            if ((words[0] | words[BitWindow::kStride]) == 0 || squared_distance({goal.at.x, y}, goal) > nearest)
                continue;
            for (int x = first.x; x <= last.x; ++x) {
                if (flood_->seen.has(x, y)) visit(Point(x, y), squared_distance({x, y}, goal));
            }
        }
    };
    for_each_reached([&](Point /*tile*/, int distance) { nearest = std::min(nearest, distance); });

    std::optional<Point> best;
    int fewest = kAlternativeSteps - 1;
    for_each_reached([&](Point tile, int distance) {
        if (distance != nearest) return;
        // Of those with as few steps, the game takes the westmost and then the southmost.
        const int most = best && tile.x >= best->x ? fewest - 1 : fewest;
        for (int steps = std::max(std::abs(tile.x - kMiddle), std::abs(tile.y - kMiddle)); steps <= most; ++steps) {
            if (!flood_->was_in_wave(steps, tile.x, tile.y)) continue;
            best = tile;
            fewest = steps;
            break;
        }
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
