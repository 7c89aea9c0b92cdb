#pragma once

#include <cstring>

#include "sim/route/goal.hpp"

namespace rc {

/// A tile's x and y as one word, which is quicker to move and to compare.
struct PackedPoint {
    u32 bits = 0;

    static PackedPoint of(const Tile& tile) {
        u32 bits = 0;
        std::memcpy(&bits, &tile, sizeof bits);
        return {bits};
    }
    void put_into(Tile& tile) const { std::memcpy(static_cast<void*>(&tile), &bits, sizeof bits); }
    Point point() const { return std::bit_cast<Point>(bits); }
    /// For a step that leads to a tile of the world. One to the west would carry into y.
    PackedPoint moved(PackedPoint step) const { return {bits + step.bits - 2 * (step.bits & 0x8000)}; }
};

/// Finds movers by place, at a cost that does not grow with their number. It is a view of part of a world's memory,
/// which can always be rebuilt from their positions.
///
/// A few movers are just looked through. More are in a hash table of zones (16 by 16 tiles), with a chain for each.
/// Before that comes a table of tiles that only counts movers, which settles most questions with one look.
class Occupancy {
public:
    /// A mover's number plus one, or 0 for the end of a chain.
    using Link = u16;

    struct Entry {
        Tile at;
        /// 0 if it is not in.
        u8 size = 0;
        Link next = 0;
        /// The mover that was last in its way, and mostly still is.
        u16 blocker = 0;
    };

    /// A count that has reached its limit stays there. As a plain byte, it could be any other data to the compiler.
    enum class Count : u8 { none = 0, limit = UINT8_MAX };

    /// So many are just looked through.
    static constexpr size_t kFew = 16;

    static size_t chains_for(size_t movers) { return movers > kFew ? std::bit_ceil(movers) : 0; }
    static size_t counts_for(size_t movers) { return movers > kFew ? std::bit_ceil(movers * 40) : 0; }

    /// `largest` is at least the size of any mover.
    Occupancy(std::span<Link> chains, std::span<Count> counts, std::span<Entry> entries, u8& largest)
        : chains_(chains),
          counts_(counts),
          entries_(entries),
          largest_(largest),
          spread_((1 << 16) + (u64{1} << std::bit_width(counts.size()) / 2)) {}

    /// Fills empty tables from the entries.
    void index_all();
    void add(size_t mover, Tile at, int size);
    void remove(size_t mover);
    void move(size_t mover, Tile to) {
        if (!chains_.empty()) return move_among_many(mover, to);
        entries_[mover].at = to;
    }

    /// To another tile of its level, unless anyone else is on a tile that it would newly cover. Gives whether it moved.
    bool move_if_clear(size_t mover, PackedPoint to) {
        Entry& entry = entries_[mover];
        if (counts_.empty()) return move_among_few(entries_, entry, to.point());
        if (entry.size != 1) return move_if_clear_slowly(mover, to.point());
        const PackedPoint from = PackedPoint::of(entry.at);
        const int level = entry.at.level;
        Count& there = count_at(to, level);
        if (there != Count::none) [[unlikely]]
            return move_if_clear_slowly(mover, to.point());
        there = Count{1};
        change(count_at(from, level), -1);
        if (changes_zone(from, to)) [[unlikely]]
            relink(mover, {to.point(), level});
        to.put_into(entry.at);
        return true;
    }

    /// Whether a mover of size 1 could go to that tile.
    bool is_clear(size_t mover, Point to);

private:
    static constexpr int kZoneBits = 4;

    static bool changes_zone(PackedPoint from, PackedPoint to) {
        return ((from.bits ^ to.bits) & std::bit_cast<u32>(Point(-1 << kZoneBits, -1 << kZoneBits))) != 0;
    }

    static void change(Count& count, int by) {
        count = static_cast<Count>(static_cast<int>(count) + (count != Count::limit ? by : 0));
    }

    Count& count_at(Point at, int level) const { return count_at(PackedPoint{std::bit_cast<u32>(at)}, level); }
    Count& count_at(PackedPoint at, int level) const {
        constexpr u64 kBetweenLevels = 0x0035'0047;
        return counts_[((at.bits + static_cast<u64>(level) * kBetweenLevels) * spread_ >> 16) & (counts_.size() - 1)];
    }

    Link& chain_of(int zone_x, int zone_y, int level) const;
    Link& chain_of(Tile at) const { return chain_of(at.x >> kZoneBits, at.y >> kZoneBits, at.level); }
    void count(Tile at, int size, int by);
    /// Calls `visit(count)` for the tiles that a mover of that size would not also cover at `other`.
    template <class Visit>
    void for_each_beyond(Tile at, Tile other, int size, Visit&& visit) const;
    void link(size_t mover, Tile at);
    void unlink(size_t mover);
    [[gnu::noinline]] void relink(size_t mover, Tile to);
    [[gnu::noinline]] void move_among_many(size_t mover, Tile to);
    static bool move_among_few(std::span<const Entry> entries, Entry& own, Point to);
    [[gnu::noinline]] bool find_blocker(Entry& own, Tile to) const;
    [[gnu::noinline]] bool move_if_clear_slowly(size_t mover, Point to);

    std::span<Link> chains_;
    std::span<Count> counts_;
    std::span<Entry> entries_;
    u8& largest_;
    /// Turns a packed point into x plus y times about the root of the number of counts. So the counts are a square that
    /// repeats over the map, and tiles that are near each other never share one.
    u64 spread_;
};

}  // namespace rc
