#pragma once

// The tiles around a player, as layers of an observation. Each layer is a square of rows, from the south-west.

#include "sim/world/world.hpp"

namespace rc {

/// Such as "grid.hazard.-1.2". A radius of 0 has none.
std::vector<std::string> grid_names(int radius);

/// Writes all of its features.
void draw_grid(const World& world, Tile middle, int radius, float* out, bool shows_unmarked = true);

}  // namespace rc
