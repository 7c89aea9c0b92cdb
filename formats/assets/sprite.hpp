#pragma once

#include "formats/assets/kind.hpp"
#include "formats/assets/wire.hpp"

namespace rc {

/// One or more pictures that share a canvas size and a palette.
struct Sprite {
    static constexpr Kind kKind = Kind::sprite;

    struct Picture {
        /// Its place on the canvas.
        i32 x = 0;
        i32 y = 0;
        i32 width = 0;
        i32 height = 0;
        bool stored_by_column = false;
        /// Row by row. 0 is transparent, and n is entry n - 1 of the palette.
        Blob indexes;
        std::optional<Blob> alphas;

        RC_FIELDS(Picture, x, y, width, height, stored_by_column, indexes, alphas);
    };

    i32 width = 0;
    i32 height = 0;
    std::vector<i32> palette;
    std::vector<Picture> frames;

    /// A frame's pixel as 0xAARRGGBB. The game keeps 0 for "transparent", so pure black is given as 0x000001.
    u32 pixel(const Picture& frame, size_t at) const;

    RC_FIELDS(Sprite, width, height, palette, frames);
};

/// The spacing of a font. Its glyphs are the frames of the sprite with the same id, in CP1252 order.
struct Font {
    static constexpr Kind kKind = Kind::font;

    /// A glyph's outline for kerning: for each of its rows, the change of the gap on either side.
    struct Outline {
        i32 top = 0;
        std::vector<i8> left;
        std::vector<i8> right;

        RC_FIELDS(Outline, top, left, right);
    };

    std::array<u8, 256> advances{};
    /// A font has either this or `outlines`.
    i32 ascent = 0;
    std::vector<Outline> outlines;

    /// In revision 317, each glyph is drawn this far to the right, whatever its place on the canvas.
    Bytes bearings;

    RC_FIELDS(Font, advances, ascent, outlines, bearings);
};

constexpr size_t most_sprite_colours(Build build) {
    return build.era() == Era::old_school ? 255 : 254;
}

/// A byte for each of a frame's pixels, in the frame's order.
void transfer_plane(Io& io, const Sprite::Picture& frame, Blob& values);
void transfer(Io& io, Sprite& sprite);
void transfer(Io& io, Font& font);
void summarise(JsonWriter& out, const Sprite& sprite);

}  // namespace rc
