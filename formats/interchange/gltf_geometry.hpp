#pragma once

// A mesh in glTF's terms: metres (a tile is one), x east, y up, z south, and linear colours.

#include "formats/scene/materials.hpp"
#include "formats/scene/mesh.hpp"

namespace rc {

using GltfPoint = std::array<float, 3>;

constexpr GltfPoint to_gltf(const Vertex& v) {
    return {static_cast<float>(v[0]) / 128, static_cast<float>(-v[1]) / 128, static_cast<float>(-v[2]) / 128};
}

/// False for a face that the game hides, or that has two corners on one vertex.
inline bool is_exported(const MeshFace& face) {
    const auto& [a, b, c] = face.corners;
    return face.shading != Shading::hidden && a != b && b != c && a != c;
}

/// The faces that have one material.
struct GltfPrimitive {
    TextureId texture;
    bool is_translucent = false;
    std::vector<u32> indices;
    /// For each of its vertices: the mesh's own that it stands for, and its values.
    std::vector<u16> sources;
    std::vector<GltfPoint> positions;
    std::vector<std::array<u16, 4>> colours;
    std::vector<std::array<float, 2>> texture_points;
    /// How far its face's depth offset has moved it from that vertex.
    std::vector<GltfPoint> lifts;
};

struct GltfGeometry {
    /// Empty if no face can be seen. Faces whose texture is a gap are left out.
    std::vector<GltfPrimitive> primitives;
    /// Equal for geometry that is.
    u64 hash = 0;

    /// With `baked`, the colours have the game's lighting in them. It is thread safe.
    static GltfGeometry of(const Mesh& mesh, const Materials& materials, bool baked);
    /// Adds another at a position. The result cannot be posed.
    void merge(const GltfGeometry& other, const Vertex& position);
};

}  // namespace rc
