#pragma once

// The game lights a mesh once, in its rest pose, with one fixed light.

#include "formats/scene/mesh.hpp"

namespace rc {

/// The sum of some faces' normals, each 256 long.
struct Normal {
    Vertex sum{};
    int count = 0;

    void add(const Normal& other) {
        sum = {sum[0] + other.sum[0], sum[1] + other.sum[1], sum[2] + other.sum[2]};
        count += other.count;
    }
    void subtract(const Normal& other) { add({{-other.sum[0], -other.sum[1], -other.sum[2]}, -other.count}); }
};

struct Light {
    int ambient = 64;
    /// More gives less contrast.
    int softness = 768;
    Vertex direction{-50, -10, -50};

    /// From a definition's `ambient` and `contrast`.
    static Light for_loc(int ambient, int contrast, Build build) {
        return {64 + ambient, 768 + contrast * (build.era() == Era::old_school ? 25 : 5)};
    }
    static Light for_item(int ambient, int contrast) { return {64 + ambient, 768 + contrast * 5}; }
    static Light for_actor(int ambient, int contrast) { return {64 + ambient, 850 + contrast * 5, {-30, -50, -30}}; }

    /// In 128ths. A flat face gets a third less of the directed light.
    int on(const Normal& normal, bool is_flat = false) const;
};

/// Of the smooth faces at each vertex.
std::vector<Normal> vertex_normals(const Mesh& mesh);

/// Fills in each face's `lit`, and hides the faces that the game hides.
void light_mesh(Mesh& mesh, const Light& light, std::span<const Normal> normals);
inline void light_mesh(Mesh& mesh, const Light& light) {
    light_mesh(mesh, light, vertex_normals(mesh));
}

}  // namespace rc
