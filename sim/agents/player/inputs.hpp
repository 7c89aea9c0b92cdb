#pragma once

// What becomes of an agent's actions on their way to the game.

#include "sim/agents/player/seat.hpp"

namespace rc {

/// With that chance for each, a click on the floor or on someone lands on a tile next to it, and any other is lost.
void misclick(const World& world, PlayerId id, float chance, Random& random, std::vector<Action>& actions);

/// Puts the actions off by so many ticks, and replaces them with those that are due. None overtakes another.
void hold_back(i32 now, i32 ticks, std::vector<DelayedAction>& delayed, std::vector<Action>& actions);

/// Takes out those that ask for what is so already, which then use none of the tick's ten inputs. Gives how many are
/// left, at the front.
size_t drop_idle_actions(const World& world, PlayerId id, std::span<Action> actions);

}  // namespace rc
