#pragma once

#include "sim/route/goal.hpp"

namespace rc {

/// Finds movers by place, at a cost that does not grow with their number: a hash table of zones (8 by 8 tiles), with a
/// chain of movers for each. It is a view of part of a world's memory, which can always be rebuilt from their
/// positions.
class Occupancy {
public:
    /// A mover's number plus one, or 0 for the end of a chain.
    using Link = u16;

    struct Entry {
        Tile at;
        u8 size = 0;
        Link next = 0;
    };

    /// The number of `chains` is a power of two. `largest` is at least the size of any mover.
    Occupancy(std::span<Link> chains, std::span<Entry> entries, u8& largest)
        : chains_(chains), entries_(entries), largest_(largest) {}

    void add(size_t mover, Tile at, int size);
    void remove(size_t mover);
    void move(size_t mover, Tile to);

    /// Whether anyone else is on a tile that the mover would newly cover at `to`.
    bool is_in_the_way(size_t mover, Tile to) const;

private:
    static constexpr int kZoneBits = 3;

    Link& chain_of(int zone_x, int zone_y, int level) const;
    Link& chain_of(Tile at) const { return chain_of(at.x >> kZoneBits, at.y >> kZoneBits, at.level); }

    std::span<Link> chains_;
    std::span<Entry> entries_;
    u8& largest_;
};

}  // namespace rc
