#pragma once

#include "formats/assets/ids.hpp"
#include "formats/assets/kind.hpp"

namespace rc {

/// A sprite as a surface.
struct Texture {
    static constexpr Kind kKind = Kind::texture;

    /// From build 233 on there is exactly one, and the next three lists are gone. No real texture has more.
    std::vector<SpriteId> sprites;
    /// Two values for each sprite after the first.
    std::vector<i32> blend_modes;
    std::vector<i32> blend_values;
    /// One for each sprite, or none. With 3 in the top byte, the rest is a colour that tints its grey pixels.
    std::vector<i32> tints;
    /// As a model's face colour.
    i32 average_colour = 0;
    bool opaque = true;
    /// 0 still, 1 and 3 along v, 2 and 4 along u.
    i32 direction = 0;
    i32 speed = 0;

    RC_FIELDS(Texture, sprites, blend_modes, blend_values, tints, average_colour, opaque, direction, speed);
};

/// A still texture, with the average colour and the holes of the sprite's first frame.
Texture texture_showing(SpriteId id, const Sprite& sprite);

void transfer(Io& io, Texture& texture);
void adapt(Texture& texture, Build target, std::vector<std::string_view>& dropped);

}  // namespace rc
