#include "formats/scene/shared_light.hpp"

#include <algorithm>
#include <deque>

namespace rc {
namespace {

struct Contact {
    std::array<i32, 4> place{};
    size_t mesh = 0;
    size_t vertex = 0;

    auto operator<=>(const Contact&) const = default;
};

/// The meshes that have a vertex in one place, each once and in rising order.
using Meeting = std::vector<size_t>;

/// Each vertex gets the normals that the other meshes have in its place. `contacts` are those of one place.
void share_normals(std::span<const Contact> contacts, std::vector<std::vector<Normal>>& normals) {
    Normal total;
    for (const Contact& contact : contacts) total.add(normals[contact.mesh][contact.vertex]);
    for (size_t first = 0, end = 0; first < contacts.size(); first = end) {
        std::vector<Normal>& own = normals[contacts[first].mesh];
        Normal others = total;
        for (; end < contacts.size() && contacts[end].mesh == contacts[first].mesh; ++end)
            others.subtract(own[contacts[end].vertex]);
        for (size_t i = first; i < end; ++i) own[contacts[i].vertex].add(others);
    }
}

/// `meetings` has an entry for each vertex of `one`, which is null if it meets no other mesh.
void hide_covered_faces(const TouchingMesh& one, std::span<const TouchingMesh> meshes,
                        std::span<const Meeting* const> meetings) {
    for (MeshFace& face : one.mesh->faces) {
        const Meeting* a = meetings[face.corners[0]];
        const Meeting* b = meetings[face.corners[1]];
        const Meeting* c = meetings[face.corners[2]];
        const auto covers = [&](size_t other) {
            return meshes[other].level == one.level && meshes[other].owner != one.owner &&
                   std::ranges::binary_search(*b, other) && std::ranges::binary_search(*c, other);
        };
        if (a != nullptr && b != nullptr && c != nullptr && std::ranges::any_of(*a, covers))
            face.shading = Shading::hidden;
    }
}

}  // namespace

void light_together(std::span<const TouchingMesh> meshes) {
    std::vector<std::vector<Normal>> normals;
    std::vector<std::vector<const Meeting*>> meeting_of;
    std::vector<Contact> contacts;
    for (size_t i = 0; i < meshes.size(); ++i) {
        const TouchingMesh& one = meshes[i];
        const std::vector<Normal>& own = normals.emplace_back(vertex_normals(*one.mesh));
        meeting_of.emplace_back(own.size());
        for (size_t vertex = 0; vertex < own.size(); ++vertex) {
            const Vertex& v = one.mesh->vertices[vertex];
            if (own[vertex].count == 0) continue;
            contacts.push_back({{v[0] + one.position[0], v[1] + one.position[1], v[2] + one.position[2],
                                 one.is_floor ? 1 + one.level : 0},
                                i,
                                vertex});
        }
    }
    std::sort(contacts.begin(), contacts.end());

    // Any number of vertices can lie in one place, so nothing here goes through their pairs.
    std::deque<Meeting> meetings;
    for (size_t first = 0, end = 0; first < contacts.size(); first = end) {
        while (end < contacts.size() && contacts[end].place == contacts[first].place) ++end;
        const auto together = std::span(contacts).subspan(first, end - first);
        if (together.front().mesh == together.back().mesh) continue;
        share_normals(together, normals);
        Meeting& meeting = meetings.emplace_back();
        for (const Contact& contact : together) {
            if (meeting.empty() || meeting.back() != contact.mesh) meeting.push_back(contact.mesh);
            meeting_of[contact.mesh][contact.vertex] = &meeting;
        }
    }
    for (size_t i = 0; i < meshes.size(); ++i) {
        hide_covered_faces(meshes[i], meshes, meeting_of[i]);
        light_mesh(*meshes[i].mesh, meshes[i].light, normals[i]);
    }
}

}  // namespace rc
