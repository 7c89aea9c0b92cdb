#include "formats/scene/draw_mesh.hpp"

#include <algorithm>

#include <glm/glm.hpp>

#include "formats/scene/angles.hpp"
#include "formats/scene/face_order.hpp"

namespace rc {
namespace {

struct Projected {
    Vertex seen{};
    i64 x = 0;
    i64 y = 0;
    /// From the plane through the mesh's origin.
    int depth = 0;
};

std::vector<Projected> project(const Mesh& mesh, const MeshView& view) {
    const Angle pitch(view.rotation[0]);
    const Angle yaw(view.rotation[1]);
    const Angle roll(view.rotation[2]);
    const Vertex origin{view.offset[0], view.offset[1] + view.drop + pitch.times_sine(view.distance),
                        view.offset[1] + pitch.times_cosine(view.distance)};
    Vertex seen_origin = origin;
    pitch.turn(seen_origin[2], seen_origin[1]);
    std::vector<Projected> points;
    for (Vertex v : mesh.vertices) {
        roll.turn(v[0], v[1]);
        yaw.turn(v[0], v[2]);
        v = {v[0] + origin[0], v[1] + origin[1], v[2] + origin[2]};
        pitch.turn(v[2], v[1]);
        const i64 divisor = std::max(view.orthographic ? view.distance : v[2], 1);
        const auto on_screen = [&](i32 along) {
            return std::clamp<i64>(i64{along} * view.focal_length / divisor, -100000, 100000);
        };
        points.push_back({v, view.centre.x + on_screen(v[0]), view.centre.y + on_screen(v[1]), v[2] - seen_origin[2]});
    }
    return points;
}

i64 doubled_area(const Projected& a, const Projected& b, const Projected& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// The faces toward the camera, by priority and then from far to near.
std::vector<const MeshFace*> drawing_order(const Mesh& mesh, std::span<const Projected> points, bool orthographic) {
    std::vector<FaceAtDepth> faces;
    for (const MeshFace& face : mesh.faces) {
        const Projected& a = points[face.corners[0]];
        const Projected& b = points[face.corners[1]];
        const Projected& c = points[face.corners[2]];
        const bool is_behind = !orthographic && std::min({a.seen[2], b.seen[2], c.seen[2]}) <= 0;
        if (face.shading == Shading::hidden || is_behind || doubled_area(a, b, c) >= 0) continue;
        faces.push_back({&face, (a.depth + b.depth + c.depth) / 3});
    }
    return painting_order(faces);
}

/// Calls `visit(x, y)` for the pixels that the game's fixed-point edges enclose.
template <class Visit>
void for_each_pixel(const Image& image, std::array<Projected, 3> corners, Visit&& visit) {
    std::sort(corners.begin(), corners.end(), [](const Projected& a, const Projected& b) { return a.y < b.y; });
    const auto edge = [](const Projected& from, const Projected& to, i64 y) {
        return (from.x * 65536 + (to.x - from.x) * 65536 / (to.y - from.y) * (y - from.y)) >> 16;
    };
    for (i64 y = std::max<i64>(corners[0].y, 0); y < std::min<i64>(corners[2].y, image.height()); ++y) {
        const i64 a = edge(corners[0], corners[2], y);
        const i64 b = y < corners[1].y ? edge(corners[0], corners[1], y) : edge(corners[1], corners[2], y);
        for (i64 x = std::max<i64>(std::min(a, b), 0); x < std::min<i64>(std::max(a, b), image.width()); ++x)
            visit(static_cast<int>(x), static_cast<int>(y));
    }
}

/// The face's `lit` across the screen, in 256ths.
class Ramp {
public:
    Ramp(const std::array<Projected, 3>& p, const std::array<u16, 3>& lit)
        : low_(std::ranges::min(lit) & ~0x7F), high_(std::ranges::max(lit) | 0x7F) {
        // Rounding errors grow from the topmost corner, as in the game.
        const auto top = static_cast<size_t>(std::ranges::min_element(p, {}, &Projected::y) - p.begin());
        first_ = p[top];
        start_ = i64{lit[top]} * 256;
        const i64 second = lit[1] - lit[0];
        const i64 third = lit[2] - lit[0];
        const i64 area = doubled_area(p[0], p[1], p[2]);
        per_x_ = ((p[2].y - p[0].y) * second - (p[1].y - p[0].y) * third) * 256 / area;
        per_y_ = ((p[1].x - p[0].x) * third - (p[2].x - p[0].x) * second) * 256 / area;
    }

    u16 at(int x, int y) const {
        return static_cast<u16>(
            std::clamp((start_ + (x + 1 - first_.x) * per_x_ + (y - first_.y) * per_y_) >> 8, low_, high_));
    }

private:
    Projected first_;
    i64 start_ = 0;
    i64 low_;
    i64 high_;
    i64 per_x_ = 0;
    i64 per_y_ = 0;
};

Rgba scaled(Rgba colour, int by) {
    return {static_cast<u8>(colour.r * by >> 8), static_cast<u8>(colour.g * by >> 8),
            static_cast<u8>(colour.b * by >> 8), 255};
}

/// A texture is clamped along u, and repeats along v.
Rgba texel(const Image& texture, double u, double v) {
    if (!std::isfinite(u) || !std::isfinite(v)) return texture.at(0, 0);
    const auto x = static_cast<int>(std::clamp(u, 0.0, 1.0) * texture.width());
    const auto y = static_cast<int>((v - std::floor(v)) * texture.height());
    return texture.at(std::min(x, texture.width() - 1), std::min(y, texture.height() - 1));
}

void draw_textured(Image& image, const std::array<Projected, 3>& corners, const MeshFace& face,
                   std::span<const Projected> points, const MeshView& view, const Image& texture) {
    const auto seen = [&](size_t axis) {
        const Vertex& v = points[face.texture_axes[axis]].seen;
        return glm::dvec3(v[0], v[1], view.orthographic ? view.distance : v[2]);
    };
    // This gives where the ray through a pixel meets the texture's plane.
    const glm::dmat3 to_texture = glm::inverse(glm::dmat3(seen(1) - seen(0), seen(2) - seen(0), seen(0)));
    const Ramp ramp(corners, face.lit);
    for_each_pixel(image, corners, [&](int x, int y) {
        const glm::dvec3 hit = to_texture * glm::dvec3(x - view.centre.x, y - view.centre.y, view.focal_length);
        const Rgba colour = texel(texture, hit.x / hit.z, hit.y / hit.z);
        if (colour.a == 0) return;
        const int alpha = face.shown_alpha();
        image.at(x, y) = Rgba::of(scaled(scaled(colour, ramp.at(x, y) * 2), 256 - alpha).rgb() +
                                  scaled(image.at(x, y), alpha).rgb());
    });
}

}  // namespace

void draw_mesh(Image& image, const Mesh& mesh, const MeshView& view, const Materials& materials) {
    const std::vector<Projected> points = project(mesh, view);
    for (const MeshFace* face : drawing_order(mesh, points, view.orthographic)) {
        const std::array corners = {points[face->corners[0]], points[face->corners[1]], points[face->corners[2]]};
        if (face->texture) {
            if (const Image* texture = materials.texture(face->texture))
                draw_textured(image, corners, *face, points, view, *texture);
            continue;
        }
        const Ramp ramp(corners, face->lit);
        for_each_pixel(image, corners, [&](int x, int y) {
            // Where nothing lies behind a translucent face, the game blends it with black.
            const int rgb = scaled(Rgba::of(materials.palette().rgb(ramp.at(x, y))), 256 - face->alpha).rgb() +
                            scaled(image.at(x, y), face->alpha).rgb();
            if (rgb != 0) image.at(x, y) = Rgba::of(rgb);
        });
    }
}

}  // namespace rc
