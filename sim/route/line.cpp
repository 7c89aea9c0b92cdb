#include "sim/route/line.hpp"

#include <algorithm>
#include <cstdlib>

#include "sim/route/step.hpp"

namespace rc {
namespace {

/// A line takes one step along its major axis after another, and after some of them one along the other.
struct Line {
    static constexpr int kTile = 1 << 16;

    Point major;
    Point minor;
    int length = 0;
    /// Of a tile along the minor axis: how much each major step adds, and how much there is.
    int slope = 0;
    int across = kTile / 2;

    /// The two have to differ.
    Line(Point start, Point end) {
        const int dx = end.x - start.x;
        const int dy = end.y - start.y;
        const bool is_flat = std::abs(dx) > std::abs(dy);
        major = is_flat ? Point(sign_of(dx), 0) : Point(0, sign_of(dy));
        minor = is_flat ? Point(0, sign_of(dy)) : Point(sign_of(dx), 0);
        length = std::max(std::abs(dx), std::abs(dy));
        slope = std::min(std::abs(dx), std::abs(dy)) * kTile / length;
    }

    /// How many minor steps belong to so many major ones from the start.
    int turns_within(int steps) const { return (kTile / 2 + steps * slope) >> 16; }

    /// After a major step: 1 if a minor one follows, and else 0.
    int turns() {
        across = (across & (kTile - 1)) + slope;
        return across >> 16;
    }
};

/// Calls `can_enter(tile, step)` for each tile after the first, every one a straight step from the one before.
template <class CanEnter>
bool trace(Point start, Point end, CanEnter&& can_enter) {
    if (start == end) return true;
    Line line(start, end);
    const auto advance = [&](Point step) {
        start = {start.x + step.x, start.y + step.y};
        return can_enter(start, step);
    };
    for (int i = 0; i < line.length; ++i) {
        if (!advance(line.major) || (line.turns() != 0 && !advance(line.minor))) return false;
    }
    return true;
}

CollisionFlags wall_against_sight(Point step) {
    return for_projectiles(wall_toward(-step.x, -step.y));
}

bool is_clear_by_flags(const LiveMap& map, int level, Point start, Point end) {
    if (map.has_any(start.x, start.y, level, kLocFills)) return false;
    return trace(start, end, [&](Point tile, Point step) {
        // What is aimed at may itself be a loc.
        return !map.has_any(tile.x, tile.y, level,
                            wall_against_sight(step) | (tile == end ? 0 : for_projectiles(kLocFills)));
    });
}

/// Whether the flags that a patch sets let sight through. It follows only the part of the line that is level with it.
bool passes_patch(const CollisionPatch& patch, Point start, Point end) {
    if (patch.covers(start.x, start.y) && (patch.sets & kLocFills) != 0) return false;
    if ((patch.sets & for_projectiles(0xFF | kLocFills)) == 0) return true;
    const Line line(start, end);
    const auto steps_to = [&](int x, int y) { return (x - start.x) * line.major.x + (y - start.y) * line.major.y; };
    const int one = steps_to(patch.at.x, patch.at.y);
    const int other = steps_to(patch.at.x + patch.width - 1, patch.at.y + patch.height - 1);
    const auto stops = [&](int along, int across, Point step) {
        const Point tile(start.x + line.major.x * along + line.minor.x * across,
                         start.y + line.major.y * along + line.minor.y * across);
        return patch.covers(tile.x, tile.y) &&
               (patch.sets & (wall_against_sight(step) | (tile == end ? 0 : for_projectiles(kLocFills)))) != 0;
    };
    for (int along = std::max(std::min(one, other), 1); along <= std::min(std::max(one, other), line.length); ++along) {
        const int before = line.turns_within(along - 1);
        if (stops(along, before, line.major) ||
            (line.turns_within(along) > before && stops(along, before + 1, line.minor)))
            return false;
    }
    return true;
}

/// A tile's note. The low four bits are the straight steps by which sight cannot enter it.
enum SightNote : u32 { kFilledAgainstSight = 0x10, kFilled = 0x20 };

bool is_clear_by_notes(const std::atomic<u8>* notes, Point start, Point end) {
    const std::atomic<u8>* note = notes + (start.y & 63) * std::ptrdiff_t{kSquareSize} + (start.x & 63);
    if ((note->load(std::memory_order_relaxed) & kFilled) != 0) return false;
    Line line(start, end);
    const std::ptrdiff_t major = line.major.y * kSquareSize + line.major.x;
    const std::ptrdiff_t minor = line.minor.y * kSquareSize + line.minor.x;
    for (int left = line.length; left > 0; --left) {
        const int turns = line.turns();
        const u32 first = (note += major)->load(std::memory_order_relaxed);
        const u32 second = (note += minor * turns)->load(std::memory_order_relaxed);
        if ((first | second) == 0) [[likely]]
            continue;
        // What fills the last tile does not count.
        const u32 on_first = bit_of_step(line.major.x, line.major.y) | (turns != 0 ? u32{kFilledAgainstSight} : 0);
        const u32 on_second =
            (turns != 0 ? bit_of_step(line.minor.x, line.minor.y) : 0) | (left > 1 ? u32{kFilledAgainstSight} : 0);
        if (((first & on_first) | (second & on_second)) != 0) return false;
    }
    return true;
}

}  // namespace

void Sight::take_notes(const CollisionMap& map, Tile anywhere, std::atomic<u8>* notes) {
    std::atomic<u8>* sums = notes + CollisionMap::kNotesInPage;
    const Point origin = SquareId::of(anywhere.point()).origin();
    std::array<u8, kSquareSize> below{};
    for (int y = 0; y < kSquareSize; ++y) {
        u8 sum = 0;
        for (int x = 0; x < kSquareSize; ++x) {
            const auto has = [&](CollisionFlags flags) {
                return map.has_any(origin.x + x, origin.y + y, anywhere.level, flags);
            };
            u32 note = has(kLocFills) ? u32{kFilled} : 0;
            if (has(for_projectiles(kLocFills))) note |= kFilledAgainstSight;
            for (size_t i = 0; i < 4; ++i) note |= has(wall_against_sight(kSteps[i])) ? 1u << i : 0;
            notes[y * kSquareSize + x].store(static_cast<u8>(note), std::memory_order_relaxed);
            if (x + y > 0) sums[y * kSquareSize + x].store(sum, std::memory_order_relaxed);
            sum += below[static_cast<size_t>(x)];
            below[static_cast<size_t>(x)] += note != 0 ? 1 : 0;
        }
    }
    sums->store(1, std::memory_order_release);
}

bool Sight::reaches_among_patches(Point to) const {
    if (from_.point() == to) return true;
    const Point south_west(std::min(from_.x, to.x), std::min(from_.y, to.y));
    const Point north_east(std::max(from_.x, to.x), std::max(from_.y, to.y));
    if (map_.has_more_patches() && map_.is_patched_in(south_west, north_east, from_.level))
        return is_clear_by_flags(map_, from_.level, from_.point(), to);
    for (const CollisionPatch& patch : map_.patches()) {
        if (!patch.overlaps(south_west, north_east, from_.level)) continue;
        if (patch.clears != 0) return is_clear_by_flags(map_, from_.level, from_.point(), to);
        if (!passes_patch(patch, from_.point(), to)) return false;
    }
    return reaches_without_patches(Offset::between(from_.point(), to));
}

bool Sight::follow(Offset offset, std::atomic<u32>* word, u32 known) const {
    const Point to = end_of(offset);
    if (from_.point() == to) return true;
    const bool is_noted = notes_ != nullptr && ((from_.x ^ to.x) | (from_.y ^ to.y)) >> 6 == 0;
    const bool is_clear =
        is_noted ? is_clear_by_notes(notes_, from_.point(), to) : follow_across_squares(map_.fixed(), from_, to);
    if (word != nullptr) word->store(known | u32{is_clear}, std::memory_order_relaxed);
    return is_clear;
}

bool Sight::follow_across_squares(const CollisionMap& map, Tile from, Point to) {
    Point last = from.point();
    const std::atomic<u8>* notes = Sight(map, from).notes_;
    const auto note_of = [&](Point tile) -> u32 {
        if (((tile.x ^ last.x) | (tile.y ^ last.y)) >> 6 != 0) notes = Sight(map, {last = tile, from.level}).notes_;
        return notes != nullptr ? notes[(tile.y & 63) * kSquareSize + (tile.x & 63)].load(std::memory_order_relaxed)
                                : 0xFF;
    };
    return (note_of(from.point()) & kFilled) == 0 && trace(from.point(), to, [&](Point tile, Point step) {
               const u32 note = note_of(tile);
               return note == 0 ||
                      (note & (bit_of_step(step.x, step.y) | (tile == to ? 0 : u32{kFilledAgainstSight}))) == 0;
           });
}

bool has_line_of_walk(const LiveMap& map, int level, Area from, Area to) {
    return trace(nearest_tile(from, to.at), nearest_tile(to, from.at), [&](Point tile, Point step) {
        return !map.has_any(tile.x, tile.y, level, entry_blockers(step.x, step.y));
    });
}

}  // namespace rc
