#pragma once

// A map of any size as files, drawn piece by piece.

#include "formats/scene/map_view.hpp"
#include "libs/files/input.hpp"
#include "libs/image/image.hpp"
#include "libs/jobs/jobs.hpp"

namespace rc {

/// It must be thread safe.
using DrawMap = std::function<Image(const MapView&)>;

/// One PNG of the smallest box around the squares. Gives that box.
PixelBox write_map_picture(const Path& path, std::span<const SquareId> squares, double scale, const DrawMap& draw,
                           const Jobs& jobs);

/// ZOOM/X/Y.png of 256 pixels, as web maps take them: zoom 0 is the whole world, and zoom 6 has a pixel a tile. `scale`
/// is that of the last zoom, and a power of two. Gives the number of tiles.
size_t write_map_tiles(const Path& folder, std::span<const SquareId> squares, double scale, const DrawMap& draw,
                       const Jobs& jobs);

}  // namespace rc
