// What a patch is made of: its lines, listings, models and pictures.

#include "formats/edit/patch/apply_patch.hpp"
#include "formats/edit/scripts/listing.hpp"
#include "formats/interchange/decode_picture.hpp"
#include "formats/interchange/gltf_export.hpp"
#include "formats/interchange/import/model_import.hpp"
#include "formats/interchange/import/sprite_import.hpp"
#include "formats/interchange/png.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/data.hpp"

namespace rc::test {
namespace {

void read_patch(ByteSpan input) {
    const JsonDocument wrapper(text_of(input));
    std::vector<std::string_view> files = {"squares", "placements", "tiles"};
    for (const KindInfo& kind : all_kinds()) files.push_back(kind.name);
    const std::string_view file = files[wrapper.root().at("file").choice(files)];
    std::string lines;
    for (const JsonView line : wrapper.root().items_of("lines")) lines += line.text() + '\n';
    PatchedSource source(demo_cache());
    apply_patch(scratch_file(fmt::format("patch of {0}/{0}.jsonl", file), bytes_of(lines)).parent_path(), source,
                Jobs(1), {});
    pack_patch(source, Jobs(1));
}

std::vector<Bytes> patch_seeds() {
    return texts(
        {R"({"file": "items", "lines": [{"id": 900, "like": "Coins", "name": "Token", "stack_variants": [["Logs", 2]]}, {"id": 1, "value": 3}]})",
         R"({"file": "npcs", "lines": [{"id": "Cow", "params": [], "models": [1]}, {"id": 0, "remove": true}]})",
         R"({"file": "components", "lines": [{"id": 1, "look": {"rgb": 5}}]})",
         R"({"file": "placements", "lines": [{"add": {"loc": "Tree", "at": [70, 70, 0], "shape": 10}}, {"move": {"loc": "Tree", "at": [65, 78]}, "to": [130, 70]}]})",
         R"({"file": "tiles", "lines": [{"at": [70, 70], "to": [71, 72], "overlay": 0, "height": 4, "flags": 1}]})",
         R"({"file": "squares", "lines": [{"region": [3, 3], "like": 257}, {"x": 1, "y": 2, "remove": true}]})"});
}

void read_listing(ByteSpan input) {
    const cs2::Assembler assembler(demo_cache());
    const Script script = assembler.assemble(text_of(input));
    PatchedSource source(demo_cache());
    source.put(Kind::script, 1, encode(script, kTargetBuild));
    require(assembler.assemble(cs2::Lister(source).list(1, script)) == script, "a listing assembles to its script");
}

std::vector<Bytes> listing_seeds() {
    return texts(
        {".arguments 1\n.locals 2 1\ntop: push_int_local 0\nswitch\ncase item.1 top\npush_constant_int "
         "1\noc_name\nbranch top\nreturn\n",
         ".name \"a\"\n.table 1 0\npush_constant_int 1\npush_constant_string \"iY\"\ncc_setonvartransmit 1\nswitch "
         "0\ngosub_with_params 1\nenum\nop_9\t3\n"});
}

void import_triangles(const Triangles& triangles) {
    if (triangles.all.size() > 200) fail("matching that many colours takes too long here");
    for (const Build build : {kRevision317, kTargetBuild}) {
        const Model model =
            model_from(triangles, {.build = build, .guide = triangles.origin ? &triangles.origin->model : nullptr});
        require(decode<Model>(encode(model, build), build).faces == model.faces, "an imported model can be stored");
    }
}

Bytes file_beside(const std::string& name) {
    return name.ends_with(".png")
               ? encode_png(Image(2, 2, Rgba::of(0x808080)))
               : copy_of(bytes_of("newmtl a\nKd 1 0 0\nd 0.5\nnewmtl b\nmap_Kd b.png\nnewmtl texture_1\n"));
}

/// One is text, so that it can be changed value by value.
std::vector<Bytes> gltf_seeds() {
    const Library library(demo_cache());
    const Path path = scratch_file("seed.glb", {});
    write_figure(path, Materials(library), "model", *model_figure(library, ModelId(25)), {}, true,
                 ModelOrigin{*library.find(ModelId(25))});
    std::vector<Bytes> seeds = texts(
        {R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, "skin": 0, "children": [1]}, {"name": "label 2", "scale": [1, -1, 1], "mesh": 0}],
        "skins": [{"joints": [1]}], "meshes": [{"primitives": [{"mode": 5, "material": 0, "attributes": {"POSITION": 0, "TEXCOORD_0": 0, "COLOR_0": 0, "JOINTS_0": 1, "WEIGHTS_0": 0}}]}],
        "materials": [{"name": "priority 3", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}], "images": [{"uri": "a.png"}],
        "accessors": [{"bufferView": 0, "componentType": 5121, "count": 4, "type": "VEC3"}, {"bufferView": 0, "componentType": 5121, "count": 4, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": 12}], "buffers": [{"byteLength": 12, "uri": "data:application/octet-stream;base64,AAAAAAEAAAABAQEB"}]})"});
    seeds.push_back(read_file(path));
    return seeds;
}

void read_picture(ByteSpan input) {
    const Image picture = decode_picture(input);
    if (picture.pixels().size() > 1 << 16) fail("that many pixels take too long here");
    decode<Sprite>(encode(sprite_from({&picture, 1}, kTargetBuild, {}), kTargetBuild), kTargetBuild);
}

}  // namespace

std::vector<FuzzTarget> patch_targets() {
    return {
        {"patch", read_patch, patch_seeds, true},
        {"listing", read_listing, listing_seeds},
        {"gltf", [](ByteSpan input) { import_triangles(read_gltf(input, file_beside)); }, gltf_seeds, true},
        {"obj", [](ByteSpan input) { import_triangles(read_obj(input, file_beside)); },
         [] {
             return texts(
                 {"mtllib a.mtl\nv 0 0 0\nv 1 0 0 1 0 1\nv 0 1 0\nv 1 1 1\nvt 0 0\nvt 1 .5\nvt 0 1\no label_1\nusemtl "
                  "a\nf 1 2 4 3\nusemtl texture_1\nf 1/1 2/2 -1/3\nusemtl b\nf 1 3 4\n"});
         }},
        {"picture", read_picture, [] { return std::vector<Bytes>{encode_png(Image(3, 2, Rgba::of(0, 100)))}; }},
    };
}

}  // namespace rc::test
