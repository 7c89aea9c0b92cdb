#pragma once

#include "formats/interchange/import/triangles.hpp"

namespace rc {

using FaceCorners = std::array<Vertex, 3>;

/// A stored model, for finding in it the faces of an artist's file.
class ModelGuide {
public:
    struct Match {
        size_t face = 0;
        /// The guide's vertex for each corner of the triangle.
        Face vertices{};
        /// Whether the triangle has the colours that an export gives the face, with the game's light or without.
        bool has_same_look = false;
    };

    ModelGuide(const Model& model, const Palette& palette);

    const Model& model() const { return model_; }
    /// A face with those corners. Each is given once.
    std::optional<Match> take(const FaceCorners& corners, const Triangle& triangle);
    /// Whether every face that an export writes has been taken.
    bool is_used_up() const { return faces_.empty(); }
    /// The model must have one.
    size_t nearest_vertex(const Vertex& point) const;
    size_t nearest_face(const FaceCorners& corners) const;

private:
    bool has_same_look(const MeshFace& face, const Triangle& triangle, size_t turn) const;

    const Model& model_;
    const Palette& palette_;
    Mesh lit_;
    std::multimap<FaceCorners, size_t> faces_;
    /// Three times the middle of each face.
    std::vector<Vertex> middles_;
};

}  // namespace rc
