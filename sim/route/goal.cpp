#include "sim/route/goal.hpp"

#include <algorithm>

#include "sim/route/step.hpp"

namespace rc {
namespace {

/// The side of `target`, as a rotation, along which `mover` lies without overlapping it.
std::optional<int> side_touched(Area mover, Area target) {
    for (int rotation = 0; rotation < 4; ++rotation) {
        const Point side = side_of(rotation);
        if (Area{{mover.at.x - side.x, mover.at.y - side.y}, mover.width, mover.height}.overlaps(target))
            return rotation;
    }
    return std::nullopt;
}

/// What must not be on the mover's tile that faces the target from a side. None if that side never counts.
std::optional<CollisionFlags> obstacles_on(int side, const Goal& goal, int size) {
    const Point outward = side_of(side);
    const CollisionFlags wall = wall_toward(-outward.x, -outward.y);
    const int turns = (side - goal.rotation) & 3;
    const auto wall_if = [&](bool counts) { return counts ? std::optional(wall) : std::nullopt; };
    switch (goal.type == GoalType::loc ? goal.shape : Shape::centrepiece) {
        // A door is used from across it, whatever it blocks.
        case Shape::wall: return turns == 2 ? std::nullopt : std::optional(turns == 0 ? 0 : wall | kSolid);
        case Shape::wall_corner: return turns <= 1 ? 0 : wall | kSolid;
        case Shape::wall_diagonal: return size == 1 ? wall : wall | kSolid;
        case Shape::decor_diagonal_outside: return wall_if(turns >= 2);
        case Shape::decor_diagonal_inside: return wall_if(turns <= 1);
        case Shape::decor_diagonal_both: return wall;
        case Shape::centrepiece:
        case Shape::centrepiece_diagonal:
        case Shape::floor_decor: return wall_if((goal.closed_sides >> (side + 3) % 4 & 1) == 0);
        default: return std::nullopt;
    }
}

[[gnu::noinline]] bool is_beside(const LiveMap& map, Tile mover, int size, Goal goal) {
    const Area body = Area::square(mover.point(), size);
    if (body.overlaps(goal.area)) return goal.type == GoalType::loc;
    const auto side = side_touched(body, goal.area);
    const auto obstacles = side ? obstacles_on(*side, goal, size) : std::nullopt;
    if (!obstacles) return false;
    // Any one of the mover's tiles that touch the target will do.
    const Point outward = side_of(*side);
    for (int x = std::max<int>(body.at.x, goal.area.at.x + outward.x);
         x <= std::min(body.east(), goal.area.east() + outward.x); ++x) {
        for (int y = std::max<int>(body.at.y, goal.area.at.y + outward.y);
             y <= std::min(body.north(), goal.area.north() + outward.y); ++y) {
            if (!map.has_any(x, y, mover.level, *obstacles)) return true;
        }
    }
    return false;
}

}  // namespace

Goal Goal::loc(Area unturned, Shape shape, int rotation, int approach_mask) {
    Area area = shape > Shape::wall_diagonal ? unturned : Area{unturned.at};
    if (rotation % 2 == 1) std::swap(area.width, area.height);
    const int sides = approach_mask & 15;
    return {GoalType::loc, area, shape, static_cast<u8>(rotation),
            static_cast<u8>((sides << rotation | sides >> (4 - rotation)) & 15)};
}

bool touches(const LiveMap& map, Tile mover, int size, Area area) {
    // Mostly the first tile that touches will do.
    const int x = std::min(std::max<int>(mover.x, area.at.x), mover.x + size - 1);
    const int y = std::min(std::max<int>(mover.y, area.at.y), mover.y + size - 1);
    const int dx = std::min(std::max<int>(x, area.at.x), area.east()) - x;
    const int dy = std::min(std::max<int>(y, area.at.y), area.north()) - y;
    if ((dx & dy) != 0) return false;
    // There is no such wall if the area is empty.
    const CollisionFlags wall = wall_toward(dx, dy);
    const bool is_patched = map.may_be_patched_around({x, y, mover.level}, 1);
    if (wall != 0 &&
        !(is_patched ? map.has_any(x, y, mover.level, wall) : map.fixed().has_wall(x, y, mover.level, wall)))
        return true;
    return is_beside(map, mover, size, Goal::beside(area));
}

bool has_reached(const LiveMap& map, Tile mover, int size, const Goal& goal) {
    if (goal.type == GoalType::tile || (goal.type == GoalType::loc && is_roof(goal.shape)))
        return mover.point() == goal.area.at;
    // These are 0 or less where the two share columns or rows.
    const Area area = goal.area;
    const int across = std::max(area.at.x - mover.x - size + 1, mover.x - area.east());
    const int along = std::max(area.at.y - mover.y - size + 1, mover.y - area.north());
    if (std::max(across, along) > 1 || std::min(across, along) > 0) return false;
    if (goal.type == GoalType::beside && std::max(across, along) <= 0 && area.width > 0 && area.height > 0)
        return false;
    const bool is_plain = goal.type == GoalType::beside && goal.closed_sides == 0 && std::max(across, along) == 1;
    return is_plain ? touches(map, mover, size, area) : is_beside(map, mover, size, goal);
}

}  // namespace rc
