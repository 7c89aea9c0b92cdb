#pragma once

// Many meshes as one set of buffers.

#include <functional>

#include "formats/assets/placement.hpp"
#include "formats/scene/mesh.hpp"
#include "view/stage/camera.hpp"

namespace rc::view {

enum class ThingType : u8 { tile, loc, npc, player, item, effect };
RC_ENUM_NAMES(ThingType, "tile", "loc", "npc", "player", "item", "effect");

/// What some triangles stand for.
struct Thing {
    /// As the index of a loc that a world has put there.
    static constexpr i32 kTemporary = 0;

    ThingType type = ThingType::tile;
    /// Of its definition.
    i32 id = -1;
    /// Tiles and locs have the level on which they are stored, and the others the one on which they are walked.
    Tile at;
    Shape shape = Shape::centrepiece;
    u8 rotation = 0;
    /// An NPC's slot, or a player's number.
    i32 index = -1;

    static Thing loc(const Placement& placement, Point origin) {
        return {ThingType::loc, placement.loc.value, Tile(origin, placement.level).moved(placement.x, placement.y),
                placement.shape, placement.rotation};
    }
    bool operator==(const Thing&) const = default;
};

/// As the shaders read it. Lengths are in half units from the batch's origin.
struct BatchVertex {
    static constexpr float kSteps = 2;
    static constexpr float kTextureSteps = 1024;
    /// Each step of `bias` brings a face nearer in the depth buffer by this share of its distance.
    static constexpr float kBiasShare = 1.0F / 4096;
    static constexpr int kMostBias = 32;

    std::array<i16, 3> at{};
    /// The height of the ground under it.
    i16 ground = 0;
    /// HSL, or the brightness of a texture.
    u16 colour = 0;
    /// The id plus one.
    u16 texture = 0;
    std::array<i16, 2> uv{};
    /// West, south, east and north of the tiles that its thing stands on.
    std::array<i8, 4> footprint{};
    u8 alpha = 0;
    u8 bias = 0;
    u16 padding = 0;

    glm::vec3 place() const { return glm::vec3(at[0], at[1], at[2]) / kSteps; }
    bool operator==(const BatchVertex&) const = default;
};

/// The game paints a thing over the ground that it stands on, even what lies below it. Such faces are "sunken". Those
/// of a moving model with several priorities are "sorted" into the game's order, and painted over each other whatever
/// their depth.
enum Pass { kOpaque, kSunken, kSorted, kTranslucent, kPasses };

/// The triangles of one thing, or of a few tiles of ground.
struct Part {
    struct Range {
        u32 first = 0;
        u32 count = 0;
    };

    Thing thing;
    /// The lowest level from which it is seen.
    int level = 0;
    Bounds bounds;
    /// Of indices.
    std::array<Range, kPasses> ranges{};

    bool is_roof() const { return thing.type == ThingType::loc && rc::is_roof(thing.shape); }
    size_t triangles() const {
        return (ranges[kOpaque].count + ranges[kSunken].count + ranges[kSorted].count + ranges[kTranslucent].count) / 3;
    }
};

/// Where a mesh goes, from the batch's origin.
struct Placing {
    glm::vec3 at{};
    double yaw = 0;
    double pitch = 0;
    /// The tiles that it stands on. With none, it is ground itself or in the air.
    Point size;
    /// The ground's height at a place. Without this it is level with `at`.
    std::function<float(glm::vec3)> ground;
    /// For what is placed anew in each frame: the camera's place, and where it looks. Its faces can then be sorted.
    std::optional<Ray> sight;
};

struct Batch {
    /// Nothing in a batch lies farther from its origin.
    static constexpr int kMostTiles = 127;

    Point origin;
    std::vector<BatchVertex> vertices;
    std::array<std::vector<u32>, kPasses> indices;
    std::vector<Part> parts;

    Vec corner() const { return Vec(origin.x, origin.y, 0) * double{kTileSize}; }
    size_t size_in_bytes() const;
    /// Adds some faces of a lit mesh as one part. Gives false, and adds no part, if none of them shows.
    bool add(const Thing& thing, int level, const Mesh& mesh, std::span<const MeshFace> faces, const Placing& placing);

    /// Calls `visit(a, b, c)` with the vertices of each of a part's triangles in one pass.
    template <class Visit>
    void for_each_triangle(const Part& part, int pass, Visit&& visit) const {
        const Part::Range range = part.ranges[static_cast<size_t>(pass)];
        const u32* index = indices[static_cast<size_t>(pass)].data() + range.first;
        for (u32 i = 0; i < range.count; i += 3)
            visit(vertices[index[i]], vertices[index[i + 1]], vertices[index[i + 2]]);
    }
};

/// A mesh's vertex as a place.
inline glm::vec3 place_of(const Vertex& vertex) {
    return {vertex[0], vertex[2], -vertex[1]};
}

}  // namespace rc::view
