#pragma once

#include <cstring>

#include "sim/route/goal.hpp"

namespace rc {

/// What a step adds to a PackedPoint.
struct PackedStep {
    u32 sum = 0;

    static constexpr PackedStep of(Point step) { return {static_cast<u32>(step.y * (1 << 16) + step.x)}; }
};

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
    /// For a step that leads to a tile of the world.
    PackedPoint moved(PackedStep step) const { return {bits + step.sum}; }
};

/// Finds movers by place, at a cost that does not grow with their number. It is a view of part of a world's memory,
/// which can always be rebuilt from their positions.
///
/// A few movers are just looked through. More are in a hash table of zones (32 by 32 tiles), with a chain for each.
/// Before that comes a table of tiles that only counts movers, which settles most questions with one look.
class Occupancy {
public:
    /// A mover's number plus one, or 0 for the end of a chain.
    using Link = u16;

    struct alignas(8) Entry {
        Tile at;
        /// 0 if it is not in.
        u8 size = 0;
        Link next = 0;
        Link previous = 0;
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
          shift_(65 - static_cast<int>(std::bit_width(counts.size() | 2))),
          factor_(factor_for(shift_)) {}

    /// Fills empty tables from the entries.
    void index_all();
    void add(size_t mover, Tile at, int size);
    void remove(size_t mover);
    // These three give their slow part a copy, so that the view itself can stay in registers.

    void move(size_t mover, Tile to) {
        if (!chains_.empty()) return Occupancy(*this).move_among_many(mover, to);
        entries_[mover].at = to;
    }

    /// To another tile of its level, unless anyone else is on a tile that it would newly cover. Gives whether it moved.
    bool move_if_clear(size_t mover, PackedPoint to) {
        return counts_.empty() ? move_among_few(entries_, entries_[mover], to.point())
                               : Occupancy(*this).move_if_clear_slowly(mover, to.point());
    }

    /// Takes steps in turn, for as long as they are of movers of size 1 to tiles that are surely clear, and gives how
    /// many. `first` is added to each number. It calls `note(number, to)` for each.
    template <class Note>
    size_t take_clear_steps(size_t first, std::span<const u32> numbers, const u32* steps, Note&& note) {
        // A copy stays in registers.
        const Occupancy own = *this;
        Entry* entries = entries_.data() + first;
        const size_t count = counts_.empty() ? 0 : numbers.size();
#pragma GCC unroll 2
        for (size_t taken = 0; taken < count; ++taken) {
            const size_t number = numbers[taken];
            Entry& entry = entries[number];
            u64 word = 0;
            std::memcpy(&word, &entry, sizeof word);
            const u64 next = word + static_cast<u64>(static_cast<i32>(steps[taken]));
            Count& there = own.count_at(next);
            if (entry.size != 1 || there != Count::none) [[unlikely]]
                return taken;
            there = Count{1};
            change(own.count_at(word), -1);
            const PackedPoint from{static_cast<u32>(word)};
            const PackedPoint to{static_cast<u32>(next)};
            note(number, to);
            if (changes_zone(from, to)) [[unlikely]]
                relink(entry, {to.point(), entry.at.level});
            to.put_into(entry.at);
        }
        return count;
    }

    /// Whether a mover of size 1 could go to that tile.
    bool is_clear(size_t mover, Point to) const {
        Entry& own = entries_[mover];
        if (!chains_.empty())
            return count_at(to, own.at.level) == Count::none || !Occupancy(*this).find_blocker(own, {to, own.at.level});
        return std::ranges::none_of(entries_, [&](const Entry& other) {
            return static_cast<u32>(to.x - other.at.x) < other.size &&
                   static_cast<u32>(to.y - other.at.y) < other.size && other.at.level == own.at.level;
        });
    }

private:
    static constexpr int kZoneBits = 5;

    static bool changes_zone(PackedPoint from, PackedPoint to) {
        return ((from.bits ^ to.bits) & std::bit_cast<u32>(Point(-1 << kZoneBits, -1 << kZoneBits))) != 0;
    }

    static void change(Count& count, int by) {
        count = static_cast<Count>(static_cast<int>(count) + (count != Count::limit ? by : 0));
    }

    /// From bit `shift` on, its product with a tile is x, plus y times the length of a row, plus a step for each level.
    /// A row has about the root of the number of counts. So they are a square that repeats over the map, a little
    /// skewed by what the lower bits carry, and tiles that are near each other never share one.
    static u64 factor_for(int shift) {
        // As a multiple of 64, it pushes what follows a tile out of the product, for as many movers as a Link counts.
        constexpr u64 kBetweenLevels = 0x3540;
        const u64 row_length = u64{1} << (65 - shift) / 2;
        return (u64{1} << shift) + (row_length << (shift - 16)) + (kBetweenLevels << (shift - 32));
    }

    /// For a word that starts with a Tile.
    Count& count_at(u64 word) const {
        return counts_[word * factor_ >> shift_];
    }
    Count& count_at(Point at, int level) const {
        return count_at(std::bit_cast<u32>(at) | u64{static_cast<u16>(level)} << 32);
    }

    Link& chain_of(int zone_x, int zone_y, int level) const;
    Link& chain_of(Tile at) const {
        return chain_of(at.x >> kZoneBits, at.y >> kZoneBits, at.level);
    }
    void count(Tile at, int size, int by);
    /// Calls `visit(count)` for the tiles that a mover of that size would not also cover at `other`.
    template <class Visit>
    void for_each_beyond(Tile at, Tile other, int size, Visit&& visit) const;
    void link(Entry& entry, Tile at) const;
    void unlink(Entry& entry) const;
    [[gnu::noinline]] void relink(Entry& entry, Tile to) const;
    [[gnu::noinline]] void move_among_many(size_t mover, Tile to);
    static bool move_among_few(std::span<const Entry> entries, Entry& own, Point to);
    [[gnu::noinline]] bool find_blocker(Entry& own, Tile to) const;
    [[gnu::noinline]] bool move_if_clear_slowly(size_t mover, Point to);

    std::span<Link> chains_;
    std::span<Count> counts_;
    std::span<Entry> entries_;
    u8& largest_;
    int shift_;
    u64 factor_;
};

}  // namespace rc
