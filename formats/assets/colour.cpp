#include "formats/assets/colour.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace rc {
namespace {

/// One channel of the usual HSL to RGB conversion, at a hue in turns.
double channel(double hue, double low, double high) {
    hue -= std::floor(hue);
    if (hue * 6 < 1) return low + (high - low) * 6 * hue;
    if (hue * 2 < 1) return high;
    return hue * 3 < 2 ? low + (high - low) * (2.0 / 3 - hue) * 6 : low;
}

int to_byte(double value) {
    return std::clamp(static_cast<int>(value * 256), 0, 255);
}

}  // namespace

FloorColour FloorColour::of(int rgb) {
    const std::array<double, 3> channels = {(rgb >> 16 & 0xFF) / 256.0, (rgb >> 8 & 0xFF) / 256.0,
                                            (rgb & 0xFF) / 256.0};
    const auto top = static_cast<size_t>(std::ranges::max_element(channels) - channels.begin());
    const double high = channels[top];
    const double low = std::ranges::min(channels);
    const double lightness = (low + high) / 2;
    if (low == high) return {.lightness = to_byte(lightness)};
    const double saturation = (high - low) / (lightness < 0.5 ? low + high : 2 - high - low);
    // Between magenta and red this is negative, as in the game.
    const double hue =
        ((channels[(top + 1) % 3] - channels[(top + 2) % 3]) / (high - low) + 2.0 * static_cast<double>(top)) / 6;
    const int weight = std::max(static_cast<int>(std::min(lightness, 1 - lightness) * saturation * 512), 1);
    return {static_cast<int>(hue * 256), to_byte(saturation), to_byte(lightness), weight,
            static_cast<int>(weight * hue)};
}

u16 FloorColour::packed() const {
    int faded = saturation;
    for (const int threshold : {179, 192, 217, 243}) faded /= lightness > threshold ? 2 : 1;
    return static_cast<u16>((hue & 0xFF) / 4 << 10 | faded / 32 << 7 | lightness / 2);
}

Palette::Palette(double brightness) : ramp_(256), table_(0x10000) {
    for (size_t value = 0; value < ramp_.size(); ++value)
        ramp_[value] = to_byte(std::pow(static_cast<double>(value) / 256, brightness));
    for (int colour = 0; colour < std::ssize(table_); ++colour) {
        // Hue and saturation stand for the middle of their steps.
        const double hue = ((colour >> 10) + 0.5) / 64;
        const double saturation = ((colour >> 7 & 7) + 0.5) / 8;
        const double lightness = (colour & 0x7F) / 128.0;
        const double high =
            lightness < 0.5 ? lightness * (1 + saturation) : lightness + saturation - lightness * saturation;
        const auto part = [&](double turn) { return to_byte(channel(hue + turn, 2 * lightness - high, high)); };
        table_[static_cast<size_t>(colour)] =
            std::max(brighten(part(1.0 / 3) << 16 | part(0) << 8 | part(-1.0 / 3)), 1);
    }
}

}  // namespace rc
