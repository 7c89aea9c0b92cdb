#pragma once

#include "formats/pack/collision_map.hpp"
#include "formats/scene/map_view.hpp"
#include "libs/image/image.hpp"

namespace rc::exports {

/// Solid tiles are shaded. Walls are red if they stop projectiles too, and yellow if not.
void draw_collision(const CollisionMap& map, std::span<const SquareId> squares, int level, const MapView& view,
                    Image& image);

/// A line through a player's tiles on one level, from a green dot to a magenta one.
void draw_path(std::span<const Tile> path, int level, const MapView& view, Image& image);

}  // namespace rc::exports
