#include "formats/interchange/gltf_export.hpp"

#include <algorithm>

#include "formats/assets/names.hpp"
#include "formats/interchange/gltf_writer.hpp"
#include "formats/scene/ground.hpp"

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
    size_t locs = 0;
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

BuiltSquare build_square(const Surroundings& map, const Materials& materials, const SceneOptions& options) {
    BuiltSquare built{map.id()};
    if (map.square(0, 0) == nullptr) return built;
    const auto is_wanted = [&](int level) {
        return options.levels.empty() || std::ranges::count(options.levels, level) > 0;
    };
    const Scenery scenery = build_scenery(map, materials.library(), options.state);
    const auto ground = build_ground(map, materials.library(), scenery.shadows);
    std::map<const Mesh*, std::shared_ptr<const GltfGeometry>> geometries;
    const auto add = [&](const Mesh& mesh, BuiltSquare::Node node) {
        if (!is_wanted(node.level)) return false;
        auto& geometry = geometries[&mesh];
        if (!geometry) geometry = std::make_shared<GltfGeometry>(GltfGeometry::of(mesh, materials, options.baked));
        if (geometry->primitives.empty()) return false;
        built.nodes.emplace_back(std::move(node)).geometry = geometry;
        return true;
    };
    for (int level = 0; level < kLevels; ++level) {
        const std::string name = fmt::format("Ground of {}, level {}", to_string(map.id()), level);
        add(ground[static_cast<size_t>(level)], {name, name, level});
    }
    for (const SceneLoc& loc : scenery.locs) {
        const Placement& at = loc.placement;
        if (!options.roofs && is_roof(at.shape)) continue;
        const std::string name =
            fmt::format("{} {}", loc.name == kNoName ? "Loc" : without_tags(loc.name), at.loc.value);
        // The game draws these over the ground. With a depth buffer they need to lie above it.
        const int lift = at.shape == Shape::floor_decor ? 1 : 0;
        const Vertex position{loc.position[0], loc.position[1] - lift, loc.position[2]};
        if (add(*loc.mesh, {fmt::format("{} at {}", name, to_string(map.square(0, 0)->tile_of(at))), name,
                            std::max(loc.shown_from, 0), position}))
            ++built.locs;
    }
    if (options.merged) built.nodes = merged_by_level(built);
    return built;
}

size_t add_square(GltfWriter& writer, const BuiltSquare& square, Point corner) {
    std::map<int, std::vector<size_t>> levels;
    for (const BuiltSquare::Node& node : square.nodes)
        levels[node.level].push_back(
            writer.add_node(node.name, writer.add_mesh(node.mesh_name, *node.geometry), node.position));
    std::vector<size_t> groups;
    groups.reserve(levels.size());
    for (const auto& [level, nodes] : levels)
        groups.push_back(writer.add_group(fmt::format("Level {} of {}", level, to_string(square.id)), nodes));
    const Point origin = square.id.origin();
    return writer.add_group("Square " + to_string(square.id), groups,
                            {(origin.x - corner.x) * 128, 0, (origin.y - corner.y) * 128});
}

std::string animation_name(const Figure& figure, SeqId id) {
    for (const auto& [use, seq] : figure.seqs) {
        if (seq == id) return fmt::format("{} (seq {})", use, id.value);
    }
    return fmt::format("seq {}", id.value);
}

}  // namespace

GltfSummary write_scene(const Path& path, const Materials& materials, const SceneOptions& options, const Jobs& jobs) {
    const std::vector<SquareId> ids = options.regions.select(materials.library().source().squares());
    if (ids.empty()) fail("the {} has no squares", materials.library().source().noun());
    Point corner = ids.front().origin();
    for (const SquareId id : ids) corner.y = std::min(corner.y, id.origin().y);
    const SquareCache squares(materials.library(), options.regions);
    GltfWriter writer(materials, options.baked);
    GltfSummary summary;
    std::vector<size_t> roots;
    jobs.stream(
        "Building squares", ids.size(),
        [&](size_t i) { return build_square(Surroundings(squares, ids[i]), materials, options); },
        [&](const BuiltSquare& square) {
            roots.push_back(add_square(writer, square, corner));
            summary.locs += square.locs;
        });
    summary.squares = roots.size();
    summary.bytes = writer.write(path, roots);
    return summary;
}

GltfSummary write_figure(const Path& path, const Materials& materials, const std::string& name, const Figure& figure,
                         std::span<const SeqId> seqs, bool baked) {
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
    const size_t node = writer.add_node(name, writer.add_mesh(name, geometry, poses));
    for (const auto& [id, keys] : animations)
        writer.add_animation(animation_name(figure, id), node, poses.size(), keys);
    return {.animations = animations.size(), .bytes = writer.write(path, std::span(&node, 1))};
}

}  // namespace rc
