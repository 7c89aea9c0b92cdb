#include "formats/scene/lettering.hpp"

#include <algorithm>
#include <charconv>

#include "libs/text/cp1252.hpp"

namespace rc {
namespace {

constexpr u8 kNoBreakSpace = 0xA0;

/// The colour in a tag such as "col=ff0000".
int colour_in(std::string_view tag, int fallback) {
    const size_t equals = tag.find('=');
    if (equals != std::string_view::npos)
        std::from_chars(tag.data() + equals + 1, tag.data() + tag.size(), fallback, 16);
    return fallback;
}

}  // namespace

Lettering::Lettering(const Font& font, const Sprite& glyphs) : font_(&font), glyphs_(&glyphs), ascent_(font.ascent) {
    if (font.outlines.size() > ' ') ascent_ = font.outlines[' '].top + static_cast<int>(font.outlines[' '].left.size());
    for (const Sprite::Picture& glyph : glyphs.frames) {
        if (glyph.height != 0) above_ = std::max(above_, ascent_ - glyph.y);
        below_ = std::max(below_, glyph.y + glyph.height - ascent_);
    }
}

std::optional<Lettering> Lettering::load(const Library& library, FontId id) {
    const Font* font = library.find(id);
    const Sprite* glyphs = library.find(SpriteId(id.value));
    if (font == nullptr || glyphs == nullptr) return std::nullopt;
    return Lettering(*font, *glyphs);
}

std::vector<Lettering::Line> Lettering::parse(std::string_view text, int rgb) {
    const Bytes bytes = to_cp1252(text);
    const std::string_view codes = text_of(bytes);
    std::vector<Line> lines(1);
    Letter pen{.rgb = rgb};
    const auto add = [&](u8 code) { lines.back().emplace_back(pen).code = code; };
    const std::string_view tagged = codes.substr(0, codes.rfind('>') + 1);
    for (size_t at = 0; at < codes.size(); ++at) {
        const size_t end = codes[at] == '<' ? tagged.find('>', at) : std::string_view::npos;
        if (end == std::string_view::npos) {
            add(bytes[at]);
            continue;
        }
        const std::string_view tag = codes.substr(at + 1, end - at - 1);
        const std::string_view name = tag.substr(0, tag.find('='));
        at = end;
        if (name == "br") lines.emplace_back();
        if (name == "lt" || name == "gt") add(name == "lt" ? '<' : '>');
        if (name == "col" || name == "/col") pen.rgb = colour_in(tag, rgb);
        if (name == "str" || name == "/str") pen.rules[0] = colour_in(tag, name == "str" ? 0x800000 : -1);
        if (name == "u" || name == "/u") pen.rules[1] = colour_in(tag, name == "u" ? 0 : -1);
    }
    return lines;
}

int Lettering::width_of(std::span<const Letter> letters) const {
    int width = 0;
    for (const Letter& letter : letters) width += font_->advances[letter.code == kNoBreakSpace ? ' ' : letter.code];
    return width;
}

std::vector<Lettering::Line> Lettering::wrapped(const std::vector<Line>& lines, int most_width) const {
    std::vector<Line> result;
    for (const Line& line : lines) {
        result.emplace_back();
        size_t breakable = 0;
        int width = 0;
        for (const Letter& letter : line) {
            Line& last = result.back();
            last.push_back(letter);
            width += width_of({&letter, 1});
            if (letter.code == ' ') breakable = last.size();
            if (breakable > 0 && width > most_width) {
                Line rest(last.begin() + static_cast<std::ptrdiff_t>(breakable), last.end());
                last.resize(last[breakable - 1].code == ' ' ? breakable - 1 : breakable);
                width = width_of(rest);
                result.push_back(std::move(rest));
                breakable = 0;
            }
            if (letter.code == '-') breakable = result.back().size();
        }
    }
    return result;
}

void Lettering::draw_glyph(Image& image, u8 code, int x, int top, int rgb) const {
    if (code >= glyphs_->frames.size() || code == ' ' || code == kNoBreakSpace) return;
    const Sprite::Picture& glyph = glyphs_->frames[code];
    const i64 left = i64{x} + (code < font_->bearings.size() ? font_->bearings[code] : glyph.x);
    const i64 upper = i64{top} + glyph.y;
    for (i64 row = std::max<i64>(upper, 0); row < std::min<i64>(upper + glyph.height, image.height()); ++row) {
        for (i64 column = std::max<i64>(left, 0); column < std::min<i64>(left + glyph.width, image.width()); ++column) {
            if (glyphs_->pixel(glyph, static_cast<size_t>((row - upper) * glyph.width + column - left)) != 0)
                image.at(static_cast<int>(column), static_cast<int>(row)) = Rgba::of(rgb);
        }
    }
}

void Lettering::draw_line(Image& image, const Line& line, int x, int baseline, bool shadow) const {
    const int top = baseline - ascent_;
    for (const Letter& letter : line) {
        const int advance = width_of({&letter, 1});
        if (shadow) draw_glyph(image, letter.code, x + 1, top + 1, 1);
        draw_glyph(image, letter.code, x, top, letter.rgb);
        if (letter.rules[0] >= 0) image.fill(x, top + ascent_ * 7 / 10, advance, 1, Rgba::of(letter.rules[0]));
        if (letter.rules[1] >= 0) image.fill(x, baseline + 1, advance, 1, Rgba::of(letter.rules[1]));
        x += advance;
    }
}

void Lettering::draw(Image& image, std::string_view text, int x, int baseline, const TextStyle& style) const {
    draw_line(image, parse(text, style.rgb).front(), x, baseline, style.shadow);
}

void Lettering::draw_in_box(Image& image, std::string_view text, Point at, Point size, const TextStyle& style) const {
    int step = style.line_height != 0 ? style.line_height : ascent_;
    std::vector<Line> lines = parse(text, style.rgb);
    if (size.y >= above_ + below_ + step || size.y >= 2 * step) lines = wrapped(lines, size.x);
    const auto count = static_cast<int>(lines.size());
    const int spare = size.y - above_ - below_ - (count - 1) * step;
    const int share = std::max(spare / (count + 1), 0);
    const bool is_spread = style.alignment[1] > 2;
    int baseline = at.y + above_ + (is_spread ? share : spare * style.alignment[1] / 2);
    if (is_spread) step += share;
    for (const Line& line : lines) {
        draw_line(image, line, at.x + (size.x - width_of(line)) * (style.alignment[0] % 3) / 2, baseline, style.shadow);
        baseline += step;
    }
}

}  // namespace rc
