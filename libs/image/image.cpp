#include "libs/image/image.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace rc {

Image::Image(int width, int height, Rgba background)
    : width_(width), height_(height), pixels_(static_cast<size_t>(width) * static_cast<size_t>(height), background) {}

void Image::blend(int x, int y, Rgba colour) {
    if (!contains(x, y) || colour.a == 0) return;
    Rgba& pixel = at(x, y);
    if (colour.a == 255) {
        pixel = colour;
        return;
    }
    const int under = pixel.a * (255 - colour.a) / 255;
    const int alpha = colour.a + under;
    const auto mix = [&](int top, int bottom) { return static_cast<u8>((top * colour.a + bottom * under) / alpha); };
    pixel = {mix(colour.r, pixel.r), mix(colour.g, pixel.g), mix(colour.b, pixel.b), static_cast<u8>(alpha)};
}

void Image::fill(int x, int y, int width, int height, Rgba colour) {
    const i64 right = std::min<i64>(i64{x} + width, width_);
    const i64 bottom = std::min<i64>(i64{y} + height, height_);
    for (int row = std::max(y, 0); row < bottom; ++row) {
        for (int column = std::max(x, 0); column < right; ++column) {
            colour.a == 255 ? void(at(column, row) = colour) : blend(column, row, colour);
        }
    }
}

void Image::line(int from_x, int from_y, int to_x, int to_y, int thickness, Rgba colour) {
    const i64 steps = std::max({std::abs(to_x - from_x), std::abs(to_y - from_y), 1});
    for (i64 step = 0; step <= steps; ++step) {
        const auto along = [&](int from, int to) { return from + static_cast<int>((to - from) * step / steps); };
        fill(along(from_x, to_x) - thickness / 2, along(from_y, to_y) - thickness / 2, thickness, thickness, colour);
    }
}

Image Image::halved() const {
    Image half(width_ / 2, height_ / 2);
    for (int y = 0; y < half.height_; ++y) {
        for (int x = 0; x < half.width_; ++x) {
            std::array<int, 4> sums{};
            for (const Rgba pixel :
                 {at(x * 2, y * 2), at(x * 2 + 1, y * 2), at(x * 2, y * 2 + 1), at(x * 2 + 1, y * 2 + 1)}) {
                sums = {sums[0] + pixel.r * pixel.a, sums[1] + pixel.g * pixel.a, sums[2] + pixel.b * pixel.a,
                        sums[3] + pixel.a};
            }
            const auto mean = [&](size_t channel) { return static_cast<u8>(sums[channel] / sums[3]); };
            if (sums[3] != 0) half.at(x, y) = {mean(0), mean(1), mean(2), static_cast<u8>(sums[3] / 4)};
        }
    }
    return half;
}

void Image::draw(const Image& other, int x, int y) {
    const int right = std::min(other.width_, width_ - x);
    const int bottom = std::min(other.height_, height_ - y);
    for (int row = std::max(-y, 0); row < bottom; ++row) {
        for (int column = std::max(-x, 0); column < right; ++column) blend(x + column, y + row, other.at(column, row));
    }
}

}  // namespace rc
