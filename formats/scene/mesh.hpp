#pragma once

// A model in the form in which it is merged, changed, lit and posed.

#include "formats/assets/library.hpp"
#include "formats/assets/model.hpp"
#include "formats/assets/parts.hpp"

namespace rc {

enum class Shading : u8 { smooth, flat, hidden, unlit };

struct MeshFace {
    /// Anticlockwise, seen from the front.
    Face corners{};
    u16 colour = 0;
    Shading shading = Shading::smooth;
    /// 0 is opaque.
    u8 alpha = 0;
    u8 priority = 0;
    i16 label = -1;
    TextureId texture;
    /// The vertices at the texture's origin and at the ends of its two axes.
    Face texture_axes{};
    /// Once it is lit: each corner's colour, or for a textured face its brightness in 128ths.
    std::array<u16, 3> lit{};
    /// Of faces in one plane, that with the greater offset is in front.
    u8 depth_offset = 0;
    /// Whether its alpha counts though it has a texture, as it does from build 232 on.
    bool blends_texture = false;

    /// The alpha that it is drawn with.
    u8 shown_alpha() const { return texture && !blends_texture ? u8{0} : alpha; }
};

struct Mesh {
    std::vector<Vertex> vertices;
    /// Each of these two is empty, or has an entry for every vertex.
    Bytes labels;
    std::vector<std::vector<std::array<u8, 2>>> skin;
    std::vector<MeshFace> faces;
    /// Whether a recolouring also swaps textures, as in revision 317, which keeps a face's texture in its colour.
    bool recolours_textures = false;

    static Mesh of(const Model& model);
    /// One mesh stays as it is. Of several, only the vertices in use are kept, and those in one place become one.
    static Mesh merged(std::vector<Mesh> parts);

    void swap_looks(const Swaps& recolours, const Swaps& retextures);
    /// Gives every face one colour, unless that is -1.
    void recolour_all(i32 colour);
    void move(const Vertex& by);
    /// In 128ths.
    void scale(const std::array<i32, 3>& factors);
    /// North becomes south.
    void mirror();
    /// Clockwise, seen from above.
    void turn_quarters(int quarters);
    void turn(int angle);

    /// Above its origin, and around it.
    int height() const;
    int radius() const;
    /// Where each corner of a face lies on its texture.
    std::array<std::array<double, 2>, 3> texture_points(const MeshFace& face) const;
};

/// Merges these models, leaving out ids that are "none". None if there are no others, or if one is a gap.
/// Too many vertices are a gap too.
std::optional<Mesh> load_mesh(const Library& library, std::span<const ModelId> ids, bool mirrored = false,
                              Tile at = Gap().at);

}  // namespace rc
