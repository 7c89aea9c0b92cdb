#include <algorithm>

#include "formats/assets/model_layout.hpp"

namespace rc::model_layout {
namespace {

using Blocks = std::array<ByteWriter, kBlockCount>;

void check_lists(const Model& model) {
    if (model.format < 0 || model.format > 3) fail("format: expected 0 to 3, found {}", model.format);
    const auto check = [](std::string_view name, size_t size, size_t expected, bool is_optional = true) {
        if (size != expected && (size != 0 || !is_optional))
            fail("{}: expected {} entries, found {}", name, expected, size);
    };
    const size_t faces = model.faces.size();
    check("colours", model.colours.size(), faces, false);
    check("shadings", model.shadings.size(), faces);
    check("priorities", model.priorities.size(), faces);
    check("alphas", model.alphas.size(), faces);
    check("textures", model.textures.size(), faces);
    check("face_maps", model.face_maps.size(), model.textures.size(), false);
    check("face_labels", model.face_labels.size(), faces);
    check("vertex_labels", model.vertex_labels.size(), model.vertices.size());
    check("skin", model.skin.size(), has_skin_fields(model.format) ? model.vertices.size() : 0);
    check("depth_offsets", model.depth_offsets.size(), has_skin_fields(model.format) ? faces : 0);
    check("unused", model.unused.size(), is_packed(model.format) ? 0 : 4);
    for (const Face& face : model.faces) {
        if (std::ranges::max(face) >= model.vertices.size())
            fail("faces: there is no vertex {}", std::ranges::max(face));
    }
}

void write_vertices(const Model& model, Blocks& blocks) {
    Vertex previous{};
    for (const Vertex& vertex : model.vertices) {
        int axes = 0;
        for (size_t axis = 0; axis < 3; ++axis) {
            if (vertex[axis] == previous[axis]) continue;
            axes |= 1 << axis;
            blocks[kStepsX + axis].write_signed_smart(i64{vertex[axis]} - previous[axis]);
        }
        blocks[kVertexAxes].write_u8(axes);
        previous = vertex;
    }
    blocks[kVertexLabels].write_bytes(model.vertex_labels);
    for (const auto& weights : model.skin) {
        blocks[kVertexLabels].write_u8(std::ssize(weights));
        blocks[kVertexLabels].write_bytes(memory_of(weights));
    }
}

FaceKind kind_of(const Face& face, const Face& previous) {
    if (face[0] == previous[0] && face[1] == previous[2]) return kKeepsFirstAndLast;
    if (face[0] == previous[2] && face[1] == previous[1]) return kKeepsLastAndSecond;
    return face[0] == previous[1] && face[1] == previous[0] ? kKeepsSecondAndFirst : kAllNew;
}

void write_faces(const Model& model, Blocks& blocks) {
    Face previous{};
    for (const Face& face : model.faces) {
        const FaceKind kind = kind_of(face, previous);
        blocks[kFaceKinds].write_u8(kind);
        int last = previous[2];
        for (size_t corner = kind == kAllNew ? 0 : 2; corner < 3; ++corner) {
            blocks[kFaceSteps].write_signed_smart(face[corner] - std::exchange(last, face[corner]));
        }
        previous = face;
    }
}

void write_packed_surfaces(const Model& model, Blocks& blocks) {
    for (size_t i = 0; i < model.faces.size(); ++i) {
        const int shading = model.shadings.empty() ? 0 : model.shadings[i];
        const bool textured = !model.textures.empty() && model.textures[i] != -1;
        if (shading > 1 || (textured && (model.face_maps[i] < 0 || model.face_maps[i] > 63))) {
            fail("face {} needs format 1 or 3 for its shading or its texture map", i);
        }
        blocks[kColours].write_u16(textured ? static_cast<u16>(model.textures[i]) : model.colours[i]);
        if (model.shadings.empty() && model.textures.empty()) continue;
        blocks[kShadings].write_u8(shading | (textured ? 2 | model.face_maps[i] << 2 : 0));
    }
}

void write_surfaces(const Model& model, Blocks& blocks) {
    for (const u16 colour : model.colours) blocks[kColours].write_u16(colour);
    blocks[kShadings].write_bytes(model.shadings);
    for (size_t i = 0; i < model.textures.size(); ++i) {
        blocks[kTextures].write_u16(static_cast<u16>(model.textures[i] + 1));
        if (model.textures[i] != -1 && !model.texture_maps.empty()) blocks[kFaceMaps].write_u8(model.face_maps[i] + 1);
    }
}

}  // namespace

void write_model(Io& io, const Model& model) {
    check_lists(model);
    if (model.format != 0 && io.build.era() != Era::old_school) fail("format: build {} has only format 0", io.build);
    Blocks blocks;
    write_vertices(model, blocks);
    write_faces(model, blocks);
    is_packed(model.format) ? write_packed_surfaces(model, blocks) : write_surfaces(model, blocks);
    blocks[kPriorities].write_bytes(model.priorities);
    blocks[kAlphas].write_bytes(model.alphas);
    blocks[kFaceLabels].write_bytes(model.face_labels);
    Io block_io;
    const auto io_of = [&](Block block) -> Io& {
        block_io.out = &blocks[block];
        return block_io;
    };
    for (TextureMap map : model.texture_maps) {
        if (map.type != 0 && is_packed(model.format)) fail("a texture map of type {} needs format 1 or 3", map.type);
        blocks[kMapTypes].write_u8(map.type);
        transfer_map(map, io_of);
    }

    Footer footer{.vertices = model.vertices.size(),
                  .faces = model.faces.size(),
                  .maps = model.texture_maps.size(),
                  .has_shadings = blocks[kShadings].size() != 0,
                  .priority = model.priorities.empty() ? model.priority : kOwnPriorities,
                  .has_alphas = !model.alphas.empty(),
                  .has_face_labels = !model.face_labels.empty(),
                  .has_textures = !model.textures.empty(),
                  .has_vertex_labels = !model.vertex_labels.empty(),
                  .has_skin = !model.skin.empty()};
    for (const Block block : block_order(model.format)) {
        footer.sizes[block] = blocks[block].size();
        io.out->write_bytes(blocks[block].bytes());
    }
    transfer_tail(io, const_cast<Model&>(model));  // Writing changes nothing.
    transfer_footer(io, model.format, footer);
}

}  // namespace rc::model_layout
