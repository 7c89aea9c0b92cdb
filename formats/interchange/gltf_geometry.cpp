#include "formats/interchange/gltf_geometry.hpp"

#include <algorithm>
#include <cmath>

#include "libs/codec/checksum.hpp"

namespace rc {
namespace {

u16 linear(u8 channel) {
    static const auto kTable = [] {
        std::array<u16, 256> table{};
        for (size_t i = 0; i < table.size(); ++i) {
            const double value = static_cast<double>(i) / 255;
            table[i] = static_cast<u16>(
                std::lround(65535 * (value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4))));
        }
        return table;
    }();
    return kTable[channel];
}

std::array<u16, 4> colour_of(const MeshFace& face, size_t corner, const Palette& palette, bool baked) {
    const int grey = baked ? face.lit[corner] * 2 : 255;
    const Rgba rgb = Rgba::of(face.texture ? grey * 0x010101 : palette.rgb(baked ? face.lit[corner] : face.colour));
    return {linear(rgb.r), linear(rgb.g), linear(rgb.b), static_cast<u16>((255 - face.shown_alpha()) * 257)};
}

/// glTF has no depth offsets, so such a face comes off its plane, by less than half a fine unit.
GltfPoint lift_of(const Mesh& mesh, const MeshFace& face) {
    constexpr int kMostSteps = 15;
    if (face.depth_offset == 0) return {};
    const GltfPoint origin = to_gltf(mesh.vertices[face.corners[0]]);
    const auto edge = [&](size_t corner, size_t axis) {
        return to_gltf(mesh.vertices[face.corners[corner]])[axis % 3] - origin[axis % 3];
    };
    GltfPoint normal{};
    for (size_t i = 0; i < 3; ++i) normal[i] = edge(1, i + 1) * edge(2, i + 2) - edge(1, i + 2) * edge(2, i + 1);
    const float length = std::sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    const float lift = to_gltf({1, 0, 0})[0] * static_cast<float>(std::min<int>(face.depth_offset, kMostSteps)) / 32;
    for (float& part : normal) part = length > 0 ? part / length * lift : 0;
    return normal;
}

}  // namespace

GltfGeometry GltfGeometry::of(const Mesh& mesh, const Materials& materials, bool baked) {
    using Corner = std::tuple<u16, std::array<u16, 4>, std::array<float, 2>, GltfPoint>;
    std::map<std::pair<i32, bool>, std::pair<GltfPrimitive, std::map<Corner, u32>>> by_material;
    for (const MeshFace& face : mesh.faces) {
        if (!is_exported(face)) continue;
        if (face.texture && materials.texture(face.texture) == nullptr) continue;
        auto& [primitive, numbers] = by_material[{face.texture.value, face.shown_alpha() != 0}];
        const GltfPoint lift = lift_of(mesh, face);
        const auto points = face.texture ? mesh.texture_points(face) : decltype(mesh.texture_points(face))();
        for (size_t i = 0; i < 3; ++i) {
            const std::array point = {static_cast<float>(points[i][0]), static_cast<float>(points[i][1])};
            const auto colour = colour_of(face, i, materials.palette(), baked);
            const auto [entry, is_new] =
                numbers.try_emplace(Corner{face.corners[i], colour, point, lift}, static_cast<u32>(numbers.size()));
            primitive.indices.push_back(entry->second);
            if (!is_new) continue;
            primitive.sources.push_back(face.corners[i]);
            GltfPoint& position = primitive.positions.emplace_back(to_gltf(mesh.vertices[face.corners[i]]));
            for (size_t axis = 0; axis < 3 && face.depth_offset != 0; ++axis) position[axis] += lift[axis];
            primitive.lifts.push_back(lift);
            primitive.colours.push_back(colour);
            if (face.texture) primitive.texture_points.push_back(point);
        }
    }
    GltfGeometry geometry;
    std::vector<u64> hashes;
    for (auto& [material, parts] : by_material) {
        GltfPrimitive& primitive = geometry.primitives.emplace_back(std::move(parts.first));
        primitive.texture = TextureId(material.first);
        primitive.is_translucent = material.second;
        hashes.insert(hashes.end(), {static_cast<u64>(material.first), hash64(memory_of(primitive.indices)),
                                     hash64(memory_of(primitive.positions)), hash64(memory_of(primitive.colours)),
                                     hash64(memory_of(primitive.texture_points))});
    }
    geometry.hash = hash64(memory_of(hashes));
    return geometry;
}

void GltfGeometry::merge(const GltfGeometry& other, const Vertex& position) {
    const GltfPoint by = to_gltf(position);
    for (const GltfPrimitive& from : other.primitives) {
        const auto found = std::ranges::find_if(primitives, [&](const GltfPrimitive& one) {
            return one.texture == from.texture && one.is_translucent == from.is_translucent;
        });
        GltfPrimitive& to = found != primitives.end()
                                ? *found
                                : primitives.emplace_back(GltfPrimitive{from.texture, from.is_translucent});
        for (const u32 index : from.indices) to.indices.push_back(index + static_cast<u32>(to.positions.size()));
        for (const GltfPoint& point : from.positions)
            to.positions.push_back({point[0] + by[0], point[1] + by[1], point[2] + by[2]});
        to.colours.insert(to.colours.end(), from.colours.begin(), from.colours.end());
        to.texture_points.insert(to.texture_points.end(), from.texture_points.begin(), from.texture_points.end());
    }
    hash = hash64(memory_of(std::vector{hash, other.hash, hash64(memory_of(std::span(position)))}));
}

}  // namespace rc
