#pragma once

// Breadth-first search on bit planes: each round takes every tile of the wave one step further, many rows at a time.

#include "sim/route/route.hpp"
#include "sim/route/vector_unit.hpp"

namespace rc {

/// A bit for each tile of the search window. Its west and east halves are kept apart, so that a vector holds the same
/// half of several rows. The rows beyond either end are spare.
struct alignas(64) BitWindow {
    static constexpr int kSpareRows = 8;
    static constexpr int kStride = kSearchWindow + 2 * kSpareRows;

    std::array<u64, size_t{2} * kStride> words;

    u64* row(int y) { return words.data() + kSpareRows + y; }
    const u64* row(int y) const { return words.data() + kSpareRows + y; }
    static constexpr bool contains(int x, int y) { return (static_cast<u32>(x) | static_cast<u32>(y)) < kSearchWindow; }
    bool has(int x, int y) const { return (row(y)[x / 64 * std::ptrdiff_t{kStride}] >> x % 64 & 1) != 0; }
    /// Up to 32 tiles of a row, from `x` eastward. Those beyond the window are not set.
    u32 part(int x, int y) const {
        const u64 west = row(y)[0];
        const u64 east = row(y)[kStride];
        if (x <= 0) return static_cast<u32>(west << -x);
        return static_cast<u32>(x < 64 ? west >> x | east << (64 - x) : (x < kSearchWindow ? east >> (x - 64) : 0));
    }
    void set(int x, int y) { row(y)[x / 64 * std::ptrdiff_t{kStride}] |= u64{1} << x % 64; }
    void reset(int x, int y) { row(y)[x / 64 * std::ptrdiff_t{kStride}] &= ~(u64{1} << x % 64); }
};

/// A search's memory, which it writes before it reads. Coordinates are those of the window.
struct Flood {  // NOLINT(*-member-init)
    /// The largest mover whose steps the spare rows can hold.
    static constexpr int kMostSize = BitWindow::kSpareRows;
    /// More steps than this take a maze.
    static constexpr int kMostSteps = 381;

    /// The tiles without each of the eight walls, and last those that are not solid.
    std::array<BitWindow, 9> free;
    /// For each of kSteps, the tiles from which it can be taken.
    std::array<BitWindow, 8> can_leave;
    /// The same for a search that runs the other way: the tiles that the opposite step can enter.
    std::array<BitWindow, 8> can_return;
    BitWindow wave;
    BitWindow seen;
    /// Wave n, but only from the first of its `history_rows` to before the second. It has no tile in the others.
    std::array<BitWindow, kMostSteps + 1> history;
    std::array<std::array<u8, 2>, kMostSteps + 1> history_rows;
    /// A flood ends with the first wave that holds one of these.
    SmallList<Point, 16> targets;
    /// The rows of wave 0.
    int first_row;
    int last_row;
    /// What the window is of. The map is there for as long as the search.
    const LiveMap* map;
    Tile origin;
    int size;
    /// `can_leave` is filled from the first of these rows to before the second. Both are multiples of kSpareRows.
    int first_ready;
    int end_ready;

    void clear();
    /// Adds a tile to wave 0.
    void seed(int x, int y);
    bool is_seeded() const { return first_row <= last_row; }
    bool was_in_wave(int number, int x, int y) const {
        const auto [begin, end] = history_rows[static_cast<size_t>(number)];
        return BitWindow::contains(x, y) && y >= begin && y < end && history[static_cast<size_t>(number)].has(x, y);
    }
};

struct FloodOutcome {
    /// The number of the last wave.
    int steps = 0;
    bool hit = false;
    /// Whether the flood was seen to have died out.
    bool exhausted = false;
};

struct FloodKernels {
    /// Fills `can_leave` for the rows that are to be ready. A flood that leaves them has all others filled.
    void (*prepare)(Flood& flood);
    /// Spreads along steps, for at most `most_steps` waves.
    FloodOutcome (*forward)(Flood& flood, int most_steps);
    /// Spreads against steps, toward the middle of the window.
    FloodOutcome (*backward)(Flood& flood);

    static FloodKernels of(VectorUnit unit);
};

}  // namespace rc
