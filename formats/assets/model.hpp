#pragma once

#include "formats/assets/ids.hpp"
#include "formats/assets/kind.hpp"

namespace rc {

/// In fine units (128 a tile): x east, y down, z north.
using Vertex = std::array<i32, 3>;
using Face = std::array<u16, 3>;

/// Lays a texture over faces. For the planar type 0, the three vertices are its origin and the ends of its two axes.
struct TextureMap {
    /// 1 to 3 are cylinder, cube and sphere, which the game stores but does not draw.
    i32 type = 0;
    std::array<u16, 3> vertices{};
    std::array<u16, 3> scale{};
    i32 rotation = 0;
    i32 direction = 0;
    i32 speed = 0;
    std::array<u8, 2> offset{};

    RC_FIELDS(TextureMap, type, vertices, scale, rotation, direction, speed, offset);
};

/// A mesh as it is stored. Each optional list is empty, or has an entry for every face or vertex.
struct Model {
    static constexpr Kind kKind = Kind::model;
    /// The colour of a textured face in formats 0 and 2, which store the texture in its place.
    static constexpr u16 kTexturedColour = 127;

    /// By its last two bytes: 0 no marker, 1 FF FF, 2 FF FE, 3 FF FD.
    i32 format = 0;
    std::vector<Vertex> vertices;
    /// Their vertex numbers are in range.
    std::vector<Face> faces;
    /// Six bits of hue, three of saturation, seven of lightness.
    std::vector<u16> colours;
    /// 0 smooth, 1 flat, 2 hidden, 3 unlit.
    Bytes shadings;
    /// For all faces, unless there are `priorities`.
    i32 priority = 0;
    Bytes priorities;
    /// 0 is opaque.
    Bytes alphas;
    /// -1 for none.
    std::vector<i16> textures;
    /// Which of `texture_maps` a textured face uses. With -1, the face's own corners serve.
    std::vector<i16> face_maps;
    std::vector<TextureMap> texture_maps;
    /// What frames move.
    Bytes vertex_labels;
    Bytes face_labels;
    /// Each vertex's [bone, weight in 255ths] pairs.
    std::vector<std::vector<std::array<u8, 2>>> skin;
    std::vector<i8> depth_offsets;
    /// Four values of formats 1 and 3 that the game skips.
    std::vector<i32> unused;

    RC_FIELDS(Model, format, vertices, faces, colours, shadings, priority, priorities, alphas, textures, face_maps,
              texture_maps, vertex_labels, face_labels, skin, depth_offsets, unused);
};

void transfer(Io& io, Model& model);
void summarise(JsonWriter& out, const Model& model);

}  // namespace rc
