#pragma once

#include <unordered_map>

#include "formats/interchange/glb_file.hpp"
#include "formats/interchange/gltf_geometry.hpp"
#include "formats/scene/skeletal_pose.hpp"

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

/// For each of a mesh's own vertices: its joints, with weights that add up to 1.
using GltfWeights = std::vector<std::vector<std::pair<u16, float>>>;

/// What a mesh may have beside its geometry.
struct GltfMeshParts {
    std::span<const GltfPose> poses;
    const GltfWeights* weights = nullptr;
    /// See ModelOrigin.
    std::string origin;

    bool is_empty() const { return poses.empty() && weights == nullptr && origin.empty(); }
};

/// One of a joint's translation, rotation and scale, for each frame or once for all.
struct GltfChannel {
    size_t node = 0;
    std::string_view path;
    size_t width = 3;
    std::vector<float> values;
};

class GltfWriter {
public:
    /// With `baked`, materials are unlit, since the colours have the light in them.
    GltfWriter(const Materials& materials, bool baked) : materials_(materials), baked_(baked) {}

    /// The geometry must not be empty. Without further parts, geometry that was added before is shared.
    size_t add_mesh(std::string_view name, const GltfGeometry& geometry, const GltfMeshParts& parts = {});
    size_t add_node(std::string_view name, size_t mesh, const Vertex& position = {}, std::optional<size_t> skin = {});
    size_t add_joint(std::string_view name, const BonePose& pose, std::span<const size_t> children);
    /// Its joints are the file's first nodes, one for each matrix.
    size_t add_skin(std::span<const std::array<float, 16>> inverse_binds, size_t root);
    void add_joint_animation(std::string_view name, std::span<const GltfChannel> channels, size_t frames,
                             double seconds_per_frame);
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
    size_t add_times(std::span<const float> seconds);
    void write_weights(JsonWriter& out, const GltfPrimitive& primitive, const GltfWeights& weights);
    void write_primitive(JsonWriter& out, const GltfPrimitive& primitive, const GltfMeshParts& parts);

    const Materials& materials_;
    bool baked_;
    GlbFile file_;
    std::unordered_map<u64, size_t> meshes_;
    std::map<std::pair<i32, bool>, size_t> known_materials_;
    std::optional<size_t> sampler_;
};

}  // namespace rc
