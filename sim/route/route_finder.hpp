#pragma once

#include <memory>

#include "sim/route/flood.hpp"
#include "sim/route/queue_search.hpp"
#include "sim/route/route_memory.hpp"

namespace rc {

/// Finds the very routes that QueueSearch does, far faster. It allocates only when it is made; a thread needs its own.
///
/// Of all shortest routes, a queue finds the one whose steps come first in search order. So it is enough to know each
/// tile's distance to the goal, and to walk from the start, always taking the first step that gets one nearer. The
/// distances come from a flood that spreads backward from the goal.
class RouteFinder {
public:
    explicit RouteFinder(VectorUnit unit = best_vector_unit());

    Route find(const LiveMap& map, const RouteRequest& request);
    /// The same, for a request that is likely to come again, such as for the way to an opponent.
    Route find_again(const LiveMap& map, const RouteRequest& request);

private:
    [[gnu::noinline]] Route flood(const LiveMap& map, const RouteRequest& request);
    void prepare(const LiveMap& map, const RouteRequest& request);
    void seed_goal(const LiveMap& map, const RouteRequest& request);
    std::optional<Point> nearest_alternative(Area goal);
    Route walk(Point start, int steps, RouteEnd end) const;

    FloodKernels kernels_;
    std::unique_ptr<Flood> flood_;
    QueueSearch queue_search_;
    RouteMemory memory_;
    /// The window's south-west tile.
    Tile origin_;
};

}  // namespace rc
