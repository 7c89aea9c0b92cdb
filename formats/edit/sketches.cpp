#include "formats/edit/sketches.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "formats/assets/colour.hpp"
#include "libs/text/cp1252.hpp"
#include "libs/text/strings.hpp"

namespace rc {
namespace {

struct Solid {
    /// West, bottom, south, east, top, north.
    std::array<i16, 6> box{};
    /// West, south, east and north of the top, if it differs from the bottom.
    std::optional<std::array<i16, 4>> top;
    u8 sides = 4;
    i32 rgb = 0x808080;
    i16 texture = -1;
    u8 label = 0;

    RC_FIELDS(Solid, box, top, sides, rgb, texture, label);
};

/// Anticlockwise, seen from above.
void add_ring(Model& model, const Solid& solid, const std::array<i16, 4>& bounds, int height) {
    const double reach = solid.sides == 4 ? std::numbers::sqrt2 : 1;
    for (int i = 0; i < solid.sides; ++i) {
        const double angle = std::numbers::pi * (2 * i + 1) / solid.sides;
        const auto between = [&](int low, int high, double share) {
            return static_cast<i32>(std::lround(low + (high - low) * (1 + share * reach) / 2));
        };
        model.vertices.push_back(
            {between(bounds[0], bounds[2], std::cos(angle)), -height, between(bounds[1], bounds[3], std::sin(angle))});
        model.vertex_labels.push_back(solid.label);
    }
}

void add_solid(Model& model, const Solid& solid) {
    const auto first = static_cast<int>(model.vertices.size());
    const std::array bottom = {solid.box[0], solid.box[2], solid.box[3], solid.box[5]};
    add_ring(model, solid, bottom, solid.box[1]);
    add_ring(model, solid, solid.top.value_or(bottom), solid.box[4]);
    const auto low = [&](int i) { return static_cast<u16>(first + i % solid.sides); };
    const auto high = [&](int i) { return static_cast<u16>(low(i) + solid.sides); };
    // The game's light darkens most faces, so the stored colour is lighter than the one to be seen.
    const u16 colour = shade(FloorColour::of(solid.rgb).packed(), 170);
    const auto add = [&](const Face& face, const Face& texture_axes) {
        const auto at = [&](size_t corner) { return model.vertices[face[corner]]; };
        if (at(0) == at(1) || at(1) == at(2) || at(0) == at(2)) return;
        model.faces.push_back(face);
        model.colours.push_back(colour);
        model.shadings.push_back(solid.sides == 4 ? 1 : 0);
        model.textures.push_back(solid.texture);
        model.face_maps.push_back(static_cast<i16>(solid.texture >= 0 ? std::ssize(model.texture_maps) : -1));
        if (solid.texture >= 0) model.texture_maps.push_back({.vertices = texture_axes});
    };
    for (int i = 0; i < solid.sides; ++i) {
        const Face side = {high(i), high(i + 1), low(i)};
        add({low(i), low(i + 1), high(i + 1)}, side);
        add({low(i), high(i + 1), high(i)}, side);
        if (i < 2) continue;
        add({high(0), high(i - 1), high(i)}, {high(1), high(0), high(2)});
        add({low(0), low(i), low(i - 1)}, {low(1), low(0), low(2)});
    }
}

/// `inks` has the letter of each palette entry.
Sprite::Picture picture_of(std::span<const std::string_view> rows, std::string_view inks) {
    Sprite::Picture picture{.width = rows.empty() ? 0 : static_cast<i32>(rows.front().size()),
                            .height = static_cast<i32>(rows.size())};
    for (const std::string_view row : rows) {
        if (row.size() != rows.front().size()) fail("the row \"{}\" is not as long as the first", row);
        for (const char letter : row) picture.indexes.bytes.push_back(static_cast<u8>(inks.find(letter) + 1));
    }
    return picture;
}

}  // namespace

Model model_from_solids(JsonView solids) {
    Model model{.format = 3, .unused = {0, 0, 0, 0}};
    for (const JsonView view : solids.items()) {
        Solid solid;
        view.read(solid);
        if (solid.sides < 3) view.reject("a solid has at least 3 sides");
        add_solid(model, solid);
    }
    if (model.texture_maps.empty()) {
        model.textures.clear();
        model.face_maps.clear();
    }
    return model;
}

Sprite sprite_from_rows(JsonView rows, JsonView palette) {
    Sprite sprite;
    std::string inks;
    for (const auto& [letter, colour] : palette.members()) {
        if (letter.size() != 1) colour.reject("a colour's name is one ASCII letter");
        inks += letter;
        colour.read(sprite.palette.emplace_back());
    }
    std::vector<std::string> texts;
    rows.read(texts);
    const Sprite::Picture& picture =
        sprite.frames.emplace_back(picture_of(std::vector<std::string_view>(texts.begin(), texts.end()), inks));
    sprite.width = picture.width;
    sprite.height = picture.height;
    return sprite;
}

std::pair<Font, Sprite> font_from_glyphs(JsonView glyphs) {
    Font font;
    Sprite sprite{.palette = {0xFFFFFF}};
    sprite.frames.resize(font.advances.size());
    for (const auto& [character, rows] : glyphs.members()) {
        const Bytes code = to_cp1252(character);
        if (code.size() != 1) rows.reject("a glyph's name is one character");
        const Sprite::Picture& glyph = sprite.frames[code[0]] = picture_of(split(rows.string(), '/'), "x");
        font.advances[code[0]] = static_cast<u8>(glyph.width + 1);
        sprite.width = std::max(sprite.width, glyph.width);
        sprite.height = std::max(sprite.height, glyph.height);
    }
    font.ascent = sprite.height + 2;
    for (size_t small = 'a'; small <= 'z'; ++small) {
        if (font.advances[small] != 0) continue;
        font.advances[small] = font.advances[small - 'a' + 'A'];
        sprite.frames[small] = sprite.frames[small - 'a' + 'A'];
    }
    return {font, sprite};
}

}  // namespace rc
