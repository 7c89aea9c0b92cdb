#include "sim/route/direct_route.hpp"

#include "sim/route/step.hpp"

namespace rc {
namespace {

/// Longer routes could leave the search window.
constexpr int kMostSteps = kSearchWindow / 2 - 1;
/// After so many, a flood is quicker.
constexpr int kMostDeadEnds = 24;

/// Steps to a goal on an empty map.
class Distance {
public:
    explicit Distance(const Goal& goal)
        : west_(goal.area.at.x),
          south_(goal.area.at.y),
          east_(static_cast<i16>(goal.type == GoalType::tile ? west_ : goal.area.east())),
          north_(static_cast<i16>(goal.type == GoalType::tile ? south_ : goal.area.north())),
          is_beside_(goal.type != GoalType::tile) {}

    int from(int x, int y) const {
        // These are 0 or less within the goal's columns and rows.
        const int across = std::max(west_ - x, x - east_);
        const int along = std::max(south_ - y, y - north_);
        const int most = std::max(across, along);
        if (!is_beside_) return most;
        if (most <= 0) return 1 - most;
        return across == along ? most : most - 1;
    }

    /// The steps from a tile that lead to one whose distance is below `limit`, all worked out at once.
    Steps steps_below(int limit, Tile at) const {
        const auto larger = [](Lanes one, Lanes other) { return one > other ? one : other; };
        const Lanes x = kStepsX + at.x;
        const Lanes y = kStepsY + at.y;
        const Lanes across = larger(west_ - x, x - east_);
        const Lanes along = larger(south_ - y, y - north_);
        Lanes distance = larger(across, along);
        // A comparison that holds is -1.
        if (is_beside_) distance = distance <= 0 ? 1 - distance : distance + (across != along);
        const auto bits = std::bit_cast<std::array<u64, 2>>((distance < static_cast<i16>(limit)) & kStepBits);
        return static_cast<Steps>((bits[0] | bits[1]) * 0x0001'0001'0001'0001 >> 48);
    }

private:
    /// One for each of kSteps.
    using Lanes = i16 __attribute__((vector_size(16)));
    static constexpr Lanes kStepsX = {-1, 1, 0, 0, -1, 1, -1, 1};
    static constexpr Lanes kStepsY = {0, 0, -1, 1, -1, -1, 1, 1};
    static constexpr Lanes kStepBits = {1, 2, 4, 8, 16, 32, 64, 128};

    i16 west_;
    i16 south_;
    i16 east_;
    i16 north_;
    bool is_beside_;
};

/// Tiles from which no such route leads on. Most searches meet none.
class DeadEnds {  // NOLINT(*-member-init): the tiles are filled up to their count.
public:
    bool has(Point tile) const {
        return (marks_ & mark_of(tile)) != 0 &&
               std::find(tiles_.begin(), tiles_.begin() + count_, std::bit_cast<u32>(tile)) != tiles_.begin() + count_;
    }

    /// False if there are too many.
    bool add(Point tile) {
        if (has(tile)) return true;
        marks_ |= mark_of(tile);
        tiles_[static_cast<size_t>(count_)] = std::bit_cast<u32>(tile);
        return ++count_ < kMostDeadEnds;
    }

private:
    /// Tiles that are near each other have different ones.
    static u64 mark_of(Point tile) { return u64{1} << ((tile.y * 8 + tile.x) & 63); }

    std::array<u32, kMostDeadEnds> tiles_;
    int count_ = 0;
    u64 marks_ = 0;
};

/// Whether the goal is a tile along one of the eight directions, with all steps to it open.
bool is_straight_ahead(const LiveMap& map, const RouteRequest& request) {
    const int dx = request.goal.area.at.x - request.from.x;
    const int dy = request.goal.area.at.y - request.from.y;
    const int length = std::max(std::abs(dx), std::abs(dy));
    if (request.goal.type != GoalType::tile || (dx != 0 && dy != 0 && dx != dy && dx != -dy) || length == 0 ||
        length + request.size - 1 > kMostSteps)
        return false;
    const Point step(sign_of(dx), sign_of(dy));
    const Steps bit = bit_of_step(step.x, step.y);
    for (Tile at = request.from; at.point() != request.goal.area.at; at = at.moved(step.x, step.y)) {
        if ((open_steps(map, at, request.size, bit) & bit) == 0) return false;
    }
    return true;
}

[[gnu::noinline, gnu::flatten]] bool search(const LiveMap& map, const RouteRequest& request, Route& route) {
    if (request.goal.type == GoalType::loc || (request.goal.type == GoalType::beside && request.size > 1)) return false;
    const Distance distance(request.goal);
    const int length = distance.from(request.from.x, request.from.y);
    if (length == 0 || length + request.size - 1 > kMostSteps) return false;
    DeadEnds dead_ends;
    // For each step of the route so far, the steps that are left to try there. The lowest is the one that was taken.
    std::array<u8, kMostSteps> untried;  // NOLINT(*-member-init): filled up to `depth`.
    const auto step_of = [](Steps steps) { return kSteps[static_cast<size_t>(std::countr_zero(steps))]; };
    Tile at = request.from;
    for (int depth = 0; depth < length || !has_reached(map, at, request.size, request.goal);) {
        const bool may_go_on = depth < length && !dead_ends.has(at.point());
        Steps steps = may_go_on ? open_steps(map, at, request.size) & distance.steps_below(length - depth, at) : 0;
        while (steps == 0) {
            if (depth == 0 || !dead_ends.add(at.point())) return false;
            steps = untried[static_cast<size_t>(--depth)];
            at = at.moved(-step_of(steps).x, -step_of(steps).y);
            steps &= steps - 1;
        }
        untried[static_cast<size_t>(depth++)] = static_cast<u8>(steps);
        at = at.moved(step_of(steps).x, step_of(steps).y);
    }
    RouteTracer tracer(request.from.point(), RouteEnd::goal);
    for (const u8 steps : std::span(untried).first(static_cast<size_t>(length))) tracer.add(step_of(steps));
    route = tracer.finish();
    return true;
}

}  // namespace

bool find_direct_route(const LiveMap& map, const RouteRequest& request, Route& route) {
    if (!request.from.in_world()) return false;
    if (!is_straight_ahead(map, request)) return search(map, request, route);
    route.end = RouteEnd::goal;
    route.waypoints.push_back(request.goal.area.at);
    return true;
}

}  // namespace rc
