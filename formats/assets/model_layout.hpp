#pragma once

// A stored model is a row of blocks and then a footer of counts, flags and block sizes. This says how each of the four
// formats arranges them, for the reader and for the writer.

#include "formats/assets/model.hpp"
#include "formats/assets/wire.hpp"

namespace rc::model_layout {

enum Block {
    kMapTypes,
    kVertexAxes,
    kShadings,
    kFaceKinds,
    kPriorities,
    kFaceLabels,
    kVertexLabels,
    kAlphas,
    kFaceSteps,
    kTextures,
    kFaceMaps,
    kColours,
    kPlanarMaps,
    kStepsX,
    kStepsY,
    kStepsZ,
    kCurvedMaps,
    kMapScales,
    kMapRotations,
    kMapDirections,
    kMapSpeeds,
    kBlockCount,
};

/// How a face's corners follow from those of the face before: all new, or two kept and one new.
enum FaceKind : u8 { kAllNew = 1, kKeepsFirstAndLast, kKeepsLastAndSecond, kKeepsSecondAndFirst };

/// The footer's priority when each face has its own.
inline constexpr int kOwnPriorities = 255;

/// Formats 0 and 2 pack a face's shading, texture and map into its shading byte and its colour.
constexpr bool is_packed(int format) {
    return format % 2 == 0;
}

/// Formats 2 and 3 may have bones and depth offsets.
constexpr bool has_skin_fields(int format) {
    return format >= 2;
}

std::span<const Block> block_order(int format);

struct Footer {
    size_t vertices = 0;
    size_t faces = 0;
    size_t maps = 0;
    bool has_shadings = false;
    int priority = 0;
    bool has_alphas = false;
    bool has_face_labels = false;
    bool has_textures = false;
    bool has_vertex_labels = false;
    bool has_skin = false;
    /// The footer holds only those that do not follow from the counts.
    std::array<size_t, kBlockCount> sizes{};
};

/// With the two marker bytes of formats 1 to 3.
void transfer_footer(Io& io, int format, Footer& footer);
size_t footer_size(int format);

/// One texture map, whose type is known. `io_of(block)` gives the Io of each block that it touches.
template <class IoOf>
void transfer_map(TextureMap& map, IoOf&& io_of) {
    using namespace wire;
    if (map.type == 0) return every(uint16)(io_of(kPlanarMaps), map.vertices);
    if (map.type > 3) return;
    every(uint16)(io_of(kCurvedMaps), map.vertices);
    every(uint16)(io_of(kMapScales), map.scale);
    uint16(io_of(kMapRotations), map.rotation);
    uint8(io_of(kMapDirections), map.direction);
    uint16(io_of(kMapSpeeds), map.speed);
    if (map.type == 2) every(uint8)(io_of(kMapSpeeds), map.offset);
}

/// What follows the blocks.
void transfer_tail(Io& io, Model& model);

void read_model(ByteReader& in, Model& model);
void write_model(Io& io, const Model& model);

}  // namespace rc::model_layout
