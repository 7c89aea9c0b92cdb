#include "formats/scene/portrait.hpp"

#include <cfloat>

#include <glm/gtc/matrix_transform.hpp>

#include "formats/scene/draw_mesh.hpp"

namespace rc {
namespace {

/// The mesh is blown up to this radius, so that whole numbers are fine enough for a large picture.
constexpr double kPortraitRadius = 8192;
constexpr i32 kPortraitDistance = 6 * 8192;

/// Some figures have such a box around them, to be clicked.
constexpr u8 kNearlyClear = 250;

struct Extent {
    glm::dvec3 low{DBL_MAX};
    glm::dvec3 high{-DBL_MAX};

    glm::dvec3 middle() const { return (low + high) / 2.0; }
};

/// Of the corners that are drawn, after `place`.
template <class Place>
Extent extent_of(const Mesh& mesh, Place&& place) {
    Extent extent;
    for (const MeshFace& face : mesh.faces) {
        for (size_t i = 0; i < 3 && face.shading != Shading::hidden; ++i) {
            const Vertex& v = mesh.vertices[face.corners[i]];
            const glm::dvec3 point = place(glm::dvec3(v[0], v[1], v[2]));
            extent = {glm::min(extent.low, point), glm::max(extent.high, point)};
        }
    }
    return extent;
}

void face_the_camera(Mesh& mesh, const PortraitView& view) {
    const Extent box = extent_of(mesh, [](const glm::dvec3& point) { return point; });
    if (box.low.x > box.high.x) fail("it has no face that can be seen");
    const double scale = kPortraitRadius * 2 / std::max(glm::length(box.high - box.low), 1.0);
    const glm::dmat3 turn(glm::rotate(glm::rotate(glm::dmat4(1), glm::radians(view.pitch), {1, 0, 0}),
                                      glm::radians(view.yaw), {0, 1, 0}));
    for (Vertex& v : mesh.vertices) {
        const glm::dvec3 point = turn * (glm::dvec3(v[0], v[1], v[2]) - box.middle()) * scale;
        const glm::ivec3 whole(glm::round(glm::clamp(point, -1e8, 1e8)));
        v = {whole.x, whole.y, whole.z};
    }
}

}  // namespace

Image draw_portrait(Mesh mesh, const Materials& materials, const PortraitView& view) {
    constexpr double kFilled = 0.96;
    std::erase_if(mesh.faces, [](const MeshFace& face) { return face.shown_alpha() >= kNearlyClear; });
    face_the_camera(mesh, view);
    const Extent seen = extent_of(mesh, [](const glm::dvec3& point) { return point / (point.z + kPortraitDistance); });
    const glm::dvec2 size = glm::dvec2(view.size.x, view.size.y) * 2.0;
    const glm::dvec2 fitting = size * kFilled / glm::max(glm::dvec2(seen.high - seen.low), 0.01);
    const double focal_length = std::min(fitting.x, fitting.y);
    const glm::ivec2 centre(glm::clamp(size / 2.0 - glm::dvec2(seen.middle()) * focal_length, -32000.0, 32000.0));
    const auto drawn_on = [&](int rgb) {
        Image image(view.size.x * 2, view.size.y * 2, Rgba::of(rgb));
        draw_mesh(image, mesh,
                  {.centre = {centre.x, centre.y},
                   .distance = kPortraitDistance,
                   .focal_length = static_cast<i32>(focal_length)},
                  materials);
        return image.halved();
    };
    // The game's way of drawing has no alpha, but how much of two backgrounds shows through gives it.
    Image image = drawn_on(0x000000);
    const Image on_white = drawn_on(0xFFFFFF);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            Rgba& pixel = image.at(x, y);
            const int alpha = std::clamp(255 - (on_white.at(x, y).g - pixel.g), 0, 255);
            const auto unmixed = [&](u8 channel) {
                return static_cast<u8>(std::min(channel * 255 / std::max(alpha, 1), 255));
            };
            pixel = {unmixed(pixel.r), unmixed(pixel.g), unmixed(pixel.b), static_cast<u8>(alpha)};
        }
    }
    return image;
}

}  // namespace rc
