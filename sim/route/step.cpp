#include "sim/route/step.hpp"

namespace rc {
namespace {

/// With the direction known at compile time, so are the planes to look at.
template <size_t... Direction>
[[gnu::flatten]] Steps probe_all(const CollisionMap& map, Tile from, int size,
                                 std::index_sequence<Direction...> /*directions*/) {
    const auto is_free = [&](int x, int y, CollisionFlags flags) {
        return !map.has_any(from.x + x, from.y + y, from.level, flags);
    };
    return ((Steps{probe_step(kSteps[Direction].x, kSteps[Direction].y, size, is_free)} << Direction) | ...);
}

/// Those of the steps whose tiles are all free.
template <class IsFree>
Steps keep_free(Steps steps, int size, IsFree&& is_free) {
    for (Steps left = steps; left != 0; left &= left - 1) {
        const Point step = kSteps[static_cast<size_t>(std::countr_zero(left))];
        if (!probe_step(step.x, step.y, size, is_free)) steps ^= left & -left;
    }
    return steps;
}

Steps probe_each(const LiveMap& map, Tile from, int size, Steps wanted) {
    return keep_free(wanted, size, [&](int x, int y, CollisionFlags flags) {
        return !map.has_any(from.x + x, from.y + y, from.level, flags);
    });
}

/// A patch that only sets flags can only take steps away from those that the pack leaves.
Steps steps_among_patches(const LiveMap& map, Tile from, int size, Steps wanted) {
    const Point south_west = from.moved(-1, -1).point();
    const Point north_east = from.moved(size, size).point();
    if (map.has_more_patches() && map.is_patched_in(south_west, north_east, from.level))
        return probe_each(map, from, size, wanted);
    Steps steps = open_steps(map.fixed(), from, size, wanted) & wanted;
    for (const CollisionPatch& patch : map.patches()) {
        if (!patch.overlaps(south_west, north_east, from.level)) continue;
        if (patch.clears != 0) return probe_each(map, from, size, wanted);
        steps = keep_free(steps, size, [&](int x, int y, CollisionFlags flags) {
            return !patch.covers(from.x + x, from.y + y) || (patch.sets & flags) == 0;
        });
    }
    return steps;
}

/// The lowest bit of each byte is one of the eight bits.
constexpr u64 byte_for_each_bit(u64 bits) {
    return ((bits & 0x7F) * 0x0002'0408'1020'4081 & 0x0101'0101'0101'0101) | bits >> 7 << 56;
}

}  // namespace

void note_steps(const CollisionMap& map, Tile anywhere) {
    const Tile origin(SquareId::of(anywhere.point()).origin(), anywhere.level);
    std::atomic<u8>* notes = step_note(map, origin, 1);
    for (int y = 0; y < kSquareSize; ++y) {
        // Each word has the notes of eight tiles.
        std::array<u64, kSquareSize / 8> words{};
        for (size_t direction = 0; direction < kSteps.size(); ++direction) {
            u64 open = ~u64{0};
            probe_step(kSteps[direction].x, kSteps[direction].y, 1, [&](int dx, int dy, CollisionFlags flags) {
                open &= ~map.row(origin.x + dx, origin.y + y + dy, origin.level, flags);
                return true;
            });
            for (size_t i = 0; i < words.size(); ++i) words[i] |= byte_for_each_bit(open >> 8 * i & 0xFF) << direction;
        }
        for (size_t x = 0; x < kSquareSize; ++x)
            (notes++)->store(static_cast<u8>(words[x / 8] >> x % 8 * 8 ^ kUnnotedSteps), std::memory_order_relaxed);
    }
}

Steps work_out_steps(LiveMap map, Tile from, int size, Steps wanted) {
    if (map.is_patched()) return steps_among_patches(map, from, size, wanted);
    std::atomic<u8>* note = step_note(map, from, size);
    if (note == nullptr) return probe_each(map, from, size, wanted);
    const Steps steps = probe_all(map.fixed(), from, size, std::make_index_sequence<kSteps.size()>());
    note->store(static_cast<u8>(steps ^ kUnnotedSteps), std::memory_order_relaxed);
    return steps;
}

}  // namespace rc
