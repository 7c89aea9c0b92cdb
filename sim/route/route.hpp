#pragma once

// What the two route finders share: the question, the answer, and the game's rules for them.

#include <algorithm>

#include "libs/base/small_list.hpp"
#include "sim/route/goal.hpp"

namespace rc {

/// The whole mover stays within this many tiles on each axis, from half as many below its start.
inline constexpr int kSearchWindow = 128;
/// A nearest alternative lies within this many tiles of the goal on each axis, and takes fewer than that many steps.
inline constexpr int kAlternativeRange = 10;
inline constexpr int kAlternativeSteps = 100;

/// The tiles at which a route turns, and then its end. Only the first 25 are kept, so a longer route stops short.
using Waypoints = SmallList<Point, 25>;

struct RouteRequest {
    Tile from;
    int size = 1;
    Goal goal;
    /// Whether to settle for the nearest alternative.
    bool move_near = true;
};

enum class RouteEnd : u8 { goal, alternative, none };
RC_ENUM_NAMES(RouteEnd, "goal", "alternative", "none");

struct Route {
    RouteEnd end = RouteEnd::none;
    /// Empty if there is no route, and also if the mover is where it would end.
    Waypoints waypoints;

    RC_FIELDS(Route, end, waypoints);
};

/// How far a tile is from the goal, when alternatives are compared.
constexpr int squared_distance(Point from, Area to) {
    // A loc can have a size of 0, which std::clamp does not take.
    const int dx = from.x - std::max<int>(to.at.x, std::min<int>(from.x, to.east()));
    const int dy = from.y - std::max<int>(to.at.y, std::min<int>(from.y, to.north()));
    return dx * dx + dy * dy;
}

/// Turns steps, in walking order, into waypoints.
class RouteTracer {
public:
    RouteTracer(Point start, RouteEnd end) : at_(start), route_{end} {}

    Point at() const { return at_; }
    /// Whether further steps can change the result.
    bool is_open() const { return !route_.waypoints.full(); }

    void add(Point step) {
        if (step != heading_) mark();
        heading_ = step;
        at_ = {at_.x + step.x, at_.y + step.y};
    }

    Route finish() {
        mark();
        return route_;
    }

private:
    void mark() {
        if (heading_ != Point() && is_open()) route_.waypoints.push_back(at_);
    }

    Point at_;
    Point heading_;
    Route route_;
};

}  // namespace rc
