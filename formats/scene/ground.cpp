#include "formats/scene/ground.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "formats/assets/colour.hpp"
#include "formats/assets/floor.hpp"
#include "formats/scene/floors.hpp"
#include "formats/scene/lighting.hpp"

namespace rc {
namespace {

/// Values at a tile's south-west, south-east, north-west and north-east corner.
using Corners = std::array<int, 4>;

/// Points inside a tile take the value of the nearest point on its edge.
int value_at(const Corners& corners, FloorPoint point) {
    constexpr std::array kShares = {0, 0, 1, 2, 2};
    const int east = kShares[static_cast<size_t>(point.x)];
    const int north = kShares[static_cast<size_t>(point.y)];
    return ((corners[0] * (2 - east) + corners[1] * east) * (2 - north) +
            (corners[2] * (2 - east) + corners[3] * east) * north) >>
           2;
}

class GroundBuilder {
public:
    GroundBuilder(const Surroundings& map, const Library& library, const Shadows& shadows)
        : map_(map), library_(library), shadows_(shadows) {}

    std::array<Mesh, kLevels> build() {
        for (int level = 0; level < kLevels; ++level) {
            const std::vector<int> underlays = blend_underlays(map_, library_, level);
            for (int x = 0; x < kSquareSize; ++x) {
                for (int y = 0; y < kSquareSize; ++y) add_tile(level, x, y, underlays[tile_index(0, x, y)]);
            }
        }
        return std::move(meshes_);
    }

private:
    int light_at(int level, int x, int y) const {
        const int dx = map_.height(level, x + 1, y) - map_.height(level, x - 1, y);
        const int dy = map_.height(level, x, y + 1) - map_.height(level, x, y - 1);
        const auto length = static_cast<int>(std::sqrt(i64{dx} * dx + i64{dy} * dy + 65536));
        const Normal slope{{dx * 256 / length, 65536 / length, dy * 256 / length}, 1};
        const auto shadow = [&](int east, int north, int shift) {
            return shadows_.at(level, x + east, y + north) >> shift;
        };
        return Light{.ambient = 96}.on(slope) - shadow(0, 0, 1) - shadow(-1, 0, 2) - shadow(0, -1, 2) -
               shadow(1, 0, 3) - shadow(0, 1, 3);
    }

    u16 vertex(size_t mesh, const Vertex& at) {
        std::vector<Vertex>& vertices = meshes_[mesh].vertices;
        const auto [entry, is_new] = numbers_[mesh].emplace(i64{at[1]} * (i64{1} << 32) + (at[0] << 16 | at[2]),
                                                            static_cast<u16>(vertices.size()));
        if (is_new) vertices.push_back(at);
        if (vertices.size() > UINT16_MAX)
            fail("square {}: its ground has over {} vertices", to_string(map_.id()), UINT16_MAX);
        return entry->second;
    }

    void add_tile(int level, int x, int y, int underlay) {
        const TerrainTile& tile = map_.tile(level, x, y);
        const Overlay* overlay =
            library_.find(OverlayId(tile.overlay - 1), Tile(map_.id().origin(), level).moved(x, y));
        if (overlay != nullptr && !overlay->texture && overlay->rgb == Overlay::kInvisible) overlay = nullptr;
        if (overlay == nullptr && underlay < 0) return;
        Corners heights{};
        Corners lights{};
        for (int i = 0; i < 4; ++i) {
            heights[static_cast<size_t>(i)] = map_.height(level, x + i % 2, y + i / 2);
            lights[static_cast<size_t>(i)] = light_at(level, x + i % 2, y + i / 2);
        }
        const auto mesh = static_cast<size_t>(std::max(map_.shown_from(level, x, y), 0));
        const auto place = [&](FloorPoint point) {
            return vertex(mesh, {x * 128 + point.x * 32, value_at(heights, point), y * 128 + point.y * 32});
        };
        for (const FloorTriangle& triangle : floor_triangles(tile)) {
            if (triangle.is_overlay ? overlay == nullptr : underlay < 0) continue;
            MeshFace face{
                .colour = triangle.is_overlay ? FloorColour::of(overlay->rgb).packed() : static_cast<u16>(underlay),
                .texture = triangle.is_overlay ? overlay->texture : TextureId()};
            Corners lit{};
            for (size_t i = 0; i < 4; ++i)
                lit[i] = face.texture ? std::clamp(lights[i], 2, 126) : shade(face.colour, lights[i]);
            for (size_t i = 0; i < 3; ++i) {
                face.corners[i] = place(triangle.corners[i]);
                face.lit[i] = static_cast<u16>(value_at(lit, triangle.corners[i]));
            }
            face.texture_axes = face.texture ? Face{place({0, 0}), place({4, 0}), place({0, 4})} : face.corners;
            meshes_[mesh].faces.push_back(face);
        }
    }

    const Surroundings& map_;
    const Library& library_;
    const Shadows& shadows_;
    std::array<Mesh, kLevels> meshes_;
    std::array<std::unordered_map<i64, u16>, kLevels> numbers_;
};

}  // namespace

std::array<Mesh, kLevels> build_ground(const Surroundings& map, const Library& library, const Shadows& shadows) {
    return GroundBuilder(map, library, shadows).build();
}

}  // namespace rc
