#pragma once

// Sprites and textures as images.

#include "formats/assets/colour.hpp"
#include "formats/assets/library.hpp"
#include "formats/assets/sprite.hpp"
#include "libs/image/image.hpp"

namespace rc {

/// A frame at its own size.
Image frame_image(const Sprite& sprite, size_t frame);
/// A frame in its place on the sprite's canvas. Fails if that is too large.
Image canvas_image(const Sprite& sprite, size_t frame);
/// Whether `canvas_image` takes the sprite. If not, that is a gap.
bool canvas_fits(const Library& library, SpriteId id, const Sprite& sprite);
/// The canvas image of a library's sprite. None if the sprite is a gap, or lacks the frame.
std::optional<Image> sprite_image(const Library& library, SpriteId id, size_t frame = 0);

/// With its tint and the brightness applied. Holes are transparent. None, and a gap, if a part of it is missing
/// or too large.
std::optional<Image> texture_image(const Library& library, const Palette& palette, TextureId id);

/// The sprite whose frames are the small pictures of trees, rocks and the like on maps.
SpriteId map_scene_sprite(const Library& library);

}  // namespace rc
