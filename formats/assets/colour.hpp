#pragma once

// The game shades in 16-bit HSL (six bits of hue, three of saturation, seven of lightness), and only then looks up RGB.

#include "libs/base/bytes.hpp"

namespace rc {

/// The power to which the game raises each channel at its usual setting. Lower is brighter.
inline constexpr double kUsualBrightness = 0.8;

/// An RGB colour as floors are blended: hue in 256ths of a turn, the others from 0 to 255.
struct FloorColour {
    int hue = 0;
    int saturation = 0;
    int lightness = 0;
    /// How much its hue counts in a blend, and the hue times that, in whole turns.
    int weight = 1;
    int weighted_hue = 0;

    static FloorColour of(int rgb);
    u16 packed() const;
};

/// Scales a colour's lightness by `light` in 128ths.
constexpr u16 shade(u16 colour, int light) {
    const int lightness = (colour & 0x7F) * light >> 7;
    return static_cast<u16>((colour & 0xFF80) | (lightness < 2 ? 2 : lightness > 126 ? 126 : lightness));
}

class Palette {
public:
    explicit Palette(double brightness = kUsualBrightness);

    /// 0xRRGGBB, and never 0.
    int rgb(u16 colour) const { return table_[colour]; }
    /// Applies the brightness to an RGB colour, such as a texel.
    int brighten(int rgb) const {
        return ramp_[rgb >> 16 & 0xFF] << 16 | ramp_[rgb >> 8 & 0xFF] << 8 | ramp_[rgb & 0xFF];
    }

private:
    std::vector<int> ramp_;
    std::vector<int> table_;
};

}  // namespace rc
