#pragma once

#include "libs/base/bytes.hpp"

namespace rc {

/// One pixel, laid out as PNG and OpenGL expect it. Alpha is straight, not premultiplied.
struct Rgba {
    u8 r = 0;
    u8 g = 0;
    u8 b = 0;
    u8 a = 0;

    /// From 0xRRGGBB.
    static constexpr Rgba of(int rgb, int alpha = 255) {
        return {static_cast<u8>(rgb >> 16), static_cast<u8>(rgb >> 8), static_cast<u8>(rgb), static_cast<u8>(alpha)};
    }
    constexpr int rgb() const { return r << 16 | g << 8 | b; }
    bool operator==(const Rgba&) const = default;
};

/// Pixels in rows from the top. Drawing clips to the picture.
class Image {
public:
    Image() = default;
    Image(int width, int height, Rgba background = {});

    int width() const { return width_; }
    int height() const { return height_; }
    bool contains(int x, int y) const { return x >= 0 && y >= 0 && x < width_ && y < height_; }
    Rgba& at(int x, int y) { return pixels_[index(x, y)]; }
    const Rgba& at(int x, int y) const { return pixels_[index(x, y)]; }
    std::span<const Rgba> pixels() const { return pixels_; }

    /// Lays a colour over a pixel by its alpha.
    void blend(int x, int y, Rgba colour);
    void fill(int x, int y, int width, int height, Rgba colour);
    void line(int from_x, int from_y, int to_x, int to_y, int thickness, Rgba colour);
    void draw(const Image& other, int x, int y);

    /// Each pixel is the mean of four.
    Image halved() const;

    bool operator==(const Image&) const = default;

private:
    size_t index(int x, int y) const {
        return static_cast<size_t>(y) * static_cast<size_t>(width_) + static_cast<size_t>(x);
    }

    int width_ = 0;
    int height_ = 0;
    std::vector<Rgba> pixels_;
};

}  // namespace rc
