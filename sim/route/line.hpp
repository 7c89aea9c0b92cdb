#pragma once

// Straight lines between the nearest tiles of two areas on one level.

#include <cstring>

#include "sim/route/goal.hpp"

namespace rc {

constexpr Point nearest_tile(Area area, Point to) {
    return {std::max<int>(area.at.x, std::min<int>(to.x, area.east())),
            std::max<int>(area.at.y, std::min<int>(to.y, area.north()))};
}

struct Offset {
    Point steps;
    /// The longer of the two.
    int distance = 0;
};

/// From a tile to the nearest of a square's, with both axes worked out at once.
inline Offset offset_from(const Tile& tile, const Tile& corner, int size) {
    using Lanes = i16 __attribute__((vector_size(16)));
    using Pairs = u32 __attribute__((vector_size(16)));
    const auto lanes_of = [](u32 pair) { return std::bit_cast<Lanes>(Pairs{pair}); };
    const auto point_of = [&](const Tile& any) {
        u32 pair = 0;
        std::memcpy(&pair, &any, sizeof pair);
        return lanes_of(pair);
    };
    const auto larger = [](Lanes one, Lanes other) { return one > other ? one : other; };
    const Lanes first = point_of(corner) - point_of(tile);
    const Lanes last = first + lanes_of(static_cast<u32>(size - 1) * 0x0001'0001);
    const Lanes steps = larger(first, last < 0 ? last : Lanes{});
    const Lanes lengths = larger(steps, -steps);
    return {std::bit_cast<Point>(std::bit_cast<Pairs>(steps)[0]), std::max(lengths[0], lengths[1])};
}

/// Where a projectile gets from one tile.
///
/// It uses the first two pages of a square's notes. One has what is on each tile. The other has how many such tiles lie
/// south-west of each corner, modulo 256, so that four looks tell that the box around a line is empty.
class Sight {
public:
    Sight(const LiveMap& map, Tile from)
        : map_(map),
          from_(from),
          notes_(map.fixed().notes(from.x, from.y, from.level)),
          own_x_(notes_ != nullptr ? from.x & 63 : kSquareSize),
          own_y_(from.y & 63),
          minds_patches_(map.is_patched() && may_patches_matter(map, from)) {
        // The first sum would always be 0, so it says whether the pages are filled.
        if (notes_ != nullptr && notes_[CollisionMap::kNotesInPage].load(std::memory_order_acquire) == 0) [[unlikely]]
            take_notes(map.fixed(), from, notes_);
    }

    /// The tile that lies so far from its own.
    bool reaches_by(int dx, int dy) const {
        return minds_patches_ ? reaches_among_patches(from_.moved(dx, dy).point()) : reaches_without_patches(dx, dy);
    }

private:
    /// Most only keep walkers out, and stop no line that starts outside them.
    static bool may_patches_matter(const LiveMap& map, Tile from) {
        for (const CollisionPatch& patch : map.patches()) {
            if (patch.clears != 0 || (patch.sets & for_projectiles(0xFF | kLocFills)) != 0 ||
                patch.covers(from.x, from.y))
                return true;
        }
        return map.has_more_patches();
    }

    bool reaches_without_patches(int dx, int dy) const {
        return is_box_empty(dx, dy) || recall(map_.fixed(), notes_, from_, from_.moved(dx, dy).point());
    }
    [[gnu::noinline]] bool reaches_among_patches(Point to) const;

    /// It misses that for a large box, and at the square's edge.
    bool is_box_empty(int dx, int dy) const {
        // Its corners within the square, in either order. What lies west or south of that comes out too large.
        const u32 is_west = static_cast<u32>(dx) >> 31;
        const u32 is_south = static_cast<u32>(dy) >> 31;
        const u32 near_x = own_x_ + is_west;
        const u32 near_y = own_y_ + is_south;
        const u32 far_x = own_x_ + static_cast<u32>(dx) + 1 - is_west;
        const u32 far_y = own_y_ + static_cast<u32>(dy) + 1 - is_south;
        // The first sum is one too many, so a count has to stay below 255. The product may be negative.
        constexpr u32 kMostTiles = UINT8_MAX - 1;
        if ((near_x | near_y | far_x | far_y) >= kSquareSize ||
            (far_x - near_x) * (far_y - near_y) + kMostTiles > 2 * kMostTiles)
            return false;
        const std::atomic<u8>* near = notes_ + CollisionMap::kNotesInPage + size_t{near_y} * kSquareSize;
        const std::atomic<u8>* far = notes_ + CollisionMap::kNotesInPage + size_t{far_y} * kSquareSize;
        constexpr auto kOrder = std::memory_order_relaxed;
        return static_cast<u8>(far[far_x].load(kOrder) - far[near_x].load(kOrder) - near[far_x].load(kOrder) +
                               near[near_x].load(kOrder)) == 0;
    }

    [[gnu::noinline]] static void take_notes(const CollisionMap& map, Tile anywhere, std::atomic<u8>* notes);
    static bool follow_across_squares(const CollisionMap& map, Tile from, Point to);
    /// Follows a line unless the map remembers it. In an arena it mostly does, from any world.
    [[gnu::noinline]] static bool recall(const CollisionMap& map, const std::atomic<u8>* notes, Tile from, Point to);
    static bool follow(const CollisionMap& map, const std::atomic<u8>* notes, Tile from, Point to);

    LiveMap map_;
    Tile from_;
    std::atomic<u8>* notes_;
    /// Within the square. Without notes, it is beyond that.
    u32 own_x_;
    u32 own_y_;
    bool minds_patches_;
};

/// Whether a projectile gets from one to the other.
inline bool has_line_of_sight(const LiveMap& map, int level, Area from, Area to) {
    const Point end = nearest_tile(to, from.at);
    const Point start = nearest_tile(from, to.at);
    return Sight(map, {start, level}).reaches_by(end.x - start.x, end.y - start.y);
}

/// Whether nothing that blocks walking lies on the line.
bool has_line_of_walk(const LiveMap& map, int level, Area from, Area to);

}  // namespace rc
