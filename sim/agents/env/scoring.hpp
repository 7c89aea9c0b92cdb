#pragma once

// From a tick's events to the terms of its reward, and to what the player remembers of it.

#include "sim/agents/env/task.hpp"

namespace rc {

/// What there was room for in the player's hitpoints and prayer points before a tick.
Supplies::Gain room_of(const Player& player);

/// What a tick's events come to, beyond its terms.
struct TickSummary {
    bool has_attacked = false;
    bool supplies_changed = false;
    /// Whether NetProgress has anything to count.
    bool foes_changed = false;
};

/// `cues` are those that the memory is of.
TickSummary score_events(const Supplies& supplies, std::span<const TagId> cues, const World& world, PlayerId id,
                         Supplies::Gain room, EpisodeMemory& memory, Terms& terms);

/// The terms that go by how things stand after the tick.
void score_position(const World& world, PlayerId id, const EpisodeMemory& memory, const Situation& situation,
                    bool has_attacked, Terms& terms);

float weighted_sum(const Terms& terms, const Terms& weights);

}  // namespace rc
