#pragma once

// The named meshes that a scene is written from, in either format.

#include "formats/scene/game_state.hpp"
#include "formats/scene/mesh.hpp"
#include "formats/scene/surroundings.hpp"

namespace rc {

struct SceneNpc {
    NpcId npc;
    /// Its south-west tile, on the level where it is seen.
    Tile at;
};

struct SceneOptions {
    Regions regions;
    /// As they are seen, so a bridge is on level 0. Empty for all.
    std::vector<int> levels;
    bool roofs = true;
    bool baked = true;
    /// One mesh for each level of a square, in place of a node for each loc.
    bool merged = false;
    GameState state;
    std::vector<SceneNpc> npcs;
};

enum class NodeType : u8 { ground, loc, npc };

struct SceneNode {
    NodeType type = NodeType::ground;
    std::string name;
    std::string mesh_name;
    int level = 0;
    /// From the square's south-west corner.
    Vertex position{};
    /// Nodes that look alike may share one.
    std::shared_ptr<const Mesh> mesh;
};

/// What an export wrote.
struct ExportSummary {
    size_t squares = 0;
    size_t locs = 0;
    size_t npcs = 0;
    size_t animations = 0;
    u64 bytes = 0;

    void count(NodeType type) {
        locs += type == NodeType::loc ? 1 : 0;
        npcs += type == NodeType::npc ? 1 : 0;
    }
};

/// The chosen squares. A scene's origin is the south-west corner of the box around them.
class SceneSquares {
public:
    /// Fails if there are none.
    SceneSquares(const Library& library, const SceneOptions& options);

    std::span<const SquareId> ids() const { return ids_; }
    Vertex position_of(SquareId square) const;
    /// It is thread safe. An NPC stands in the first frame of its idle animation, and faces south.
    std::vector<SceneNode> nodes_of(SquareId square) const;

private:
    void add_npc(const Surroundings& map, const SceneNpc& placed, std::vector<SceneNode>& nodes) const;

    const Library& library_;
    const SceneOptions& options_;
    std::vector<SquareId> ids_;
    Point corner_;
    SquareCache squares_;
};

}  // namespace rc
