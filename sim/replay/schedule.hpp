#pragma once

#include "sim/replay/action_file.hpp"
#include "sim/tick/tick.hpp"

namespace rc {

/// A fight from a safe spot, or against what cannot be hurt, would never end.
inline constexpr i64 kMostTicksForAnAction = 10'000;

/// Whether the player has an action under way, or waiting.
inline bool is_at_it(const Player& player) {
    return player.travelling || player.has_intent() || !player.actions.empty();
}

/// Gives the relative lines of a file that is set up their ticks, by playing it through on a world that is about to
/// run its first tick.
void schedule(ActionFile& file, World world, TickScratch& scratch);

}  // namespace rc
