#include "formats/scene/map_view.hpp"

#include <algorithm>

namespace rc {

Regions MapView::squares(int margin) const {
    const auto square = [&](int pixel) {
        return std::clamp(static_cast<int>(pixel / scale / kSquareSize), 0, kWorldSquares - 1);
    };
    Regions regions;
    regions.add(SquareId::at(square(window.x - margin), kWorldSquares - 1 - square(window.y - margin)),
                SquareId::at(square(window.x + window.width + margin),
                             kWorldSquares - 1 - square(window.y + window.height + margin)));
    return regions;
}

PixelBox MapView::side(Point tile, int rotation) const {
    const PixelBox whole = box(tile);
    const int width = rotation % 2 == 0 ? std::min(line_width(), whole.width) : whole.width;
    const int height = rotation % 2 == 0 ? whole.height : std::min(line_width(), whole.height);
    return {whole.x + (rotation % 4 == 2 ? whole.width - width : 0),
            whole.y + (rotation % 4 == 3 ? whole.height - height : 0), width, height};
}

}  // namespace rc
