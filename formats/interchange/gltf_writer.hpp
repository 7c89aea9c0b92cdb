#pragma once

#include <unordered_map>

#include "formats/interchange/glb_file.hpp"
#include "formats/interchange/gltf_geometry.hpp"

namespace rc {

/// One pose of a mesh, as a morph target.
struct GltfPose {
    std::string name;
    std::vector<Vertex> vertices;
};

/// From this time on, a pose shows.
struct GltfKey {
    float seconds = 0;
    size_t pose = 0;
};

class GltfWriter {
public:
    /// With `baked`, materials are unlit, since the colours have the light in them.
    GltfWriter(const Materials& materials, bool baked) : materials_(materials), baked_(baked) {}

    /// The geometry must not be empty. Without poses, geometry that was added before is shared.
    size_t add_mesh(std::string_view name, const GltfGeometry& geometry, std::span<const GltfPose> poses = {});
    size_t add_node(std::string_view name, size_t mesh, const Vertex& position = {});
    size_t add_group(std::string_view name, std::span<const size_t> children, const Vertex& position = {});
    /// Shows one of the node's `pose_count` poses after another, without blending, as the game does.
    void add_animation(std::string_view name, size_t node, size_t pose_count, std::span<const GltfKey> keys);

    /// Gives the file's size.
    u64 write(const Path& path, std::span<const size_t> roots);

private:
    size_t add_accessor(ByteSpan bytes, size_t count, std::string_view type, int component, int target,
                        const GlbFile::Fill& more = {});
    size_t add_points(std::span<const GltfPoint> points);
    size_t add_indices(const GltfPrimitive& primitive);
    size_t material_for(const GltfPrimitive& primitive);
    size_t add_texture(TextureId id);
    void write_primitive(JsonWriter& out, const GltfPrimitive& primitive, std::span<const GltfPose> poses);

    const Materials& materials_;
    bool baked_;
    GlbFile file_;
    std::unordered_map<u64, size_t> meshes_;
    std::map<std::pair<i32, bool>, size_t> known_materials_;
    std::optional<size_t> sampler_;
};

}  // namespace rc
