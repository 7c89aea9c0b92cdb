#pragma once

#include "sim/route/live_map.hpp"
#include "sim/route/vector_unit.hpp"
#include "sim/world/movers.hpp"

namespace rc {

/// The steps that scenery leaves to some NPCs. It is left unset until it is filled.
struct DumbSteps {
    static constexpr size_t kMost = 256;

    /// Of those that have a step to take, in order.
    std::array<u32, kMost> slots;
    /// What `step_toward` gives, as a PackedStep::sum.
    std::array<u32, kMost> steps;
    size_t count;
    /// Of those that are not at their destination, but have none.
    std::array<u32, kMost> stuck;
    size_t stuck_count;

    /// For up to kMost slots. All units give the same.
    void choose(const LiveMap& map, const NpcState* npcs, std::span<const u16> among,
                VectorUnit unit = best_vector_unit());
};

}  // namespace rc
