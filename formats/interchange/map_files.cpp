#include "formats/interchange/map_files.hpp"

#include <algorithm>
#include <atomic>
#include <map>

#include "formats/interchange/png.hpp"
#include "libs/base/error.hpp"
#include "libs/files/output.hpp"

namespace rc {
namespace {

constexpr int kTileSize = 256;

class TilePyramid {
public:
    TilePyramid(const Path& folder, std::span<const SquareId> squares, double scale, const DrawMap& draw)
        : folder_(folder),
          squares_(squares),
          scale_(scale),
          last_zoom_(std::ilogb(scale * kWorldSize / kTileSize)),
          draw_(draw) {}

    size_t write(const Jobs& jobs) {
        // Each job is one tile of this zoom with all that lie under it. The few above are made from their results.
        const int zoom = std::min(last_zoom_, 5);
        const size_t side = size_t{1} << zoom;
        const auto make_one = [&](size_t i) {
            return make(zoom, static_cast<int>(i % side), static_cast<int>(i / side));
        };
        made_ = jobs.map("Drawing tiles", side * side, make_one);
        made_zoom_ = zoom;
        make(0, 0, 0);
        folder_.commit();
        return count_;
    }

private:
    bool has_squares(int zoom, int x, int y) const {
        const auto covers = [&](int tile, int square) {
            return tile * kWorldSquares >> zoom <= square && square << zoom < (tile + 1) * kWorldSquares;
        };
        return std::ranges::any_of(
            squares_, [&](SquareId id) { return covers(x, id.x()) && covers(y, kWorldSquares - 1 - id.y()); });
    }

    std::optional<Image> make(int zoom, int x, int y) {
        if (zoom == made_zoom_) return std::move(made_[static_cast<size_t>(y << zoom | x)]);
        if (!has_squares(zoom, x, y)) return std::nullopt;
        Image image = zoom == last_zoom_ ? draw_({scale_, {x * kTileSize, y * kTileSize, kTileSize, kTileSize}})
                                         : Image(kTileSize, kTileSize);
        for (int part = 0; part < 4 && zoom < last_zoom_; ++part) {
            if (const auto child = make(zoom + 1, x * 2 + part % 2, y * 2 + part / 2)) {
                image.draw(child->halved(), part % 2 * kTileSize / 2, part / 2 * kTileSize / 2);
            }
        }
        folder_.write(fmt::format("{}/{}/{}.png", zoom, x, y), encode_png(image));
        ++count_;
        return image;
    }

    OutputFolder folder_;
    std::span<const SquareId> squares_;
    double scale_;
    int last_zoom_;
    const DrawMap& draw_;
    int made_zoom_ = -1;
    std::vector<std::optional<Image>> made_;
    std::atomic<size_t> count_ = 0;
};

}  // namespace

PixelBox write_map_picture(const Path& path, std::span<const SquareId> squares, double scale, const DrawMap& draw,
                           const Jobs& jobs) {
    constexpr int kMostBandPixels = 1 << 22;
    const auto [south, north] = std::ranges::minmax(squares, {}, [](SquareId id) { return id.y(); });
    const auto [west, east] = std::ranges::minmax(squares, {}, [](SquareId id) { return id.x(); });
    const PixelBox whole =
        MapView{scale}.box(SquareId::at(west.x(), south.y()).origin(), (east.x() - west.x() + 1) * kSquareSize,
                           (north.y() - south.y() + 1) * kSquareSize);
    OutputFile file(path);
    PngWriter png(whole.width, whole.height, [&](ByteSpan bytes) { file.write(bytes); });
    const int rows = std::clamp(kMostBandPixels / whole.width, 1, std::max(MapView{scale}.edge(kSquareSize), 1));
    const auto pack_band = [&](size_t band) {
        const int top = static_cast<int>(band) * rows;
        return PngWriter::pack(
            draw({scale, {whole.x, whole.y + top, whole.width, std::min(rows, whole.height - top)}}));
    };
    jobs.stream("Drawing", static_cast<size_t>((whole.height + rows - 1) / rows), pack_band,
                [&](const PngWriter::Band& band) { png.add(band); });
    png.finish();
    file.commit();
    return whole;
}

size_t write_map_tiles(const Path& folder, std::span<const SquareId> squares, double scale, const DrawMap& draw,
                       const Jobs& jobs) {
    return TilePyramid(folder, squares, scale, draw).write(jobs);
}

}  // namespace rc
