#include "formats/scene/floors.hpp"

#include "formats/assets/floor.hpp"

namespace rc {
namespace {

struct Sums {
    int weighted_hue = 0;
    int weight = 0;
    int saturation = 0;
    int lightness = 0;
    int count = 0;

    void add(const Sums& other, int times) {
        weighted_hue += other.weighted_hue * times;
        weight += other.weight * times;
        saturation += other.saturation * times;
        lightness += other.lightness * times;
        count += other.count * times;
    }
};

// Each triangle is 'u' for underlay or 'o' for overlay, and then three corners as two digits each, x and y. The first
// entry is a tile without an overlay, and the others are the twelve shapes before rotation.
constexpr std::array<std::string_view, 13> kShapes = {
    "u404404 u004004",
    "o404404 o004004",
    "u404404 o004004",
    "u004044 u004424 o002404",
    "u004024 u002404 o404424",
    "u002404 o004044 o004424",
    "u404424 o004024 o002404",
    "u204044 u204424 o002024 o002404",
    "u204044 u204404 u200402 o002002",
    "u002002 o204044 o204404 o200402",
    "u004012 u402312 u404423 o001204 o122304 o234404",
    "o004012 o402312 o404423 u001204 u122304 u234404",
    "o003111 o004031 u001104 u113104 u314404 u404431",
};

using Cuts = std::array<std::vector<FloorTriangle>, kShapes.size() * 4>;

Cuts all_cuts() {
    Cuts cuts;
    for (size_t i = 0; i < cuts.size(); ++i) {
        const std::string_view text = kShapes[i / 4];
        for (size_t at = 0; at < text.size(); at += 8) {
            FloorTriangle& triangle = cuts[i].emplace_back(FloorTriangle{.is_overlay = text[at] == 'o'});
            for (size_t corner = 0; corner < 3; ++corner) {
                FloorPoint point{text[at + 1 + corner * 2] - '0', text[at + 2 + corner * 2] - '0'};
                for (size_t turn = 0; turn < i % 4; ++turn) point = {point.y, 4 - point.x};
                triangle.corners[corner] = point;
            }
        }
    }
    return cuts;
}

}  // namespace

std::vector<int> blend_underlays(const Surroundings& map, const Library& library, int level) {
    constexpr int kBefore = 4;
    constexpr int kSpan = 10;
    constexpr int kSide = kSquareSize + kSpan;
    std::vector<std::optional<Sums>> known;
    const auto sums_of = [&](int x, int y) -> const Sums& {
        const size_t stored = map.tile(level, x, y).underlay;
        if (stored >= known.size()) known.resize(stored + 1);
        if (known[stored]) return *known[stored];
        const Underlay* underlay =
            library.find(UnderlayId(static_cast<i32>(stored) - 1), Tile(map.id().origin(), level).moved(x, y));
        const FloorColour colour = FloorColour::of(underlay != nullptr ? underlay->rgb : 0);
        return known[stored].emplace(
            underlay != nullptr ? Sums{colour.weighted_hue, colour.weight, colour.saturation, colour.lightness, 1}
                                : Sums());
    };
    // Each entry is the sum of all tiles to its south-west, so any window takes four of them.
    std::vector<Sums> totals(size_t{kSide} * kSide);
    const auto total = [&](int i, int j) -> Sums& { return totals[static_cast<size_t>(i * kSide + j)]; };
    for (int i = 1; i < kSide; ++i) {
        Sums column;
        for (int j = 1; j < kSide; ++j) {
            column.add(sums_of(i - 1 - kBefore, j - 1 - kBefore), 1);
            (total(i, j) = total(i - 1, j)).add(column, 1);
        }
    }
    std::vector<int> colours(kTilesPerLevel, -1);
    for (int x = 0; x < kSquareSize; ++x) {
        for (int y = 0; y < kSquareSize; ++y) {
            if (sums_of(x, y).count == 0) continue;
            Sums window = total(x + kSpan, y + kSpan);
            window.add(total(x, y + kSpan), -1);
            window.add(total(x + kSpan, y), -1);
            window.add(total(x, y), 1);
            const FloorColour blend{window.weighted_hue * 256 / window.weight, window.saturation / window.count,
                                    window.lightness / window.count};
            colours[tile_index(0, x, y)] = blend.packed();
        }
    }
    return colours;
}

std::span<const FloorTriangle> floor_triangles(const TerrainTile& tile) {
    static const Cuts kCuts = all_cuts();
    // A whole tile is always cut along the same diagonal.
    return kCuts[tile.overlay == 0 ? 0 : tile.shape() == 0 ? 4 : size_t{tile.form} + 4];
}

}  // namespace rc
