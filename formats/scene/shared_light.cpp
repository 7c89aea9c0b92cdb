#include "formats/scene/shared_light.hpp"

#include <algorithm>

namespace rc {
namespace {

struct Contact {
    std::array<i32, 4> place{};
    size_t mesh = 0;
    size_t vertex = 0;

    auto operator<=>(const Contact&) const = default;
};

/// For each vertex, the other locs' meshes that have one there.
using Neighbours = std::vector<std::vector<size_t>>;

void hide_covered_faces(Mesh& mesh, const Neighbours& neighbours) {
    for (MeshFace& face : mesh.faces) {
        for (const size_t other : neighbours[face.corners[0]]) {
            if (std::ranges::count(neighbours[face.corners[1]], other) > 0 &&
                std::ranges::count(neighbours[face.corners[2]], other) > 0)
                face.shading = Shading::hidden;
        }
    }
}

}  // namespace

void light_together(std::span<const TouchingMesh> meshes) {
    std::vector<std::vector<Normal>> alone;
    std::vector<Neighbours> neighbours;
    std::vector<Contact> contacts;
    for (size_t i = 0; i < meshes.size(); ++i) {
        const TouchingMesh& one = meshes[i];
        const std::vector<Normal>& normals = alone.emplace_back(vertex_normals(*one.mesh));
        neighbours.emplace_back(normals.size());
        for (size_t vertex = 0; vertex < normals.size(); ++vertex) {
            const Vertex& v = one.mesh->vertices[vertex];
            if (normals[vertex].count == 0) continue;
            contacts.push_back({{v[0] + one.position[0], v[1] + one.position[1], v[2] + one.position[2],
                                 one.is_floor ? 1 + one.level : 0},
                                i,
                                vertex});
        }
    }
    std::sort(contacts.begin(), contacts.end());
    std::vector<std::vector<Normal>> shared = alone;
    const auto meet = [&](const Contact& a, const Contact& b) {
        shared[a.mesh][a.vertex].add(alone[b.mesh][b.vertex]);
        if (meshes[a.mesh].level == meshes[b.mesh].level && meshes[a.mesh].owner != meshes[b.mesh].owner)
            neighbours[a.mesh][a.vertex].push_back(b.mesh);
    };
    for (size_t a = 0; a < contacts.size(); ++a) {
        for (size_t b = a + 1; b < contacts.size() && contacts[b].place == contacts[a].place; ++b) {
            if (contacts[a].mesh == contacts[b].mesh) continue;
            meet(contacts[a], contacts[b]);
            meet(contacts[b], contacts[a]);
        }
    }
    for (size_t i = 0; i < meshes.size(); ++i) {
        hide_covered_faces(*meshes[i].mesh, neighbours[i]);
        light_mesh(*meshes[i].mesh, meshes[i].light, shared[i]);
    }
}

}  // namespace rc
