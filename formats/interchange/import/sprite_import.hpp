#pragma once

#include "formats/assets/name_table.hpp"
#include "formats/assets/sprite.hpp"
#include "libs/image/image.hpp"

namespace rc {

/// Each picture is a frame on the whole canvas. With more colours than a palette holds, each becomes the nearest of a
/// palette that is made for them. A pixel is opaque or clear, unless it is black and the build has alphas.
Sprite sprite_from(std::span<const Image> frames, Build build, const Notes& notes);

/// The same for a texture's picture as it is to look at the usual brightness. It is 64 or 128 pixels square.
Sprite texture_sprite_from(Image picture, Build build, const Notes& notes);

}  // namespace rc
