#pragma once

// A world from above, drawn without a graphics card.

#include "sim/world/world.hpp"

namespace rc {

/// Fills `side` rows of `side` pixels, each three bytes of red, green and blue, with north at the top. It shows a small
/// arena whole, and else what is around the first player.
void draw_from_above(const World& world, int side, u8* pixels);

}  // namespace rc
