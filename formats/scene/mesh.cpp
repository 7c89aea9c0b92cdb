#include "formats/scene/mesh.hpp"

#include <algorithm>

#include "formats/scene/angles.hpp"

namespace rc {
namespace {

template <class List>
int entry_or(const List& list, size_t index, int fallback) {
    return list.empty() ? fallback : list[index];
}

}  // namespace

Mesh Mesh::of(const Model& model) {
    Mesh mesh{model.vertices, model.vertex_labels, model.skin};
    mesh.faces.reserve(model.faces.size());
    for (size_t i = 0; i < model.faces.size(); ++i) {
        MeshFace& face = mesh.faces.emplace_back(MeshFace{
            .corners = model.faces[i],
            .colour = model.colours[i],
            .shading = static_cast<Shading>(std::min(entry_or(model.shadings, i, 0), 3)),
            .alpha = static_cast<u8>(entry_or(model.alphas, i, 0)),
            .priority = static_cast<u8>(entry_or(model.priorities, i, model.priority)),
            .label = static_cast<i16>(entry_or(model.face_labels, i, -1)),
            .texture = TextureId(entry_or(model.textures, i, -1)),
            .texture_axes = model.faces[i],
            .depth_offset = static_cast<u8>(entry_or(model.depth_offsets, i, 0)),
        });
        const auto map = static_cast<size_t>(entry_or(model.face_maps, i, -1));
        if (map >= model.texture_maps.size() || model.texture_maps[map].type != 0) continue;
        const Face& axes = model.texture_maps[map].vertices;
        if (std::ranges::max(axes) < model.vertices.size()) face.texture_axes = axes;
    }
    return mesh;
}

Mesh Mesh::merged(std::vector<Mesh> parts) {
    if (parts.size() == 1) return std::move(parts.front());
    const bool has_labels = std::ranges::any_of(parts, [](const Mesh& part) { return !part.labels.empty(); });
    const bool has_skin = std::ranges::any_of(parts, [](const Mesh& part) { return !part.skin.empty(); });
    Mesh whole;
    std::map<Vertex, u16> numbers;
    for (const Mesh& part : parts) {
        const auto renumber = [&](u16& vertex) {
            const auto [entry, is_new] = numbers.emplace(part.vertices[vertex], static_cast<u16>(numbers.size()));
            if (numbers.size() > UINT16_MAX) fail("the merged model has over {} vertices", UINT16_MAX);
            if (is_new) {
                whole.vertices.push_back(entry->first);
                if (has_labels) whole.labels.push_back(static_cast<u8>(entry_or(part.labels, vertex, 0)));
                if (has_skin) whole.skin.emplace_back();
                if (!part.skin.empty()) whole.skin.back() = part.skin[vertex];
            }
            vertex = entry->second;
        };
        const size_t first = whole.faces.size();
        for (const MeshFace& face : part.faces) std::ranges::for_each(whole.faces.emplace_back(face).corners, renumber);
        for (size_t i = first; i < whole.faces.size(); ++i)
            std::ranges::for_each(whole.faces[i].texture_axes, renumber);
    }
    return whole;
}

void Mesh::swap_looks(const Swaps& recolours, const Swaps& retextures) {
    for (MeshFace& face : faces) {
        for (const auto& [from, to] : recolours) face.colour = face.colour == from ? to : face.colour;
        for (const auto& [from, to] : recolours_textures&& face.texture ? recolours : retextures) {
            if (static_cast<u16>(face.texture.value) == from) face.texture = TextureId(static_cast<i16>(to));
        }
    }
}

void Mesh::recolour_all(i32 colour) {
    if (colour < 0) return;
    for (MeshFace& face : faces) face.colour = static_cast<u16>(colour);
}

void Mesh::move(const Vertex& by) {
    for (Vertex& vertex : vertices) vertex = {vertex[0] + by[0], vertex[1] + by[1], vertex[2] + by[2]};
}

void Mesh::scale(const std::array<i32, 3>& factors) {
    for (Vertex& vertex : vertices) {
        for (size_t axis = 0; axis < 3; ++axis)
            vertex[axis] = static_cast<i32>(i64{vertex[axis]} * factors[axis] / 128);
    }
}

void Mesh::mirror() {
    for (Vertex& vertex : vertices) vertex[2] = -vertex[2];
    for (MeshFace& face : faces) {
        if (face.texture_axes == face.corners) std::swap(face.texture_axes[0], face.texture_axes[2]);
        std::swap(face.corners[0], face.corners[2]);
    }
}

void Mesh::turn_quarters(int quarters) {
    for (int i = 0; i < (quarters & 3); ++i) {
        for (Vertex& vertex : vertices) vertex = {vertex[2], vertex[1], -vertex[0]};
    }
}

void Mesh::turn(int angle) {
    const Angle yaw(angle);
    for (Vertex& vertex : vertices) yaw.turn(vertex[0], vertex[2]);
}

int Mesh::height() const {
    int most = 0;
    for (const Vertex& vertex : vertices) most = std::max(most, -vertex[1]);
    return most;
}

int Mesh::radius() const {
    double most = 0;
    for (const Vertex& vertex : vertices) most = std::max(most, std::hypot(vertex[0], vertex[2]));
    return static_cast<int>(std::min<double>(most + 0.99, INT32_MAX));
}

std::array<std::array<double, 2>, 3> Mesh::texture_points(const MeshFace& face) const {
    const Vertex& origin = vertices[face.texture_axes[0]];
    const auto dot = [&](u16 a, u16 b) {
        double sum = 0;
        for (size_t i = 0; i < 3; ++i)
            sum += static_cast<double>(vertices[a][i] - origin[i]) * (vertices[b][i] - origin[i]);
        return sum;
    };
    const u16 u = face.texture_axes[1];
    const u16 v = face.texture_axes[2];
    const double determinant = dot(u, u) * dot(v, v) - dot(u, v) * dot(u, v);
    std::array<std::array<double, 2>, 3> points{};
    for (size_t i = 0; i < 3 && determinant != 0; ++i) {
        const u16 at = face.corners[i];
        points[i] = {(dot(at, u) * dot(v, v) - dot(at, v) * dot(u, v)) / determinant,
                     (dot(at, v) * dot(u, u) - dot(at, u) * dot(u, v)) / determinant};
    }
    return points;
}

std::optional<Mesh> load_mesh(const Library& library, std::span<const ModelId> ids, bool mirrored, Tile at) {
    constexpr Build kFirstBuildToBlendTextures = 232;
    const Build build = library.source().build_of(Kind::model);
    std::vector<Mesh> parts;
    bool is_whole = true;
    for (const ModelId id : ids) {
        const auto model = library.take(id, at);
        is_whole = is_whole && (model != nullptr || !id);
        if (model == nullptr) continue;
        parts.push_back(Mesh::of(*model));
        for (MeshFace& face : parts.back().faces) face.blends_texture = build >= kFirstBuildToBlendTextures;
        if (mirrored) parts.back().mirror();
    }
    if (!is_whole || parts.empty()) return std::nullopt;
    try {
        Mesh whole = Mesh::merged(std::move(parts));
        whole.recolours_textures = build.era() != Era::old_school;
        return whole;
    } catch (const Error& error) {
        library.gaps().add(
            {GapType::misfit, fmt::format("model {} and those merged with it", ids.front().value), error.what(), at});
        return std::nullopt;
    }
}

}  // namespace rc
