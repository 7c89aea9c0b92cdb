#pragma once

// Straight lines between the nearest tiles of two areas on one level.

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
    using Words = u32 __attribute__((vector_size(16)));
    const auto lanes_of = [](u32 pair) { return std::bit_cast<Lanes>(Words{pair}); };
    const auto larger = [](Lanes one, Lanes other) { return one > other ? one : other; };
    const Lanes first = lanes_of(std::bit_cast<u32>(corner.point())) - lanes_of(std::bit_cast<u32>(tile.point()));
    const Lanes last = first + lanes_of(static_cast<u32>(size - 1) * 0x0001'0001);
    const Lanes steps = larger(first, last < 0 ? last : Lanes{});
    const Lanes lengths = larger(steps, -steps);
    return {std::bit_cast<Point>(std::bit_cast<Words>(steps)[0]), std::max(lengths[0], lengths[1])};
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
          minds_patches_(map.is_patched() && may_patches_matter(map, from)) {
        // The first sum would always be 0, so it says whether the pages are filled.
        if (notes_ != nullptr && notes_[CollisionMap::kNotesInPage].load(std::memory_order_acquire) == 0) [[unlikely]]
            take_notes(map.fixed(), from, notes_);
    }

    bool reaches(int x, int y) const {
        return minds_patches_ ? reaches_among_patches({x, y}) : reaches_without_patches(x, y);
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

    bool reaches_without_patches(int x, int y) const {
        return is_box_empty(x, y) || recall(map_.fixed(), notes_, from_, {x, y});
    }
    bool reaches_among_patches(Point to) const;

    /// It misses that for a large box, and at the square's edge.
    bool is_box_empty(int x, int y) const {
        // Within the square. What lies west or south of it comes out too large.
        const u32 own_x = from_.x & 63;
        const u32 own_y = from_.y & 63;
        const auto other_x = static_cast<u32>(x - (from_.x & ~63));
        const auto other_y = static_cast<u32>(y - (from_.y & ~63));
        const size_t west = std::min(own_x, other_x);
        const size_t south = std::min(own_y, other_y);
        const size_t east = size_t{std::max(own_x, other_x)} + 1;
        const size_t north = size_t{std::max(own_y, other_y)} + 1;
        // The first sum is one too many, so a count has to stay below 255.
        if ((east | north) >= kSquareSize || (east - west) * (north - south) >= UINT8_MAX || notes_ == nullptr)
            return false;
        const std::atomic<u8>* low = notes_ + CollisionMap::kNotesInPage + south * kSquareSize;
        const std::atomic<u8>* high = notes_ + CollisionMap::kNotesInPage + north * kSquareSize;
        constexpr auto kOrder = std::memory_order_relaxed;
        return static_cast<u8>(high[east].load(kOrder) - high[west].load(kOrder) - low[east].load(kOrder) +
                               low[west].load(kOrder)) == 0;
    }

    [[gnu::noinline]] static void take_notes(const CollisionMap& map, Tile anywhere, std::atomic<u8>* notes);
    static bool follow_across_squares(const CollisionMap& map, Tile from, Point to);
    /// Follows a line unless the map remembers it. In an arena it mostly does, from any world.
    [[gnu::noinline]] static bool recall(const CollisionMap& map, const std::atomic<u8>* notes, Tile from, Point to);
    static bool follow(const CollisionMap& map, const std::atomic<u8>* notes, Tile from, Point to);

    LiveMap map_;
    Tile from_;
    std::atomic<u8>* notes_;
    bool minds_patches_;
};

/// Whether a projectile gets from one to the other.
inline bool has_line_of_sight(const LiveMap& map, int level, Area from, Area to) {
    const Point end = nearest_tile(to, from.at);
    return Sight(map, {nearest_tile(from, to.at), level}).reaches(end.x, end.y);
}

/// Whether nothing that blocks walking lies on the line.
bool has_line_of_walk(const LiveMap& map, int level, Area from, Area to);

}  // namespace rc
