// Each row of a square is cut into stretches, which a step east or west does not leave. Stretches that a step joins
// are then merged, in a forest of disjoint sets. A diagonal step gets nowhere that two straight ones do not.

#include "formats/pack/lands.hpp"

#include <algorithm>

#include "libs/base/error.hpp"

namespace rc {
namespace {

constexpr int kLastInSquare = kSquareSize - 1;

/// One level of one square, or of none.
class Layer {
public:
    Layer(const CollisionMap& map, Tile any) : map_(map), numbers_(map.layer(any.x, any.y, any.level)) {}

    u64 open(int y) const { return ~map_.plane(numbers_[kSolidPlane])[y]; }
    u64 unwalled(int y, CollisionFlags wall) const { return ~map_.plane(numbers_[std::countr_zero(wall)])[y]; }
    bool is_empty() const {
        return std::all_of(numbers_, numbers_ + kPlaneCount,
                           [](u32 number) { return number == CollisionMap::kClearPlane; });
    }

private:
    const CollisionMap& map_;
    const u32* numbers_;
};

/// The tiles of a row that a step in either direction joins to those of the row north of it.
u64 links_north(const Layer& south, int south_y, const Layer& north, int north_y) {
    return south.open(south_y) & north.open(north_y) &
           (south.unwalled(south_y, kWallNorth) | north.unwalled(north_y, kWallSouth));
}

bool links_east(const Layer& west, const Layer& east, int y) {
    return (west.open(y) >> kLastInSquare & east.open(y) &
            (west.unwalled(y, kWallEast) >> kLastInSquare | east.unwalled(y, kWallWest))) != 0;
}

/// As Lands keeps them, but with the number of a piece, which is a land's part of one layer, within that layer.
struct Pieces {
    std::vector<u32> firsts;
    std::vector<u32> runs;
};

u32 run_from(int x, int y, u32 number) {
    return static_cast<u32>(y * kSquareSize + x) * Lands::kMost + number;
}

size_t layer_of(const CollisionMap& map, Tile tile) {
    return (map.slots()[SquareId::of(tile.point()).value] - size_t{1}) * kLevels + static_cast<size_t>(tile.level);
}

/// For an open tile.
u32 number_at(std::span<const u32> firsts, std::span<const u32> runs, size_t layer, Tile tile) {
    const u32 last = run_from(tile.x & kLastInSquare, tile.y & kLastInSquare, Lands::kMost - 1);
    const std::span<const u32> own = runs.subspan(firsts[layer], firsts[layer + 1] - firsts[layer]);
    const auto after = std::upper_bound(own.begin(), own.end(), last);
    return after != own.begin() ? *std::prev(after) % Lands::kMost : 0;
}

/// Each set is named by its lowest member.
class DisjointSets {
public:
    size_t size() const { return parents_.size(); }
    void clear() { parents_.clear(); }
    u32 add() { return parents_.emplace_back(static_cast<u32>(size())); }
    void join(u32 one, u32 other) {
        one = root_of(one);
        other = root_of(other);
        parents_[std::max(one, other)] = std::min(one, other);
    }

    /// Numbers the sets in order from `first`, and gives each member's number. No more can be joined after that.
    std::span<const u32> number_from(u32& first) {
        for (u32 i = 0; i < size(); ++i) parents_[i] = parents_[i] == i ? first++ : parents_[parents_[i]];
        return parents_;
    }

private:
    u32 root_of(u32 member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }

    std::vector<u32> parents_;
};

void add_run(std::vector<u32>& runs, size_t first_of_layer, u32 run) {
    if (runs.size() == first_of_layer || runs.back() % Lands::kMost != run % Lands::kMost) runs.push_back(run);
}

class PieceFinder {
public:
    /// Appends the layer's runs, and gives how many pieces it has.
    u32 add(const Layer& layer, std::vector<u32>& runs) {
        if (layer.is_empty()) {
            runs.push_back(run_from(0, 0, 0));
            return 1;
        }
        stretches_.clear();
        starts_.clear();
        sets_.clear();
        for (int y = 0, below = 0; y < kSquareSize; ++y) {
            const auto first = static_cast<int>(stretches_.size());
            cut_row(layer, y);
            if (y > 0) join_rows(static_cast<u32>(below), static_cast<u32>(first), links_north(layer, y - 1, layer, y));
            below = first;
        }
        u32 count = 0;
        const std::span<const u32> pieces = sets_.number_from(count);
        for (size_t i = 0, first = runs.size(); i < pieces.size(); ++i) add_run(runs, first, starts_[i] + pieces[i]);
        return count;
    }

private:
    void cut_row(const Layer& layer, int y) {
        const u64 open = layer.open(y);
        const u64 links = open & open >> 1 & (layer.unwalled(y, kWallEast) | layer.unwalled(y, kWallWest) >> 1);
        for (u64 starts = open & ~(links << 1); starts != 0; starts &= starts - 1) {
            stretches_.push_back((links + (starts & -starts)) ^ links);
            starts_.push_back(run_from(std::countr_zero(starts), y, 0));
            sets_.add();
        }
    }

    void join_rows(u32 south, u32 north, u64 links) {
        while (links != 0) {
            const u64 tile = links & -links;
            while ((stretches_[south] & tile) == 0) ++south;
            while ((stretches_[north] & tile) == 0) ++north;
            sets_.join(south, north);
            links &= ~(stretches_[south] & stretches_[north]);
        }
    }

    /// For each stretch, a bit for each of its tiles, and the run that it would begin.
    std::vector<u64> stretches_;
    std::vector<u32> starts_;
    DisjointSets sets_;
};

/// Calls `join(one, other)` for enough pairs of tiles to join a layer to those north and east of it.
template <class Join>
void for_each_crossing(const CollisionMap& map, Tile origin, Join&& join) {
    const Layer own(map, origin);
    const Layer north(map, origin.moved(0, kSquareSize));
    const Layer east(map, origin.moved(kSquareSize, 0));
    // A pair adds nothing if a step leads to it from the pair before, on both sides.
    const u64 links = links_north(own, kLastInSquare, north, 0);
    const u64 repeated = links << 1 & own.unwalled(kLastInSquare, kWallWest) & north.unwalled(0, kWallWest);
    for (u64 left = links & ~repeated; left != 0; left &= left - 1)
        join(origin.moved(std::countr_zero(left), kLastInSquare), origin.moved(std::countr_zero(left), kSquareSize));
    bool was_linked = false;
    for (int y = 0; y < kSquareSize; ++y) {
        const bool is_linked = links_east(own, east, y);
        const bool is_repeated =
            was_linked && (own.unwalled(y, kWallSouth) >> kLastInSquare & east.unwalled(y, kWallSouth)) != 0;
        if (is_linked && !is_repeated) join(origin.moved(kLastInSquare, y), origin.moved(kSquareSize, y));
        was_linked = is_linked;
    }
}

}  // namespace

Lands::Lands(const CollisionMap& map) : map_(&map) {
    std::vector<Tile> origins;
    for (const SquareId square : map.squares()) {
        for (int level = 0; level < kLevels; ++level) origins.emplace_back(square.origin(), level);
    }
    Pieces pieces;
    std::vector<u32> first_pieces;
    DisjointSets sets;
    PieceFinder finder;
    for (const Tile origin : origins) {
        pieces.firsts.push_back(static_cast<u32>(pieces.runs.size()));
        first_pieces.push_back(static_cast<u32>(sets.size()));
        for (u32 left = finder.add(Layer(map, origin), pieces.runs); left > 0; --left) sets.add();
    }
    pieces.firsts.push_back(static_cast<u32>(pieces.runs.size()));

    const auto piece_at = [&](Tile tile) {
        const size_t layer = layer_of(map, tile);
        return first_pieces[layer] + number_at(pieces.firsts, pieces.runs, layer, tile);
    };
    for (const Tile origin : origins)
        for_each_crossing(map, origin, [&](Tile one, Tile other) { sets.join(piece_at(one), piece_at(other)); });

    const std::span<const u32> lands = sets.number_from(end_);
    end_ = std::min(end_, kMost);
    for (size_t layer = 0; layer < origins.size(); ++layer) {
        firsts_.push_back(static_cast<u32>(runs_.size()));
        for (u32 i = pieces.firsts[layer]; i < pieces.firsts[layer + 1]; ++i) {
            const u32 piece = pieces.runs[i] % kMost;
            add_run(runs_, firsts_.back(),
                    pieces.runs[i] - piece + std::min(lands[first_pieces[layer] + piece], kMost - 1));
        }
    }
    firsts_.push_back(static_cast<u32>(runs_.size()));
}

Lands::Lands(const CollisionMap& map, ByteSpan stored) : map_(&map), firsts_(map.squares().size() * kLevels + 1) {
    const size_t head = firsts_.size() * sizeof(u32);
    if (stored.size() < head || stored.size() % sizeof(u32) != 0) fail("it is cut short");
    runs_.resize((stored.size() - head) / sizeof(u32));
    std::ranges::copy(stored.first(head), reinterpret_cast<u8*>(firsts_.data()));
    std::ranges::copy(stored.subspan(head), reinterpret_cast<u8*>(runs_.data()));
    if (!std::ranges::is_sorted(firsts_) || firsts_.back() != runs_.size()) fail("it does not fit the squares");
    for (const u32 run : runs_) end_ = std::max(end_, run % kMost + 1);
}

Bytes Lands::stored() const {
    Bytes bytes = copy_of(memory_of(firsts_));
    const ByteSpan runs = memory_of(runs_);
    bytes.insert(bytes.end(), runs.begin(), runs.end());
    return bytes;
}

u32 Lands::at(Tile tile) const {
    return is_open(tile) ? number_at(firsts_, runs_, layer_of(*map_, tile), tile) : 0;
}

}  // namespace rc
