#include "sim/route/near_land.hpp"

#include "sim/route/step.hpp"

namespace rc {

bool NearLand::has(const BitPlane& plane, Tile tile) const {
    const auto x = static_cast<u32>(tile.x - origin_.x);
    const auto y = static_cast<u32>(tile.y - origin_.y);
    return (x | y) < kSquareSize && tile.level == origin_.level && (plane[y] >> x & 1) != 0;
}

void NearLand::flood_from(const LiveMap& live, Tile from) {
    const CollisionMap& map = live.fixed();
    map_ = map.identity();
    origin_ = {SquareId::of(from.point()).origin(), from.level};
    patches_.clear();
    BitPlane patched{};
    for (const CollisionPatch& patch : live.patches()) {
        patches_.push_back(patch);
        const Point first(patch.at.x - origin_.x, patch.at.y - origin_.y);
        const u64 columns = patch.at.level == from.level ? bits_between(first.x, first.x + patch.width) : 0;
        for (u64 rows = bits_between(first.y, first.y + patch.height); rows != 0; rows &= rows - 1)
            patched[static_cast<size_t>(std::countr_zero(rows))] |= columns;
    }
    const u32* layer = map.layer(from.x, from.y, from.level);
    const auto blocked = [&](CollisionFlags wall, size_t y) {
        return map.plane(layer[kSolidPlane])[y] | map.plane(layer[std::countr_zero(wall)])[y] | patched[y];
    };
    // The tiles from which a step east, or north, can be taken and taken back.
    BitPlane east{};
    BitPlane north{};
    for (size_t y = 0; y < kSquareSize; ++y) {
        east[y] = ~blocked(kWallEast, y) & ~blocked(kWallWest, y) >> 1;
        if (y > 0) north[y - 1] = ~(blocked(kWallNorth, y - 1) | blocked(kWallSouth, y));
    }
    tiles_ = {};
    u64 changed_rows = 0;
    const auto add = [&](size_t y, u64 tiles) {
        if ((tiles & ~tiles_[y]) != 0) changed_rows |= u64{1} << y;
        tiles_[y] |= tiles;
    };
    add(static_cast<size_t>(from.y - origin_.y), u64{1} << (from.x - origin_.x));
    while (changed_rows != 0) {
        const auto y = static_cast<size_t>(std::countr_zero(changed_rows));
        changed_rows &= changed_rows - 1;
        u64& row = tiles_[y];
        for (u64 before = 0; std::exchange(before, row) != row;) row |= (row & east[y]) << 1 | (row >> 1 & east[y]);
        if (y > 0) add(y - 1, row & north[y - 1]);
        if (y + 1 < kSquareSize) add(y + 1, row & north[y]);
    }
    for (size_t y = 0; y < kSquareSize; ++y) entered_[y] = tiles_[y] & (east[y] << 1 | (y > 0 ? north[y - 1] : 0));
}

bool NearLand::move_to(const LiveMap& map, Tile from) {
    const Point corner = SquareId::of(from.point()).origin();
    if (map.has_more_patches() && !map.more_patches(corner.x, corner.x + kSquareSize).empty()) return false;
    if (has(tiles_, from) && map.fixed().has_identity(map_) && std::ranges::equal(patches_, map.patches())) return true;
    if (!map.is_loaded(from)) return false;
    flood_from(map, from);
    return true;
}

bool NearLand::surely_reaches(const LiveMap& map, Tile from, const Goal& goal) {
    if (!move_to(map, from)) return false;
    // One tile of each side is enough to try.
    const Point at = goal.area.at;
    const std::array<Point, 5> ends = {
        {{at.x - 1, at.y}, {at.x, at.y - 1}, {goal.area.east() + 1, at.y}, {at.x, goal.area.north() + 1}, at}};
    return std::any_of(ends.begin(), ends.end(), [&](Point end) {
        return has(tiles_, {end, from.level}) && has_reached(map, {end, from.level}, 1, goal);
    });
}

}  // namespace rc
