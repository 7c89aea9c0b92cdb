#pragma once

#include "formats/assets/library.hpp"
#include "formats/assets/sprite.hpp"
#include "libs/image/image.hpp"

namespace rc {

struct TextStyle {
    int rgb = 0;
    bool shadow = false;
    /// Across: left, centre, right. Down: top, centre, bottom, spread out.
    std::array<i32, 2> alignment{};
    /// 0 for the font's own.
    int line_height = 0;
};

/// Draws text in one of the game's fonts. It follows the tags col, br, lt, gt, str and u, and leaves out the others.
class Lettering {
public:
    /// None, and a gap, if the font or its glyphs are missing.
    static std::optional<Lettering> load(const Library& library, FontId id);

    /// One line, from the left end of its baseline.
    void draw(Image& image, std::string_view text, int x, int baseline, const TextStyle& style) const;
    /// Wraps the text, if the box has room for two lines.
    void draw_in_box(Image& image, std::string_view text, Point at, Point size, const TextStyle& style) const;

private:
    struct Letter {
        u8 code = 0;
        int rgb = 0;
        /// The colours of a line through it and under it, or -1.
        std::array<int, 2> rules{-1, -1};
    };
    using Line = std::vector<Letter>;

    Lettering(const Font& font, const Sprite& glyphs);
    static std::vector<Line> parse(std::string_view text, int rgb);
    std::vector<Line> wrapped(const std::vector<Line>& lines, int most_width) const;
    int width_of(std::span<const Letter> letters) const;
    void draw_line(Image& image, const Line& line, int x, int baseline, bool shadow) const;
    void draw_glyph(Image& image, u8 code, int x, int top, int rgb) const;

    const Font* font_;
    const Sprite* glyphs_;
    int ascent_ = 0;
    /// How far the glyphs reach from the baseline.
    int above_ = 0;
    int below_ = 0;
};

}  // namespace rc
