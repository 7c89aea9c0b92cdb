#include <algorithm>

#include "formats/assets/model_layout.hpp"

namespace rc::model_layout {
namespace {

int format_of(ByteReader in) {
    const int last_bytes = in.take_last(2).read_u16();
    return last_bytes >= 0xFFFD ? 0x10000 - last_bytes : 0;
}

void work_out_sizes(Footer& footer, const Model& model) {
    const auto if_stored = [](bool stored, size_t size) { return stored ? size : 0; };
    const auto maps = [&](int least, int most) {
        const auto in_range = [&](const TextureMap& map) { return map.type >= least && map.type <= most; };
        return static_cast<size_t>(std::ranges::count_if(model.texture_maps, in_range));
    };
    auto& sizes = footer.sizes;
    sizes[kMapTypes] = footer.maps;
    sizes[kVertexAxes] = footer.vertices;
    sizes[kFaceKinds] = footer.faces;
    sizes[kColours] = footer.faces * 2;
    sizes[kShadings] = if_stored(footer.has_shadings, footer.faces);
    sizes[kPriorities] = if_stored(footer.priority == kOwnPriorities, footer.faces);
    sizes[kFaceLabels] = if_stored(footer.has_face_labels, footer.faces);
    sizes[kAlphas] = if_stored(footer.has_alphas, footer.faces);
    sizes[kTextures] = if_stored(footer.has_textures, footer.faces * 2);
    if (!has_skin_fields(model.format)) sizes[kVertexLabels] = if_stored(footer.has_vertex_labels, footer.vertices);
    sizes[kPlanarMaps] = maps(0, 0) * 6;
    const size_t curved = maps(1, 3);
    sizes[kCurvedMaps] = sizes[kMapScales] = curved * 6;
    sizes[kMapRotations] = curved * 2;
    sizes[kMapDirections] = curved;
    sizes[kMapSpeeds] = (curved + maps(2, 2)) * 2;
}

// Readers are passed by value where they are hot, which keeps them in registers.

/// The three axes are read side by side, so that the processor works on one while it waits for another.
void read_vertices(ByteSpan axes, ByteReader xs, ByteReader ys, ByteReader zs, std::vector<Vertex>& vertices) {
    i32 x = 0;
    i32 y = 0;
    i32 z = 0;
    for (size_t i = 0; i < axes.size(); ++i) {
        x += xs.read_signed_smart_if((axes[i] & 1) != 0);
        y += ys.read_signed_smart_if((axes[i] & 2) != 0);
        z += zs.read_signed_smart_if((axes[i] & 4) != 0);
        vertices[i] = {x, y, z};
    }
    xs.expect_done();
    ys.expect_done();
    zs.expect_done();
}

void read_faces(ByteSpan kinds, ByteReader steps, Model& model) {
    model.faces.resize(kinds.size());
    i32 a = 0;
    i32 b = 0;
    i32 c = 0;
    for (size_t i = 0; i < kinds.size(); ++i) {
        const u8 kind = kinds[i];
        i32 last = c;
        if (kind == kAllNew) {
            a = last + steps.read_signed_smart();
            last = b = a + steps.read_signed_smart();
        } else {
            if (kind < kAllNew || kind > kKeepsSecondAndFirst)
                steps.reject("face {} is of the unknown kind {}", +i, +kind);
            const i32 first = kind == kKeepsFirstAndLast ? a : kind == kKeepsLastAndSecond ? c : b;
            b = kind == kKeepsFirstAndLast ? c : kind == kKeepsLastAndSecond ? b : a;
            a = first;
        }
        c = last + steps.read_signed_smart();
        const u32 highest = std::max({static_cast<u32>(a), static_cast<u32>(b), static_cast<u32>(c)});
        if (highest >= model.vertices.size()) {
            steps.reject("face {} uses vertex {} of {}", +i, static_cast<i32>(highest), model.vertices.size());
        }
        model.faces[i] = {static_cast<u16>(a), static_cast<u16>(b), static_cast<u16>(c)};
    }
    steps.expect_done();
}

void unpack_textures(Model& model) {
    if (std::ranges::any_of(model.shadings, [](u8 packed) { return (packed & 2) != 0; })) {
        model.textures.assign(model.faces.size(), -1);
        model.face_maps.assign(model.faces.size(), -1);
    }
    for (size_t i = 0; i < model.shadings.size(); ++i) {
        if ((model.shadings[i] & 2) != 0) {
            model.textures[i] = static_cast<i16>(std::exchange(model.colours[i], Model::kTexturedColour));
            model.face_maps[i] = static_cast<i16>(model.shadings[i] >> 2);
        }
        model.shadings[i] &= 1;
    }
}

void read_textures(ByteReader textures, ByteReader maps, Model& model) {
    while (!textures.done()) {
        const auto texture = static_cast<i16>(textures.read_u16() - 1);
        model.textures.push_back(texture);
        model.face_maps.push_back(
            static_cast<i16>(texture != -1 && !model.texture_maps.empty() ? maps.read_u8() - 1 : -1));
    }
    // Without any texture maps the game ignores this block, whatever it holds.
    if (!model.texture_maps.empty()) maps.expect_done();
}

void read_labels_and_skin(const Footer& footer, ByteReader in, Model& model) {
    using namespace wire;
    if (footer.has_vertex_labels) model.vertex_labels = copy_of(in.read_bytes(footer.vertices));
    if (footer.has_skin) {
        Io io{.in = &in};
        size_to(io, static_cast<i64>(footer.vertices), model.skin);
        every(list(uint8, every(uint8)))(io, model.skin);
    }
    in.expect_done();
}

}  // namespace

void read_model(ByteReader& in, Model& model) {
    model.format = format_of(in);
    Footer footer;
    ByteReader footer_bytes = in.take_last(footer_size(model.format));
    Io io{.in = &footer_bytes};
    transfer_footer(io, model.format, footer);

    model.texture_maps.resize(footer.maps);
    if (!is_packed(model.format)) {
        ByteReader types = in;
        for (TextureMap& map : model.texture_maps) map.type = types.read_u8();
    }
    work_out_sizes(footer, model);
    std::vector<ByteReader> blocks(kBlockCount, ByteReader({}));
    for (const Block block : block_order(model.format)) blocks[block] = in.take(footer.sizes[block]);

    model.vertices.resize(footer.vertices);
    const ByteSpan axes = blocks[kVertexAxes].read_rest();
    read_vertices(axes, blocks[kStepsX], blocks[kStepsY], blocks[kStepsZ], model.vertices);
    read_labels_and_skin(footer, blocks[kVertexLabels], model);
    read_faces(blocks[kFaceKinds].read_rest(), blocks[kFaceSteps], model);
    const ByteSpan colours = blocks[kColours].read_rest();
    model.colours.resize(footer.faces);
    for (size_t i = 0; i < footer.faces; ++i)
        model.colours[i] = static_cast<u16>(colours[i * 2] << 8 | colours[i * 2 + 1]);
    model.shadings = copy_of(blocks[kShadings].read_rest());
    model.priority = footer.priority == kOwnPriorities ? 0 : footer.priority;
    model.priorities = copy_of(blocks[kPriorities].read_rest());
    model.alphas = copy_of(blocks[kAlphas].read_rest());
    model.face_labels = copy_of(blocks[kFaceLabels].read_rest());
    is_packed(model.format) ? unpack_textures(model) : read_textures(blocks[kTextures], blocks[kFaceMaps], model);
    const auto io_of = [&](Block block) -> Io& {
        io.in = &blocks[block];
        return io;
    };
    for (TextureMap& map : model.texture_maps) transfer_map(map, io_of);
    io.in = &in;
    transfer_tail(io, model);
}

}  // namespace rc::model_layout
