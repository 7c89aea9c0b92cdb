// Where level 0 stores no height, the game makes rolling ground from three octaves of value noise.

#include <algorithm>

#include "formats/assets/terrain.hpp"

namespace rc {
namespace {

constexpr int kUnitsPerStep = 8;
constexpr int kLevelHeight = 240;

int lattice_value(int x, int y) {
    auto bits = static_cast<u32>(x + y * 57);
    bits ^= bits << 13;
    return static_cast<int>((bits * (bits * bits * 15731 + 789221) + 1376312589) >> 19 & 0xFF);
}

/// One octave over one square. Its lattice is smoothed once, instead of four times for every tile.
class Octave {
public:
    Octave(int x, int y, int spacing) : x_(x), y_(y), spacing_(spacing) {
        const int points = kSquareSize / spacing + 2;
        std::array<std::array<int, kSide + 2>, kSide + 2> raw{};
        for (int i = 0; i < points + 2; ++i) {
            for (int j = 0; j < points + 2; ++j) raw[i][j] = lattice_value(x / spacing + i - 1, y / spacing + j - 1);
        }
        for (int i = 1; i <= points; ++i) {
            for (int j = 1; j <= points; ++j) {
                const int corners = raw[i - 1][j - 1] + raw[i - 1][j + 1] + raw[i + 1][j - 1] + raw[i + 1][j + 1];
                const int sides = raw[i - 1][j] + raw[i + 1][j] + raw[i][j - 1] + raw[i][j + 1];
                smooth_[i - 1][j - 1] = corners / 16 + sides / 8 + raw[i][j] / 4;
            }
        }
    }

    /// From -128 to 127.
    int at(int dx, int dy) const {
        const int x = x_ % spacing_ + dx;
        const int y = y_ % spacing_ + dy;
        const auto row = [&](int j) {
            return blend(smooth_[x / spacing_][j], smooth_[x / spacing_ + 1][j], x % spacing_);
        };
        return blend(row(y / spacing_), row(y / spacing_ + 1), y % spacing_) - 128;
    }

private:
    static constexpr int kSide = kSquareSize + 2;

    int blend(int from, int to, int offset) const {
        // (1 - cosine) / 2 at each quarter of the way, in 65,536ths, as the game's table rounds it.
        constexpr std::array kWeights = {0, 9598, 32768, 55938};
        const int weight = kWeights[offset * 4 / spacing_];
        return (from * (65536 - weight) >> 16) + (to * weight >> 16);
    }

    int x_;
    int y_;
    int spacing_;
    std::array<std::array<int, kSide>, kSide> smooth_{};
};

}  // namespace

std::vector<i16> terrain_heights(const Terrain& terrain, SquareId square) {
    const int x = square.origin().x + 932731;
    const int y = square.origin().y + 556238;
    const Octave broad(x + 45365, y + 91923, 4);
    const Octave middle(x + 10294, y + 37821, 2);
    const Octave fine(x, y, 1);
    const auto generated = [&](int dx, int dy) {
        const int noise = broad.at(dx, dy) + (middle.at(dx, dy) >> 1) + (fine.at(dx, dy) >> 2);
        return std::clamp(static_cast<int>(noise * 0.3) + 35, 10, 60) * kUnitsPerStep;
    };
    std::vector<i16> heights(kLevels * kTilesPerLevel);
    for (size_t i = 0; i < heights.size(); ++i) {
        const bool is_ground = i < kTilesPerLevel;
        const int stored = terrain.tiles[i].height;
        int rise = stored == 1 ? 0 : stored * kUnitsPerStep;  // A stored 1 means 0.
        if (stored < 0) rise = is_ground ? generated(static_cast<int>(i / kSquareSize), i % kSquareSize) : kLevelHeight;
        heights[i] = static_cast<i16>((is_ground ? 0 : heights[i - kTilesPerLevel]) - rise);
    }
    return heights;
}

}  // namespace rc
