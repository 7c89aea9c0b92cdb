#include "formats/interchange/scene_nodes.hpp"

#include <algorithm>

#include "formats/assets/names.hpp"
#include "formats/scene/figures.hpp"
#include "formats/scene/ground.hpp"
#include "formats/scene/scenery.hpp"

namespace rc {

SceneSquares::SceneSquares(const Library& library, const SceneOptions& options)
    : library_(library),
      options_(options),
      ids_(options.regions.select(library.source().squares())),
      squares_(library, options.regions) {
    if (ids_.empty()) fail("the {} has no squares", library.source().noun());
    corner_ = ids_.front().origin();
    for (const SquareId id : ids_) corner_.y = std::min(corner_.y, id.origin().y);
}

Vertex SceneSquares::position_of(SquareId square) const {
    return {(square.origin().x - corner_.x) * 128, 0, (square.origin().y - corner_.y) * 128};
}

void SceneSquares::add_npc(const Surroundings& map, const SceneNpc& placed, std::vector<SceneNode>& nodes) const {
    const Npc* npc = options_.state.morphed(library_, library_.find(placed.npc, placed.at));
    const auto figure = npc != nullptr ? npc_figure(library_, *npc) : std::nullopt;
    if (!figure) return;
    const std::string name =
        fmt::format("{} {}", npc->name == kNoName ? "NPC" : without_tags(npc->name), placed.npc.value);
    const auto clip = Clip::load(library_, npc->stand_seq, figure->mesh, name);
    const Point tile(placed.at.x % kSquareSize, placed.at.y % kSquareSize);
    const int half = std::clamp(npc->size, 1, kSquareSize) * 64;
    Vertex position{tile.x * 128 + half, 0, tile.y * 128 + half};
    const int stored_level = std::min(placed.at.level + (map.is_bridge(tile.x, tile.y) ? 1 : 0), kLevels - 1);
    position[1] = map.height_at(stored_level, position[0], position[2]);
    nodes.push_back({NodeType::npc, fmt::format("{} at {}", name, to_string(placed.at)), name, placed.at.level,
                     position, std::make_shared<const Mesh>(clip ? figure->posed(*clip, 0) : figure->at_rest())});
}

std::vector<SceneNode> SceneSquares::nodes_of(SquareId square) const {
    const Surroundings map(squares_, square);
    std::vector<SceneNode> nodes;
    if (map.square(0, 0) == nullptr) return nodes;
    const Scenery scenery = build_scenery(map, library_, options_.state);
    auto ground = build_ground(map, library_, scenery.shadows);
    for (int level = 0; level < kLevels; ++level) {
        const std::string name = fmt::format("Ground of {}, level {}", to_string(square), level);
        nodes.push_back({NodeType::ground,
                         name,
                         name,
                         level,
                         {},
                         std::make_shared<const Mesh>(std::move(ground[static_cast<size_t>(level)]))});
    }
    for (const SceneLoc& loc : scenery.locs) {
        const Placement& at = loc.placement;
        if (!options_.roofs && is_roof(at.shape)) continue;
        const std::string name =
            fmt::format("{} {}", loc.name == kNoName ? "Loc" : without_tags(loc.name), at.loc.value);
        // The game draws these over the ground. With a depth buffer they need to lie above it.
        const int lift = at.shape == Shape::floor_decor ? 1 : 0;
        nodes.push_back({NodeType::loc,
                         fmt::format("{} at {}", name, to_string(map.square(0, 0)->tile_of(at))),
                         name,
                         std::max(loc.shown_from, 0),
                         {loc.position[0], loc.position[1] - lift, loc.position[2]},
                         loc.mesh});
    }
    for (const SceneNpc& placed : options_.npcs) {
        if (SquareId::of(placed.at.point()) == square) add_npc(map, placed, nodes);
    }
    std::erase_if(nodes, [&](const SceneNode& node) {
        return !options_.levels.empty() && std::ranges::count(options_.levels, node.level) == 0;
    });
    return nodes;
}

}  // namespace rc
