#include "formats/scene/lighting.hpp"

#include <algorithm>
#include <cmath>

#include "formats/assets/colour.hpp"

namespace rc {
namespace {

/// Two alphas have meanings of their own.
constexpr u8 kUnlitAlpha = 254;
constexpr u8 kHiddenAlpha = 255;
constexpr u16 kUnlitColour = 128;

template <class T>
int length_of(const std::array<T, 3>& v) {
    return static_cast<int>(std::sqrt(static_cast<double>(v[0] * v[0] + v[1] * v[1] + v[2] * v[2])));
}

Normal face_normal(const Mesh& mesh, const MeshFace& face) {
    const auto edge = [&](size_t corner, size_t axis) {
        return i64{mesh.vertices[face.corners[corner]][axis % 3]} - mesh.vertices[face.corners[0]][axis % 3];
    };
    std::array<i64, 3> cross{};
    for (size_t i = 0; i < 3; ++i) cross[i] = edge(1, i + 1) * edge(2, i + 2) - edge(1, i + 2) * edge(2, i + 1);
    while (std::ranges::max(cross) > 8192 || std::ranges::min(cross) < -8192) {
        for (i64& part : cross) part >>= 1;
    }
    const int length = std::max(length_of(cross), 1);
    Normal normal{.count = 1};
    for (size_t i = 0; i < 3; ++i) normal.sum[i] = static_cast<i32>(cross[i] * 256 / length);
    return normal;
}

}  // namespace

int Light::on(const Normal& normal, bool is_flat) const {
    const int scale = softness * length_of(direction) >> 8;
    const int divisor = is_flat ? scale + scale / 2 : scale * normal.count;
    const int facing = normal.sum[0] * direction[0] + normal.sum[1] * direction[1] + normal.sum[2] * direction[2];
    return ambient + (divisor != 0 ? static_cast<int>(i64{facing} / divisor) : 0);
}

std::vector<Normal> vertex_normals(const Mesh& mesh) {
    std::vector<Normal> normals(mesh.vertices.size());
    for (const MeshFace& face : mesh.faces) {
        if (face.shading != Shading::smooth) continue;
        const Normal normal = face_normal(mesh, face);
        for (const u16 corner : face.corners) normals[corner].add(normal);
    }
    return normals;
}

void light_mesh(Mesh& mesh, const Light& light, std::span<const Normal> normals) {
    for (MeshFace& face : mesh.faces) {
        if (face.alpha == kUnlitAlpha) face.shading = Shading::unlit;
        if (face.alpha == kHiddenAlpha || (face.shading == Shading::unlit && face.texture))
            face.shading = Shading::hidden;
        const auto lit = [&](int level) {
            return face.texture ? static_cast<u16>(std::clamp(level, 2, 126)) : shade(face.colour, level);
        };
        if (face.shading == Shading::smooth) {
            for (size_t i = 0; i < 3; ++i) face.lit[i] = lit(light.on(normals[face.corners[i]]));
        } else {
            face.lit.fill(face.shading == Shading::flat ? lit(light.on(face_normal(mesh, face), true)) : kUnlitColour);
        }
    }
}

}  // namespace rc
