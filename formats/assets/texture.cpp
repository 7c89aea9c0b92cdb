#include "formats/assets/texture.hpp"

#include <algorithm>

#include "formats/assets/colour.hpp"
#include "formats/assets/record.hpp"
#include "formats/assets/sprite.hpp"

namespace rc {

using namespace wire;

namespace {

bool has_tints(const Texture& texture) {
    return std::ranges::any_of(texture.tints, [](i32 tint) { return tint != 0; });
}

void old_layout(Io& io, Texture& texture) {
    each(uint16, boolean, list(uint8, id16))(io, texture.average_colour, texture.opaque, texture.sprites);
    if (texture.sprites.empty()) fail("a texture needs a sprite");
    size_to(io, std::ssize(texture.sprites) - 1, texture.blend_modes, texture.blend_values);
    every(uint8)(io, texture.blend_modes);
    every(uint8)(io, texture.blend_values);
    std::vector<i32> tints = has_tints(texture) ? texture.tints : std::vector<i32>(texture.sprites.size());
    size_to(io, std::ssize(texture.sprites), tints);
    every(int32)(io, tints);
    if (io.reading()) texture.tints = tints;
    if (io.reading() && !has_tints(texture)) texture.tints.clear();
}

}  // namespace

Texture texture_showing(SpriteId id, const Sprite& sprite) {
    std::array<i64, 3> sums{};
    i64 count = 0;
    for (size_t at = 0; !sprite.frames.empty() && at < sprite.frames.front().indexes.bytes.size(); ++at) {
        const u32 argb = sprite.pixel(sprite.frames.front(), at);
        count += argb != 0 ? 1 : 0;
        for (size_t channel = 0; channel < sums.size(); ++channel) sums[channel] += argb >> channel * 8 & 0xFF;
    }
    int rgb = 0;
    for (size_t channel = 0; channel < sums.size(); ++channel)
        rgb |= static_cast<int>(sums[channel] / std::max<i64>(count, 1)) << channel * 8;
    return {.sprites = {id},
            .average_colour = FloorColour::of(rgb).packed(),
            .opaque = count == i64{sprite.width} * sprite.height};
}

void transfer(Io& io, Texture& texture) {
    if (io.build < 233) {
        old_layout(io, texture);
    } else {
        if (has_tints(texture)) fail("tints: build {} has no way to store them", io.build);
        size_to(io, 1, texture.sprites);
        each(id16, uint16, boolean)(io, texture.sprites.front(), texture.average_colour, texture.opaque);
    }
    each(uint8, uint8)(io, texture.direction, texture.speed);
}

void adapt(Texture& texture, Build target, std::vector<std::string_view>& dropped) {
    if (target < 233) return;
    if (texture.sprites.size() > 1) dropped.emplace_back("sprites");
    if (has_tints(texture)) dropped.emplace_back("tints");
    texture.sprites.resize(1);
    texture.blend_modes = texture.blend_values = texture.tints = {};
}

template Codec make_codec<Texture>();

}  // namespace rc
