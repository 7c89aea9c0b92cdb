#include "formats/interchange/import/sprite_import.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "formats/assets/colour.hpp"
#include "formats/assets/coords.hpp"

namespace rc {
namespace {

struct CountedColour {
    std::array<int, 3> channels{};
    i64 count = 0;
};

/// Colours that will share one entry of the palette.
struct ColourBox {
    std::span<CountedColour> colours;
    size_t widest_channel = 0;
    /// How far its pixels are from its mean in that channel, squared.
    double error = 0;
    std::array<double, 3> mean{};

    explicit ColourBox(std::span<CountedColour> own) : colours(own) {
        for (size_t channel = 0; channel < mean.size(); ++channel) {
            std::array<double, 3> sums{};
            for (const auto& [channels, count] : colours) {
                const auto value = static_cast<double>(channels[channel]);
                const auto weight = static_cast<double>(count);
                sums = {sums[0] + weight, sums[1] + weight * value, sums[2] + weight * value * value};
            }
            mean[channel] = sums[1] / sums[0];
            const double spread = sums[2] - sums[1] * mean[channel];
            if (colours.front().channels != colours.back().channels && spread > error)
                std::tie(widest_channel, error) = std::pair(channel, spread);
        }
    }
};

int rgb_of(const std::array<int, 3>& channels) {
    return channels[0] << 16 | channels[1] << 8 | channels[2];
}

/// Splits the box with the greatest error at its mean until there are enough. Gives each colour's index.
std::map<int, u8> make_palette(const std::map<int, i64>& counts, size_t most, std::vector<i32>& palette) {
    std::vector<CountedColour> colours;
    colours.reserve(counts.size());
    for (const auto& [rgb, count] : counts) colours.push_back({{rgb >> 16, rgb >> 8 & 0xFF, rgb & 0xFF}, count});
    std::vector<ColourBox> boxes;
    if (!colours.empty()) boxes.emplace_back(colours);
    while (boxes.size() < std::min(most, colours.size())) {
        ColourBox& worst = *std::ranges::max_element(boxes, {}, &ColourBox::error);
        const std::span<CountedColour> all = worst.colours;
        const auto middle = std::stable_partition(all.begin(), all.end(), [&](const CountedColour& colour) {
            return colour.channels[worst.widest_channel] < worst.mean[worst.widest_channel];
        });
        if (middle == all.begin() || middle == all.end()) break;
        worst = ColourBox({all.begin(), middle});
        boxes.emplace_back(std::span(middle, all.end()));
    }
    std::map<int, u8> indexes;
    for (const ColourBox& box : boxes) {
        const auto channel = [&](size_t i) { return static_cast<int>(std::lround(box.mean[i])); };
        // The game takes 0 for a hole.
        palette.push_back(std::max(rgb_of({channel(0), channel(1), channel(2)}), 1));
        for (const CountedColour& colour : box.colours)
            indexes[rgb_of(colour.channels)] = static_cast<u8>(palette.size());
    }
    return indexes;
}

class SpriteBuilder {
public:
    explicit SpriteBuilder(Build build) : build_(build) {}

    Sprite run(std::span<const Image> frames, const Notes& notes) {
        Sprite sprite{frames.front().width(), frames.front().height()};
        std::map<int, i64> counts;
        bool has_partial_alpha = false;
        for (const Image& frame : frames) {
            if (frame.width() != sprite.width || frame.height() != sprite.height)
                fail("a sprite's frames have one size, and these have {} by {} and {} by {}", sprite.width,
                     sprite.height, frame.width(), frame.height());
            for (const Rgba pixel : frame.pixels()) {
                if (is_solid(pixel)) ++counts[pixel.rgb()];
                has_partial_alpha = has_partial_alpha || (pixel.a != 0 && pixel.a != 255 && !is_shade(pixel));
            }
        }
        indexes_ = make_palette(counts, most_sprite_colours(build_), sprite.palette);
        for (const Image& frame : frames) sprite.frames.push_back(picture_of(frame));
        if (notes && counts.size() > sprite.palette.size())
            notes(
                fmt::format("its {} colours became the {} that a sprite holds", counts.size(), sprite.palette.size()));
        if (notes && has_partial_alpha) notes("its translucent pixels became opaque or clear");
        return sprite;
    }

private:
    bool is_shade(Rgba pixel) const {
        return build_ >= kTargetBuild && pixel.rgb() == 0 && pixel.a != 0 && pixel.a != 255;
    }
    bool is_solid(Rgba pixel) const { return pixel.a >= 128 && !is_shade(pixel); }

    /// Without its clear border.
    Sprite::Picture picture_of(const Image& frame) const {
        // Revision 317 has one byte for a frame's place.
        Point low(UINT8_MAX, UINT8_MAX);
        Point high;
        for (int y = 0; y < frame.height(); ++y) {
            for (int x = 0; x < frame.width(); ++x) {
                if (!is_solid(frame.at(x, y)) && !is_shade(frame.at(x, y))) continue;
                low = {std::min<int>(low.x, x), std::min<int>(low.y, y)};
                high = {std::max<int>(high.x, x + 1), std::max<int>(high.y, y + 1)};
            }
        }
        if (high == Point()) return {};
        Sprite::Picture picture{low.x, low.y, high.x - low.x, high.y - low.y};
        Blob alphas;
        for (int y = low.y; y < high.y; ++y) {
            for (int x = low.x; x < high.x; ++x) {
                const Rgba pixel = frame.at(x, y);
                picture.indexes.bytes.push_back(is_solid(pixel) ? indexes_.at(pixel.rgb()) : 0);
                alphas.bytes.push_back(is_shade(pixel) ? pixel.a : is_solid(pixel) ? 255 : 0);
                if (is_shade(pixel)) picture.alphas.emplace();
            }
        }
        if (picture.alphas) picture.alphas = std::move(alphas);
        return picture;
    }

    Build build_;
    std::map<int, u8> indexes_;
};

}  // namespace

Sprite sprite_from(std::span<const Image> frames, Build build, const Notes& notes) {
    return SpriteBuilder(build).run(frames, notes);
}

Sprite texture_sprite_from(Image picture, Build build, const Notes& notes) {
    if (picture.width() != picture.height() || (picture.width() != 64 && picture.width() != 128))
        fail("a texture is 64 or 128 pixels square, and this is {} by {}", picture.width(), picture.height());
    const Palette palette;
    std::array<u8, 256> stored{};
    for (size_t shown = 0, value = 0; shown < stored.size(); ++shown) {
        while (value < UINT8_MAX && std::cmp_less(palette.brighten(static_cast<int>(value)), shown)) ++value;
        stored[shown] = static_cast<u8>(value);
    }
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            Rgba& pixel = picture.at(x, y);
            pixel = {stored[pixel.r], stored[pixel.g], stored[pixel.b], pixel.a};
        }
    }
    return sprite_from({&picture, 1}, build, notes);
}

}  // namespace rc
