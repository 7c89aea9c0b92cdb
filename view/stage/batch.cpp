#include "view/stage/batch.hpp"

#include <algorithm>
#include <bit>

#include "formats/scene/face_order.hpp"

namespace rc::view {
namespace {

/// Things win over the ground, and decorations over the walls that they hang on.
constexpr int kThingBias = 3;
constexpr int kDecorBias = 6;
constexpr int kMostPriority = 11;
constexpr u32 kNoVertex = UINT32_MAX;

i16 fixed(float value, float steps) {
    const float scaled = std::clamp(value * steps, -32767.0F, 32767.0F);
    return static_cast<i16>(scaled + (scaled < 0 ? -0.5F : 0.5F));
}

bool is_shown(const MeshFace& face) {
    // An unlit face of alpha 254 only bends what is behind it. Large NPCs have a box of them, to be clicked on.
    return face.shading != Shading::hidden && face.alpha < (face.shading == Shading::unlit ? 254 : 255);
}

class PartBuilder {
public:
    PartBuilder(Batch& batch, Part& part, const Mesh& mesh, const Placing& placing)
        : batch_(batch), part_(part), mesh_(mesh), placing_(placing), corners_(mesh.vertices.size()) {
        const auto turn = [](double angle) {
            return glm::vec2(std::cos(radians_of(angle)), std::sin(radians_of(angle)));
        };
        yaw_ = turn(placing.yaw);
        pitch_ = turn(placing.pitch);
        if (placing.size.x == 0) return;
        const glm::vec2 middle = glm::vec2(placing.at) / float{kTileSize};
        const glm::vec2 half = glm::vec2(placing.size.x, placing.size.y) / 2.0F - 0.25F;
        const glm::vec2 low = glm::max(glm::floor(middle - half), -float{Batch::kMostTiles});
        const glm::vec2 high = glm::min(glm::ceil(middle + half), float{Batch::kMostTiles});
        footprint_ = {static_cast<i8>(low.x), static_cast<i8>(low.y), static_cast<i8>(high.x), static_cast<i8>(high.y)};
    }

    /// Faces that are turned away come first, and show only where those are not culled.
    void add_sorted(std::span<const MeshFace> faces, const Ray& sight, int bias) {
        std::vector<FaceAtDepth> facing;
        for (const MeshFace& face : faces) {
            if (!is_shown(face)) continue;
            const auto seen = [&](size_t i) {
                const std::array<i16, 3>& at = corner_at(face.corners[i]).at;
                return Vec(at[0], at[1], at[2]) / double{BatchVertex::kSteps} - sight.from;
            };
            if (glm::dot(glm::cross(seen(1) - seen(0), seen(2) - seen(0)), seen(0)) >= 0) {
                add(face, bias, true);
                continue;
            }
            facing.push_back(
                {&face, static_cast<int>(glm::dot(seen(0) + seen(1) + seen(2), sight.along) / 3) - face.depth_offset});
        }
        for (const MeshFace* face : painting_order(facing)) add(*face, bias, true);
    }

    void add(const MeshFace& face, int bias, bool is_sorted = false) {
        const bool is_textured = static_cast<bool>(face.texture);
        const auto points = is_textured ? mesh_.texture_points(face) : std::array<std::array<double, 2>, 3>();
        const double first_repeat = std::floor(points[0][1]);
        std::array<u32, 3> numbers{};
        bool is_sunken = false;
        for (size_t i = 0; i < 3; ++i) {
            Corner& corner = corner_at(face.corners[i]);
            const BatchVertex vertex{
                corner.at,
                corner.ground,
                face.lit[i],
                static_cast<u16>(face.texture.value + 1),
                {fixed(static_cast<float>(points[i][0]), BatchVertex::kTextureSteps),
                 fixed(static_cast<float>(points[i][1] - first_repeat), BatchVertex::kTextureSteps)},
                footprint_,
                face.shown_alpha(),
                static_cast<u8>(bias)};
            if (corner.last == kNoVertex || batch_.vertices[corner.last] != vertex) {
                corner.last = static_cast<u32>(batch_.vertices.size());
                batch_.vertices.push_back(vertex);
            }
            numbers[i] = corner.last;
            is_sunken = is_sunken || corner.at[2] < corner.ground;
        }
        const Pass pass = is_sorted                                ? kSorted
                          : batch_.vertices[numbers[0]].alpha != 0 ? kTranslucent
                          : is_sunken                              ? kSunken
                                                                   : kOpaque;
        batch_.indices[pass].insert(batch_.indices[pass].end(), numbers.begin(), numbers.end());
        part_.ranges[pass].count += 3;
    }

private:
    struct Corner {
        bool is_placed = false;
        std::array<i16, 3> at{};
        i16 ground = 0;
        u32 last = kNoVertex;
    };

    Corner& corner_at(u16 number) {
        Corner& corner = corners_[number];
        if (std::exchange(corner.is_placed, true)) return corner;
        glm::vec3 p = place_of(mesh_.vertices[number]);
        // A model faces south. Pitch lifts its front, and yaw turns it clockwise.
        p = {p.x, p.y * pitch_.x + p.z * pitch_.y, p.z * pitch_.x - p.y * pitch_.y};
        p = placing_.at + glm::vec3(p.x * yaw_.x + p.y * yaw_.y, p.y * yaw_.x - p.x * yaw_.y, p.z);
        for (int axis = 0; axis < 3; ++axis) corner.at[static_cast<size_t>(axis)] = fixed(p[axis], BatchVertex::kSteps);
        const float ground = placing_.size.x == 0 ? p.z : placing_.ground ? placing_.ground(p) : placing_.at.z;
        corner.ground = fixed(ground, BatchVertex::kSteps);
        part_.bounds.add({p - 1.0F, p + 1.0F});
        if (corner.at[2] >= corner.ground) return corner;
        // In the depth buffer, what is sunken lies somewhere on its footprint.
        part_.bounds.add(glm::vec3(footprint_[0] * kTileSize, footprint_[1] * kTileSize, ground));
        part_.bounds.add(glm::vec3(footprint_[2] * kTileSize, footprint_[3] * kTileSize, ground + 1));
        return corner;
    }

    Batch& batch_;
    Part& part_;
    const Mesh& mesh_;
    const Placing& placing_;
    std::vector<Corner> corners_;
    std::array<i8, 4> footprint_{};
    glm::vec2 yaw_{};
    glm::vec2 pitch_{};
};

}  // namespace

size_t Batch::size_in_bytes() const {
    size_t bytes = vertices.capacity() * sizeof(BatchVertex) + parts.capacity() * sizeof(Part);
    for (const auto& list : indices) bytes += list.capacity() * sizeof(u32);
    return bytes;
}

bool Batch::add(const Thing& thing, int level, const Mesh& mesh, std::span<const MeshFace> faces,
                const Placing& placing) {
    Part part{thing, level};
    for (size_t pass = 0; pass < kPasses; ++pass) part.ranges[pass].first = static_cast<u32>(indices[pass].size());
    const auto layer_of = [](const MeshFace& face) {
        return face.depth_offset * (kMostPriority + 1) + std::min<int>(face.priority, kMostPriority);
    };
    std::vector<int> layers;
    for (const MeshFace& face : faces) {
        if (std::ranges::count(layers, layer_of(face)) == 0) layers.push_back(layer_of(face));
    }
    std::ranges::sort(layers);
    const bool is_decor = thing.type == ThingType::loc && is_wall_decor(thing.shape);
    int bias = thing.type == ThingType::tile ? 0 : is_decor ? kDecorBias : kThingBias;
    PartBuilder builder(*this, part, mesh, placing);
    const auto has_other_priority = [&](const MeshFace& face) { return face.priority != faces.front().priority; };
    if (placing.sight && std::ranges::any_of(faces, has_other_priority)) {
        builder.add_sorted(faces, *placing.sight, bias);
        layers.clear();
    }
    // The game brings a face with a depth offset nearer, and draws higher priorities later. Here each such layer comes
    // a little nearer, which decides between coplanar faces.
    for (const int layer : layers) {
        for (const MeshFace& face : faces) {
            if (layer_of(face) == layer && is_shown(face)) builder.add(face, bias);
        }
        bias = std::min(bias + 1, BatchVertex::kMostBias);
    }
    if (part.triangles() == 0) return false;
    parts.push_back(part);
    return true;
}

}  // namespace rc::view
