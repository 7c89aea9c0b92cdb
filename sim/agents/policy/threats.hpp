#pragma once

// What a policy can work out about the attacks that are coming.

#include "sim/agents/perception.hpp"

namespace rc {

/// As a count of ticks: never.
inline constexpr i32 kNeverTicks = 9999;

/// A formula may read hidden variables, so only a plain number counts, and else it is a guess from the levels.
int usual_max_hit(const Content& content, const NpcStats& stats, const NpcAttack& attack);

/// The style with which NPCs can do most to the player, in the first tick in which any can attack.
Style worst_threat(const World& world, PlayerId id, const Perception& perception);

/// The first hit on its way to the player, of that style or with none of any but typeless. Its damage is not to be
/// looked at.
const PendingHit* next_hit_on(const World& world, PlayerId id, std::optional<Style> style);

}  // namespace rc
