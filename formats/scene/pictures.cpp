#include "formats/scene/pictures.hpp"

#include "formats/assets/graphics_defaults.hpp"
#include "formats/assets/texture.hpp"

namespace rc {

namespace {

/// A record of a few bytes can name any size of canvas. Textures are all kept, and the game's have 128 by 128 pixels.
constexpr i64 kMostCanvasPixels = i64{1} << 26;
constexpr i64 kMostTexturePixels = i64{1} << 20;

/// Empty if the canvas is within the limit.
std::string why_too_large(const Sprite& sprite, i64 most_pixels) {
    if (i64{sprite.width} * sprite.height <= most_pixels) return {};
    return fmt::format("a canvas of {} by {} pixels is too large", sprite.width, sprite.height);
}

}  // namespace

Image frame_image(const Sprite& sprite, size_t frame) {
    const Sprite::Picture& picture = sprite.frames.at(frame);
    Image image(picture.width, picture.height);
    size_t at = 0;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            const u32 argb = sprite.pixel(picture, at++);
            image.at(x, y) = Rgba::of(static_cast<int>(argb & 0xFFFFFF), static_cast<int>(argb >> 24));
        }
    }
    return image;
}

Image canvas_image(const Sprite& sprite, size_t frame) {
    if (const std::string why = why_too_large(sprite, kMostCanvasPixels); !why.empty()) fail("{}", why);
    Image image(std::max(sprite.width, 1), std::max(sprite.height, 1));
    image.draw(frame_image(sprite, frame), sprite.frames[frame].x, sprite.frames[frame].y);
    return image;
}

bool canvas_fits(const Library& library, SpriteId id, const Sprite& sprite) {
    const std::string why = why_too_large(sprite, kMostCanvasPixels);
    if (!why.empty()) library.gaps().add({GapType::misfit, fmt::format("sprite {}", id.value), why});
    return why.empty();
}

std::optional<Image> sprite_image(const Library& library, SpriteId id, size_t frame) {
    const Sprite* sprite = library.find(id);
    if (sprite == nullptr || frame >= sprite->frames.size() || !canvas_fits(library, id, *sprite)) return std::nullopt;
    return canvas_image(*sprite, frame);
}

std::optional<Image> texture_image(const Library& library, const Palette& palette, TextureId id) {
    const Texture* texture = library.find(id);
    const Sprite* sprite = texture != nullptr ? library.find(texture->sprites.front()) : nullptr;
    if (sprite == nullptr || sprite->frames.empty()) {
        if (texture != nullptr)
            library.gaps().add({GapType::missing, fmt::format("texture {}", id.value), "it has no picture"});
        return std::nullopt;
    }
    if (const std::string why = why_too_large(*sprite, kMostTexturePixels); !why.empty()) {
        library.gaps().add({GapType::misfit, fmt::format("texture {}", id.value), why});
        return std::nullopt;
    }
    Image image = canvas_image(*sprite, 0);
    const bool is_tinted = !texture->tints.empty() && texture->tints.front() >> 24 == 3;
    const Rgba tint = Rgba::of(is_tinted ? texture->tints.front() : 0);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            Rgba& pixel = image.at(x, y);
            const auto tinted = [grey = pixel.r](u8 channel) { return static_cast<u8>(channel * grey >> 8); };
            if (is_tinted && pixel.r == pixel.g && pixel.g == pixel.b)
                pixel = {tinted(tint.r), tinted(tint.g), tinted(tint.b), pixel.a};
            pixel = Rgba::of(palette.brighten(pixel.rgb()), texture->opaque ? 255 : pixel.a);
        }
    }
    return image;
}

SpriteId map_scene_sprite(const Library& library) {
    const auto defaults = library.source().ids(Kind::graphics_defaults);
    const auto* first = defaults.empty() ? nullptr : library.find(Id<GraphicsDefaults>(defaults.front()));
    return first != nullptr ? first->sprites[GraphicsDefaults::kMapScenes] : library.named<Sprite>("mapscene");
}

}  // namespace rc
