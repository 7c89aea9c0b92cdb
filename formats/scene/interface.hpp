#pragma once

#include "formats/scene/game_state.hpp"
#include "formats/scene/materials.hpp"

namespace rc {

/// An interface as it opens, with no pointer over it, on a transparent background. ClientScript 2 is not run.
Image draw_interface(const Materials& materials, i32 id, Point size, const GameState& state);

}  // namespace rc
