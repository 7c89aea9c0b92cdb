#pragma once

// Sprites and textures as images.

#include "formats/assets/library.hpp"
#include "formats/assets/sprite.hpp"
#include "formats/scene/colour.hpp"
#include "libs/image/image.hpp"

namespace rc {

/// A frame at its own size.
Image frame_image(const Sprite& sprite, size_t frame);
/// A frame in its place on the sprite's canvas.
Image canvas_image(const Sprite& sprite, size_t frame);

/// With its tint and the brightness applied. Holes are transparent. None, and a gap, if a part of it is missing.
std::optional<Image> texture_image(const Library& library, const Palette& palette, TextureId id);

/// The sprite whose frames are the small pictures of trees, rocks and the like on maps.
SpriteId map_scene_sprite(const Library& library);

}  // namespace rc
