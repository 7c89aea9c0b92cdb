#pragma once

// What blocks a tile, in the game client's bits, and how locs cause it.

#include "formats/assets/placement.hpp"

namespace rc {

using CollisionFlags = u32;

enum CollisionFlag : CollisionFlags {
    kWallNorthWest = 0x1,
    kWallNorth = 0x2,
    kWallNorthEast = 0x4,
    kWallEast = 0x8,
    kWallSouthEast = 0x10,
    kWallSouth = 0x20,
    kWallSouthWest = 0x40,
    kWallWest = 0x80,
    kLocFills = 0x100,
    kFloorDecor = 0x40000,
    kFloorBlocked = 0x200000,
    /// The pack has no such square. Nothing moves or is seen there.
    kUnloaded = 0x1000000,
    kSolid = kLocFills | kFloorDecor | kFloorBlocked,
};

/// The bits that say the same of projectiles as these, of walls and of kLocFills, say of walking.
constexpr CollisionFlags for_projectiles(CollisionFlags walking) {
    return walking << 9;
}

/// By step, row by row from the south-west.
inline constexpr std::array<CollisionFlags, 9> kWallsAround = {
    kWallSouthWest, kWallSouth, kWallSouthEast, kWallWest, 0, kWallEast, kWallNorthWest, kWallNorth, kWallNorthEast};

/// The wall on the side or corner of a tile that faces a neighbour.
constexpr CollisionFlags wall_toward(int dx, int dy) {
    return kWallsAround[static_cast<size_t>(dy * 3 + dx + 4)];
}

/// The neighbour on the west, north, east and south side, for the rotations 0 to 3.
constexpr Point side_of(int rotation) {
    constexpr std::array<Point, 4> kSides = {{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};
    return kSides[static_cast<size_t>(rotation & 3)];
}

std::vector<std::string> flag_names(CollisionFlags flags);

/// What of a loc's definition matters to collision.
struct LocBlocking {
    u8 size_x = 1;
    u8 size_y = 1;
    /// As in Loc, with `hollow` applied, or kBlocksFloor.
    u8 block_walk = 0;
    bool block_range = false;

    /// It always blocks, and as a floor decoration it does so as the ground would. That is the way of revision 317.
    static constexpr u8 kBlocksFloor = 3;

    static LocBlocking of(const Loc& loc, Build build);
};

/// Calls `mark(dx, dy, flags)` for each tile, relative to the loc's own, that it blocks.
template <class Mark>
void for_each_blocked_tile(const Placement& placement, LocBlocking loc, Mark&& mark) {
    if (loc.block_walk == 0 || is_wall_decor(placement.shape)) return;
    const auto both = [&](CollisionFlags walking) {
        return walking | (loc.block_range ? for_projectiles(walking) : 0);
    };
    const auto wall = [&](int dx, int dy) {
        mark(0, 0, both(wall_toward(dx, dy)));
        mark(dx, dy, both(wall_toward(-dx, -dy)));
    };
    const Point side = side_of(placement.rotation);
    const Point next_side = side_of(placement.rotation + 1);
    if (placement.shape == Shape::floor_decor) {
        if (loc.block_walk == 1) mark(0, 0, kFloorDecor);
        if (loc.block_walk == LocBlocking::kBlocksFloor) mark(0, 0, kFloorBlocked);
    } else if (placement.shape == Shape::wall || placement.shape == Shape::wall_corner) {
        wall(side.x, side.y);
        if (placement.shape == Shape::wall_corner) wall(next_side.x, next_side.y);
    } else if (is_wall(placement.shape)) {
        wall(side.x + next_side.x, side.y + next_side.y);
    } else {
        if (placement.rotation % 2 == 1) std::swap(loc.size_x, loc.size_y);
        for (int dx = 0; dx < loc.size_x; ++dx) {
            for (int dy = 0; dy < loc.size_y; ++dy) mark(dx, dy, both(kLocFills));
        }
    }
}

}  // namespace rc
