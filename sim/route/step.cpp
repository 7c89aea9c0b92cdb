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

bool probe(const LiveMap& map, Tile from, Point step, int size) {
    return probe_step(step.x, step.y, size, [&](int x, int y, CollisionFlags flags) {
        return !map.has_any(from.x + x, from.y + y, from.level, flags);
    });
}

}  // namespace

Steps work_out_steps(LiveMap map, Tile from, int size, Steps wanted) {
    if (map.is_patched() && !map.is_patched_in(from.moved(-1, -1).point(), from.moved(size, size).point(), from.level))
        return open_steps(map.fixed(), from, size, wanted);
    std::atomic<u8>* note = step_note(map, from, size);
    if (note == nullptr) {
        Steps steps = 0;
        for (; wanted != 0; wanted &= wanted - 1) {
            const int direction = std::countr_zero(wanted);
            if (probe(map, from, kSteps[static_cast<size_t>(direction)], size)) steps |= 1u << direction;
        }
        return steps;
    }
    const Steps steps = probe_all(map.fixed(), from, size, std::make_index_sequence<kSteps.size()>());
    note->store(static_cast<u8>(steps ^ kUnnotedSteps), std::memory_order_relaxed);
    return steps;
}

}  // namespace rc
