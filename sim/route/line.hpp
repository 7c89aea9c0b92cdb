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
    /// A Point, which stays in one register this way.
    u32 packed = 0;
    /// The longer of its two sides.
    int distance = 0;

    static constexpr Offset between(Point from, Point to) {
        const Point steps(to.x - from.x, to.y - from.y);
        return {std::bit_cast<u32>(steps), std::max({+steps.x, -steps.x, +steps.y, -steps.y})};
    }
    constexpr int dx() const { return static_cast<i16>(packed); }
    constexpr int dy() const { return static_cast<i32>(packed) >> 16; }
};

/// From a tile to the nearest of an area's, with both axes worked out at once.
inline Offset offset_from(const Tile& tile, const Tile& corner, u8 width, u8 height) {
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
    const Lanes last = first + lanes_of(u32{height} << 16 | width) - 1;
    const Lanes steps = larger(first, last < 0 ? last : Lanes{});
    const Lanes lengths = larger(steps, -steps);
    return {std::bit_cast<Pairs>(steps)[0],
            static_cast<u16>(larger(lengths, __builtin_shufflevector(lengths, lengths, 1, 0, 2, 3, 4, 5, 6, 7))[0])};
}

/// Where a projectile gets from one tile. The map has to outlive it.
///
/// It uses the first two pages of a square's notes. One has what is on each tile. The other has how many such tiles lie
/// south-west of each corner, modulo 256, so that four looks tell that the box around a line is empty.
class Sight {
public:
    Sight(const LiveMap& map, Tile from)
        : map_(map),
          from_(from),
          notes_(map.fixed().notes(from.x, from.y, from.level)),
          own_(corners_of(notes_ != nullptr ? std::bit_cast<u32>(from.point()) & 0x003F'003F : kSquareSize) +
               Corners{0, 1, 0, 1}),
          minds_patches_(map.is_patched() && may_patches_matter(map, from)) {
        // The first sum would always be 0, so it says whether the pages are filled.
        if (notes_ != nullptr && notes_[CollisionMap::kNotesInPage].load(std::memory_order_acquire) == 0) [[unlikely]]
            take_notes(map.fixed(), from, notes_);
    }

    /// The tile that lies so far from its own.
    bool reaches_by(Offset offset) const {
        return minds_patches_ ? reaches_among_patches(end_of(offset)) : reaches_without_patches(offset);
    }

private:
    /// The west, east, south and north of a box, and four to spare.
    using Corners = i16 __attribute__((vector_size(16)));

    static Corners corners_of(u32 point) {
        using Pairs = u32 __attribute__((vector_size(16)));
        const auto pair = std::bit_cast<Corners>(Pairs{point});
        return __builtin_shufflevector(pair, pair, 0, 0, 1, 1, 4, 5, 6, 7);
    }

    Point end_of(Offset offset) const { return from_.moved(offset.dx(), offset.dy()).point(); }

    /// Most only keep walkers out, and stop no line that starts outside them.
    static bool may_patches_matter(const LiveMap& map, Tile from) {
        for (const CollisionPatch& patch : map.patches()) {
            if (patch.clears != 0 || (patch.sets & for_projectiles(0xFF | kLocFills)) != 0 ||
                patch.covers(from.x, from.y))
                return true;
        }
        return map.has_more_patches();
    }

    bool reaches_without_patches(Offset offset) const { return is_box_empty(offset) || recall(offset); }
    [[gnu::noinline]] bool reaches_among_patches(Point to) const;

    /// It misses that for a large box, and at the square's edge.
    bool is_box_empty(Offset offset) const {
        // The first sum is one too many, so a count has to stay below 255.
        constexpr int kSurelySmall = 14;
        if (offset.distance > kSurelySmall && (std::abs(offset.dx()) + 1) * (std::abs(offset.dy()) + 1) >= UINT8_MAX)
            return false;
        constexpr Corners kMost = {0, INT16_MAX, 0, INT16_MAX};
        constexpr Corners kLeast = {INT16_MIN, 0, INT16_MIN, 0};
        Corners box = corners_of(offset.packed);
        box = box < kMost ? box : kMost;
        box = (box > kLeast ? box : kLeast) + own_;
        const u64 corners = std::bit_cast<std::array<u64, 2>>(box)[0];
        if ((corners & ~u64{0x003F'003F'003F'003F}) != 0) return false;
        const size_t west = static_cast<u8>(corners);
        const size_t east = static_cast<u32>(corners) >> 16;
        const std::atomic<u8>* sums = notes_ + CollisionMap::kNotesInPage;
        const std::atomic<u8>* south = sums + static_cast<u16>(corners >> 26);
        const std::atomic<u8>* north = sums + (corners >> 42);
        constexpr auto kOrder = std::memory_order_relaxed;
        return static_cast<u8>(north[east].load(kOrder) + south[west].load(kOrder)) ==
               static_cast<u8>(north[west].load(kOrder) + south[east].load(kOrder));
    }

    [[gnu::noinline]] static void take_notes(const CollisionMap& map, Tile anywhere, std::atomic<u8>* notes);
    static bool follow_across_squares(const CollisionMap& map, Tile from, Point to);
    /// Follows a line unless the map remembers it. In an arena it mostly does, from any world.
    bool recall(Offset offset) const {
        // A line's number has 44 bits, and is scrambled one to one. Its top 16 choose a word, which holds the rest and
        // the answer.
        static_assert(kWorldSize == 1 << 14 && CollisionMap::kSightWords == 1 << 16);
        if (notes_ == nullptr || offset.distance >= 64) return follow(offset, nullptr, 0);
        const u32 start = static_cast<u32>(from_.level & 3) << 28 | static_cast<u32>(from_.x << 14 | from_.y);
        const u32 way = (offset.packed & 0x7F) | (offset.packed >> 9 & 0x3F80);
        const u64 number = (u64{start} << 14 | way) * 0x9E3'779B'97F5 & ((u64{1} << 44) - 1);
        std::atomic<u32>& word = map_.fixed().sight_words()[number >> 28];
        const u32 known = static_cast<u32>(number) << 4 | 2;
        const u32 answer = word.load(std::memory_order_relaxed) ^ known;
        return answer <= 1 ? answer != 0 : follow(offset, &word, known);
    }
    /// If there is a word, it leaves `known` and the answer there.
    [[gnu::noinline]] bool follow(Offset offset, std::atomic<u32>* word, u32 known) const;

    const LiveMap& map_;
    Tile from_;
    std::atomic<u8>* notes_;
    /// Of its own tile, within the square. Without notes, they are beyond that.
    Corners own_;
    bool minds_patches_;
};

/// Whether a projectile gets from one to the other.
inline bool has_line_of_sight(const LiveMap& map, int level, Area from, Area to) {
    const Point end = nearest_tile(to, from.at);
    const Point start = nearest_tile(from, to.at);
    return Sight(map, {start, level}).reaches_by(Offset::between(start, end));
}

/// Whether nothing that blocks walking lies on the line.
bool has_line_of_walk(const LiveMap& map, int level, Area from, Area to);

}  // namespace rc
