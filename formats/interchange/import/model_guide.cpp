#include "formats/interchange/import/model_guide.hpp"

#include <algorithm>

#include "formats/scene/lighting.hpp"

namespace rc {
namespace {

Vertex sum_of(const FaceCorners& corners) {
    Vertex sum{};
    for (const Vertex& corner : corners) sum = {sum[0] + corner[0], sum[1] + corner[1], sum[2] + corner[2]};
    return sum;
}

size_t nearest_of(std::span<const Vertex> points, const Vertex& to) {
    const auto distance = [&](const Vertex& point) {
        double sum = 0;
        for (size_t axis = 0; axis < 3; ++axis) sum += std::pow(static_cast<double>(point[axis]) - to[axis], 2);
        return sum;
    };
    return static_cast<size_t>(std::ranges::min_element(points, {}, distance) - points.begin());
}

/// Programs round colours on their way through.
bool is_close(Rgba one, int rgb) {
    const Rgba other = Rgba::of(rgb);
    return std::abs(one.r - other.r) + std::abs(one.g - other.g) + std::abs(one.b - other.b) <= 1;
}

}  // namespace

ModelGuide::ModelGuide(const Model& model, const Palette& palette)
    : model_(model), palette_(palette), lit_(Mesh::of(model)) {
    light_mesh(lit_, Light());
    for (const MeshFace& face : lit_.faces) {
        const FaceCorners corners = {model.vertices[face.corners[0]], model.vertices[face.corners[1]],
                                     model.vertices[face.corners[2]]};
        if (is_exported(face)) faces_.emplace(corners, middles_.size());
        middles_.push_back(sum_of(corners));
    }
}

bool ModelGuide::has_same_look(const MeshFace& face, const Triangle& triangle, size_t turn) const {
    if (face.texture != triangle.texture) return false;
    const auto all = [&](auto&& holds) {
        return holds(triangle.corners[turn], 0) && holds(triangle.corners[(turn + 1) % 3], 1) &&
               holds(triangle.corners[(turn + 2) % 3], 2);
    };
    using Corner = Triangle::Corner;
    const int alpha = 255 - triangle.corners[0].colour.a;
    if (face.texture) {
        const auto points = lit_.texture_points(face);
        return (alpha == face.alpha || alpha == 0) && all([&](const Corner& corner, size_t i) {
                   const auto is_near = [&](size_t axis) {
                       return std::abs(corner.texture_point[axis] - points[i][axis]) <=
                              1e-3 * (1 + std::abs(points[i][axis]));
                   };
                   return is_near(0) && is_near(1);
               });
    }
    return alpha == face.alpha &&
           (all([&](const Corner& corner, size_t) { return is_close(corner.colour, palette_.rgb(face.colour)); }) ||
            all([&](const Corner& corner, size_t i) { return is_close(corner.colour, palette_.rgb(face.lit[i])); }));
}

std::optional<ModelGuide::Match> ModelGuide::take(const FaceCorners& corners, const Triangle& triangle) {
    std::optional<Match> best;
    auto taken = faces_.end();
    for (size_t turn = 0; turn < 3; ++turn) {
        const FaceCorners turned = {corners[turn], corners[(turn + 1) % 3], corners[(turn + 2) % 3]};
        for (auto at = faces_.lower_bound(turned);
             at != faces_.end() && at->first == turned && !(best && best->has_same_look); ++at) {
            const MeshFace& face = lit_.faces[at->second];
            Match match{at->second, {}, has_same_look(face, triangle, turn)};
            for (size_t i = 0; i < 3; ++i) match.vertices[(turn + i) % 3] = face.corners[i];
            if (!best || match.has_same_look) std::tie(best, taken) = std::pair(match, at);
        }
    }
    if (best) faces_.erase(taken);
    return best;
}

size_t ModelGuide::nearest_vertex(const Vertex& point) const {
    return nearest_of(model_.vertices, point);
}

size_t ModelGuide::nearest_face(const FaceCorners& corners) const {
    return nearest_of(middles_, sum_of(corners));
}

}  // namespace rc
