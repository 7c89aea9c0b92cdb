#pragma once

// Single steps. A mover is a square of tiles, and is where its south-west tile is.

#include "sim/route/live_map.hpp"

namespace rc {

/// The eight steps, in the order in which the game's search tries them.
inline constexpr std::array<Point, 8> kSteps = {{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};

constexpr int sign_of(int value) {
    return static_cast<int>(value > 0) - static_cast<int>(value < 0);
}

/// The bits from `first` to before `end`, as far as a word has them.
constexpr u64 bits_between(int first, int end) {
    return first < end && end > 0 && first < 64 ? ~u64{0} >> (64 - std::min(end, 64)) & ~u64{0} << std::max(first, 0)
                                                : 0;
}

/// What keeps a step of dx, dy out of a tile.
constexpr CollisionFlags entry_blockers(int dx, int dy) {
    return kSolid | wall_toward(-dx, -dy) | wall_toward(-dx, 0) | wall_toward(0, -dy);
}

/// The rule for a step, stated once for single steps and for whole bit planes. It calls `is_free(x, y, flags)` for each
/// tile, relative to the mover, that must have none of some flags, and gives whether all calls held.
template <class IsFree>
constexpr bool probe_step(int dx, int dy, int size, IsFree&& is_free) {
    const int front_x = dx < 0 ? -1 : size;
    const int front_y = dy < 0 ? -1 : size;
    if (dx != 0 && dy != 0) {
        if (!is_free(front_x, front_y, entry_blockers(dx, dy))) return false;
        if (size == 1) return is_free(dx, 0, entry_blockers(dx, 0)) && is_free(0, dy, entry_blockers(0, dy));
        for (int i = 1; i < size; ++i) {
            if (!is_free(front_x, front_y - dy * i, entry_blockers(dx, -1) | entry_blockers(dx, 1)) ||
                !is_free(front_x - dx * i, front_y, entry_blockers(-1, dy) | entry_blockers(1, dy))) {
                return false;
            }
        }
        return true;
    }
    // Along the leading edge, the walls between its tiles count too.
    for (int i = 0; i < size; ++i) {
        const auto sideways = [&](int way) { return dx != 0 ? entry_blockers(dx, way) : entry_blockers(way, dy); };
        const CollisionFlags flags = sideways(i > 0 ? 1 : 0) | sideways(i + 1 < size ? -1 : 0);
        if (!(dx != 0 ? is_free(front_x, i, flags) : is_free(i, front_y, flags))) return false;
    }
    return true;
}

/// A bit for each of kSteps.
using Steps = u32;
inline constexpr Steps kAllSteps = 0xFF;

/// Row by row from the south-west.
inline constexpr std::array<u8, 9> kStepBitsByWay = {0x10, 0x04, 0x20, 0x01, 0, 0x02, 0x40, 0x08, 0x80};

/// The bit of a step, or none for staying in place.
constexpr Steps bit_of_step(int dx, int dy) {
    return kStepBitsByWay[static_cast<size_t>(dy * 3 + dx + 4)];
}

/// A tile's open steps are noted with these flipped. So a note of 0 means a set that hardly ever comes up, and is taken
/// as no note.
inline constexpr Steps kUnnotedSteps = 0x80;

/// The first two pages of notes are for sight, and each of the rest is for a size.
constexpr bool are_steps_noted(int size) {
    return static_cast<u32>(size - 1) < CollisionMap::kNotePages - 2;
}

/// Among the notes of the tile's square and level.
constexpr size_t place_of_step_note(Tile from, int size) {
    return static_cast<size_t>(size + 1) * CollisionMap::kNotesInPage +
           static_cast<u32>((from.y & 63) * kSquareSize + (from.x & 63));
}

/// It is 0 if there is none yet.
inline Steps step_note(const CollisionMap& map, Tile from, int size) {
    if (!are_steps_noted(size)) return 0;
    return map.notes_to_read(from)[place_of_step_note(from, size)].load(std::memory_order_relaxed);
}

/// The slow part of `open_steps`.
[[gnu::noinline]] Steps work_out_steps(const LiveMap& map, Tile from, int size, Steps wanted);

/// The steps that a mover can take. Those that are not `wanted` may be missing.
inline Steps open_steps(const LiveMap& map, Tile from, int size, Steps wanted = kAllSteps) {
    const Steps noted = map.may_be_patched_around(from, size) ? 0 : step_note(map.fixed(), from, size);
    if (noted != 0) [[likely]]
        return noted ^ kUnnotedSteps;
    return work_out_steps(map, from, size, wanted);
}

/// `open_steps` for a mover of one tile, on a tile and the eight around it. Mostly one look finds the notes of them
/// all.
class StepsAround {
public:
    StepsAround(const LiveMap& map, Tile middle) : map_(map), middle_(middle) {
        const auto is_inner = [](int place) { return ((place + 1) & 63) >= 2; };
        if (is_inner(middle.x) && is_inner(middle.y) && !map.may_be_patched_around(middle.moved(-1, -1), 3))
            note_ = map.fixed().notes_to_read(middle) + place_of_step_note(middle, 1);
    }

    Steps from(Point offset) const {
        const Steps noted =
            note_ != nullptr ? note_[offset.y * kSquareSize + offset.x].load(std::memory_order_relaxed) : 0;
        return noted != 0 ? noted ^ kUnnotedSteps : open_steps(map_, middle_.moved(offset.x, offset.y), 1);
    }

private:
    const LiveMap& map_;
    Tile middle_;
    const std::atomic<u8>* note_ = nullptr;
};

/// `dx` and `dy` are -1, 0 or 1. Staying in place is no step.
inline bool can_step(const LiveMap& map, Tile from, int dx, int dy, int size) {
    return (open_steps(map, from, size, bit_of_step(dx, dy)) & bit_of_step(dx, dy)) != 0;
}

/// The dumb step among the open ones. Ways to the target count row by row from the south-west.
constexpr Point dumb_step(int way, Steps open) {
    for (const Point step : {Point(way % 3 - 1, way / 3 - 1), Point(way % 3 - 1, 0), Point(0, way / 3 - 1)}) {
        if ((open & bit_of_step(step.x, step.y)) != 0) return step;
    }
    return {0, 0};
}

/// A table of those takes the place of branches that nothing could predict.
inline constexpr auto kDumbSteps = [] {
    std::array<std::array<Point, kAllSteps + 1>, 9> chosen{};
    for (int way = 0; way < 9; ++way) {
        for (Steps open = 0; open <= kAllSteps; ++open) chosen[static_cast<size_t>(way)][open] = dumb_step(way, open);
    }
    return chosen;
}();

/// For each way, its step and the two halves of that.
inline constexpr auto kStepsOnWay = [] {
    std::array<u8, 9> steps{};
    for (int way = 0; way < 9; ++way) {
        const Point step(way % 3 - 1, way / 3 - 1);
        steps[static_cast<size_t>(way)] =
            static_cast<u8>(bit_of_step(step.x, step.y) | bit_of_step(step.x, 0) | bit_of_step(0, step.y));
    }
    return steps;
}();

/// The "dumb" step of NPCs: diagonally toward the target, else along x, else along y. It is 0, 0 if none is open.
inline Point step_toward(const LiveMap& map, Tile from, Point to, int size) {
    const int dx = static_cast<int>(to.x > from.x) - static_cast<int>(to.x < from.x);
    const int dy = static_cast<int>(to.y > from.y) - static_cast<int>(to.y < from.y);
    const int way = dy * 3 + dx + 4;
    const Steps open = open_steps(map, from, size, kStepsOnWay[static_cast<size_t>(way)]);
    return kDumbSteps[static_cast<size_t>(way)][open];
}

}  // namespace rc
