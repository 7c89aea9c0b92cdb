#pragma once

#include <memory>

#include "sim/systems/travel/hops.hpp"

namespace rc {

/// Plans journeys across the whole map, by steps, doors and the transports that the player can take. It allocates only
/// when it is made, and touches only as much of that as a search needs. A thread needs its own.
class JourneyPlanner {
public:
    JourneyPlanner();
    JourneyPlanner(JourneyPlanner&& other) noexcept;
    JourneyPlanner& operator=(JourneyPlanner&& other) noexcept;
    ~JourneyPlanner();

    /// The quickest way for a running player, to the tile or, if that is solid, to one beside it. False if there is
    /// none.
    bool plan(Game& game, PlayerId id, Tile to, Ways ways);
    /// Of the last plan. Each walk is short enough for the route finder.
    std::span<const Leg> legs() const { return legs_; }
    int steps() const { return steps_; }

private:
    struct Memory;
    class Search;

    std::unique_ptr<Memory> memory_;
    std::vector<Leg> legs_;
    int steps_ = 0;
};

}  // namespace rc
