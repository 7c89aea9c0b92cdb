#pragma once

#include "sim/script/interpreter.hpp"

namespace rc {

/// Carries out or refuses each submitted action, in order. Of the walks and runs, the last is left in the player's
/// list, since only that one needs a route.
bool take_player_input(Game& game);

/// Finds that route. A goal with neither a route nor a near alternative is refused.
void find_player_routes(Game& game);

}  // namespace rc
