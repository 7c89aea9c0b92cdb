#pragma once

#include <cmath>

#include "formats/assets/coords.hpp"
#include "libs/image/image.hpp"

namespace rc {

struct PixelBox {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

inline void fill(Image& image, PixelBox box, Rgba colour) {
    image.fill(box.x, box.y, box.width, box.height, colour);
}

/// A window on the picture of the whole world, which has north up, and pixel 0, 0 at its north-west corner.
struct MapView {
    /// Pixels along a tile's side.
    double scale = 4;
    PixelBox window;

    /// Of the whole picture.
    int edge(int tiles) const { return static_cast<int>(std::floor(tiles * scale)); }

    /// Where some tiles are within the window, from the south-west one.
    PixelBox box(Point tile, int width = 1, int height = 1) const {
        const int left = edge(tile.x);
        const int top = edge(kWorldSize - tile.y - height);
        return {left - window.x, top - window.y, edge(tile.x + width) - left, edge(kWorldSize - tile.y) - top};
    }

    /// The squares that show in the window, or lie within `margin` pixels of it.
    Regions squares(int margin = 0) const;
    /// How thick a wall is drawn.
    int line_width() const { return std::max(static_cast<int>(scale / 4), 1); }
    /// A line's width along the inside of a tile's west, north, east or south side.
    PixelBox side(Point tile, int rotation) const;
};

}  // namespace rc
