#include "formats/assets/model.hpp"

#include <algorithm>
#include <numeric>

#include "formats/assets/model_layout.hpp"
#include "formats/assets/record.hpp"

namespace rc {
namespace model_layout {

using namespace wire;

std::span<const Block> block_order(int format) {
    static constexpr std::array kPackedOrder = {kVertexAxes,   kFaceKinds, kPriorities, kFaceLabels, kShadings,
                                                kVertexLabels, kAlphas,    kFaceSteps,  kColours,    kPlanarMaps,
                                                kStepsX,       kStepsY,    kStepsZ};
    static constexpr std::array kFullOrder = {
        kMapTypes, kVertexAxes, kShadings,   kFaceKinds, kPriorities,   kFaceLabels,    kVertexLabels,
        kAlphas,   kFaceSteps,  kTextures,   kFaceMaps,  kColours,      kStepsX,        kStepsY,
        kStepsZ,   kPlanarMaps, kCurvedMaps, kMapScales, kMapRotations, kMapDirections, kMapSpeeds};
    return is_packed(format) ? std::span<const Block>(kPackedOrder) : kFullOrder;
}

void transfer_footer(Io& io, int format, Footer& footer) {
    each(uint16, uint16, uint8)(io, footer.vertices, footer.faces, footer.maps);
    each(boolean, uint8, boolean, boolean)(io, footer.has_shadings, footer.priority, footer.has_alphas,
                                           footer.has_face_labels);
    if (!is_packed(format)) boolean(io, footer.has_textures);
    boolean(io, footer.has_vertex_labels);
    if (has_skin_fields(format)) boolean(io, footer.has_skin);
    for (const Block block : {kStepsX, kStepsY, kStepsZ, kFaceSteps}) uint16(io, footer.sizes[block]);
    if (!is_packed(format)) uint16(io, footer.sizes[kFaceMaps]);
    if (has_skin_fields(format)) uint16(io, footer.sizes[kVertexLabels]);
    if (format == 0) return;
    marker(io, 0xFF);
    marker(io, 0x100 - format);
}

size_t footer_size(int format) {
    constexpr std::array<size_t, 4> kSizes = {18, 23, 23, 26};
    return kSizes[static_cast<size_t>(format)];
}

void transfer_tail(Io& io, Model& model) {
    if (!is_packed(model.format)) {
        int has_unused = model.unused.empty() ? 0 : 1;
        uint8(io, has_unused);
        if (has_unused != 0) {
            size_to(io, 4, model.unused);
            each(uint16, uint16, uint16, int32)(io, model.unused[0], model.unused[1], model.unused[2], model.unused[3]);
        }
    }
    // Build 232 added this flag. Whether it is there shows from the bytes alone.
    bool has_offsets = !model.depth_offsets.empty();
    if (!has_skin_fields(model.format) || (io.reading() ? io.in->done() : io.build < 232 && !has_offsets)) return;
    boolean(io, has_offsets);
    if (!has_offsets) return;
    size_to(io, std::ssize(model.faces), model.depth_offsets);
    every(int8)(io, model.depth_offsets);
}

}  // namespace model_layout

void transfer(Io& io, Model& model) {
    io.reading() ? model_layout::read_model(*io.in, model) : model_layout::write_model(io, model);
}

void summarise(JsonWriter& out, const Model& model) {
    std::optional<Vertex> least;
    std::optional<Vertex> most;
    if (!model.vertices.empty()) least = most = model.vertices.front();
    for (const Vertex& vertex : model.vertices) {
        for (size_t axis = 0; axis < 3; ++axis) {
            (*least)[axis] = std::min((*least)[axis], vertex[axis]);
            (*most)[axis] = std::max((*most)[axis], vertex[axis]);
        }
    }
    out.field("format", model.format);
    out.field("vertices", model.vertices.size());
    out.field("faces", model.faces.size());
    out.field("min", least);
    out.field("max", most);
    out.field("colour_sum", std::accumulate(model.colours.begin(), model.colours.end(), i64{0}));
    out.field("textured_faces", std::ranges::count_if(model.textures, [](i16 texture) { return texture != -1; }));
    out.field("skinned", !model.skin.empty());
}

template Codec make_codec<Model>();

}  // namespace rc
