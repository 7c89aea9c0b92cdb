#include "formats/interchange/gltf_export.hpp"

#include <algorithm>

#include "formats/interchange/gltf_writer.hpp"

namespace rc {
namespace {

/// A square, ready to be written.
struct BuiltSquare {
    struct Node {
        std::string name;
        std::string mesh_name;
        int level = 0;
        Vertex position{};
        std::shared_ptr<const GltfGeometry> geometry;
    };

    SquareId id;
    std::vector<Node> nodes;
    /// Of the nodes before they are merged.
    std::vector<NodeType> types;
};

std::vector<BuiltSquare::Node> merged_by_level(const BuiltSquare& square) {
    std::map<int, GltfGeometry> levels;
    for (const BuiltSquare::Node& node : square.nodes) levels[node.level].merge(*node.geometry, node.position);
    std::vector<BuiltSquare::Node> nodes;
    for (auto& [level, geometry] : levels) {
        const std::string name = fmt::format("All of {}, level {}", to_string(square.id), level);
        nodes.push_back({name, name, level, {}, std::make_shared<GltfGeometry>(std::move(geometry))});
    }
    return nodes;
}

BuiltSquare build_square(SquareId id, std::span<const SceneNode> nodes, const Materials& materials,
                         const SceneOptions& options) {
    BuiltSquare built{id};
    std::map<const Mesh*, std::shared_ptr<const GltfGeometry>> geometries;
    for (const SceneNode& node : nodes) {
        auto& geometry = geometries[node.mesh.get()];
        if (!geometry)
            geometry = std::make_shared<GltfGeometry>(GltfGeometry::of(*node.mesh, materials, options.baked));
        if (geometry->primitives.empty()) continue;
        built.nodes.push_back({node.name, node.mesh_name, node.level, node.position, geometry});
        built.types.push_back(node.type);
    }
    if (options.merged) built.nodes = merged_by_level(built);
    return built;
}

size_t add_square(GltfWriter& writer, const BuiltSquare& square, const Vertex& position) {
    std::map<int, std::vector<size_t>> levels;
    for (const BuiltSquare::Node& node : square.nodes)
        levels[node.level].push_back(
            writer.add_node(node.name, writer.add_mesh(node.mesh_name, *node.geometry), node.position));
    std::vector<size_t> groups;
    groups.reserve(levels.size());
    for (const auto& [level, nodes] : levels)
        groups.push_back(writer.add_group(fmt::format("Level {} of {}", level, to_string(square.id)), nodes));
    return writer.add_group("Square " + to_string(square.id), groups, position);
}

}  // namespace

std::string animation_name(const Figure& figure, SeqId id) {
    for (const auto& [use, seq] : figure.seqs) {
        if (seq == id) return fmt::format("{} (seq {})", use, id.value);
    }
    return fmt::format("seq {}", id.value);
}

ExportSummary write_scene(const Path& path, const Materials& materials, const SceneOptions& options, const Jobs& jobs) {
    const SceneSquares squares(materials.library(), options);
    const std::span<const SquareId> ids = squares.ids();
    GltfWriter writer(materials, options.baked);
    ExportSummary summary;
    std::vector<size_t> roots;
    jobs.stream(
        "Building squares", ids.size(),
        [&](size_t i) { return build_square(ids[i], squares.nodes_of(ids[i]), materials, options); },
        [&](const BuiltSquare& square) {
            roots.push_back(add_square(writer, square, squares.position_of(square.id)));
            for (const NodeType type : square.types) summary.count(type);
        });
    summary.squares = roots.size();
    summary.bytes = writer.write(path, roots);
    return summary;
}

ExportSummary write_figure(const Path& path, const Materials& materials, const std::string& name, const Figure& figure,
                           std::span<const SeqId> seqs, bool baked, const std::optional<ModelOrigin>& origin) {
    const auto geometry = GltfGeometry::of(figure.at_rest(), materials, baked);
    if (geometry.primitives.empty()) fail("{}: it has no face that can be seen", name);
    std::vector<GltfPose> poses;
    std::map<i64, size_t> known_poses;
    std::vector<std::pair<SeqId, std::vector<GltfKey>>> animations;
    for (const SeqId id : seqs) {
        const auto clip = Clip::load(materials.library(), id, figure.mesh, name);
        if (!clip) continue;
        std::vector<GltfKey>& keys = animations.emplace_back(id, std::vector<GltfKey>()).second;
        double time = 0;
        for (size_t step = 0; step < clip->size(); time += clip->length(step++)) {
            const auto [entry, is_new] = known_poses.emplace(clip->pose_key(step), poses.size());
            if (is_new)
                poses.push_back({fmt::format("seq {} frame {}", id.value, step), figure.posed(*clip, step).vertices});
            keys.push_back({static_cast<float>(time * Clip::kSecondsPerUnit), entry->second});
        }
        keys.push_back({static_cast<float>(time * Clip::kSecondsPerUnit), keys.back().pose});
    }
    GltfWriter writer(materials, baked);
    const size_t node =
        writer.add_node(name, writer.add_mesh(name, geometry, {poses, nullptr, origin ? origin->text() : ""}));
    for (const auto& [id, keys] : animations)
        writer.add_animation(animation_name(figure, id), node, poses.size(), keys);
    return {.animations = animations.size(), .bytes = writer.write(path, std::span(&node, 1))};
}

}  // namespace rc
