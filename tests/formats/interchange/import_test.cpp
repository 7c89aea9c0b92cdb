#include "formats/assets/npc.hpp"
#include "formats/interchange/gltf_armature.hpp"
#include "formats/interchange/gltf_export.hpp"
#include "formats/interchange/import/model_import.hpp"
#include "formats/interchange/obj_export.hpp"
#include "formats/scene/lighting.hpp"
#include "formats/scene/portrait.hpp"
#include "tests/support/data.hpp"
#include "tests/support/glb.hpp"
#include "tests/support/shapes.hpp"
#include "tests/support/support.hpp"

namespace rc::test {
namespace {

Triangles obj_triangles(std::string_view text, const std::string& materials = "") {
    return read_obj(bytes_of(text), [&](const std::string& name) {
        if (name != "my things.mtl") fail("{}: cannot open", name);
        return copy_of(bytes_of(materials));
    });
}

constexpr std::string_view kFourPoints = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

Model obj_model(std::string_view rest, const ModelImport& options = {}, const std::string& materials = "") {
    return model_from(obj_triangles(std::string(kFourPoints).append(rest), materials), options);
}

/// What can be seen of a model, in no order: each face's corners, colour, alpha and texture.
std::multiset<std::vector<i32>> looks_of(const Model& model, const Palette& palette) {
    Mesh mesh = Mesh::of(model);
    light_mesh(mesh, Light());
    std::multiset<std::vector<i32>> looks;
    for (const MeshFace& face : mesh.faces) {
        const auto corner = [&](size_t i) { return mesh.vertices[face.corners[i]]; };
        // Two vertices in one place become one, and the face between them has no area anyway.
        if (!is_exported(face) || corner(0) == corner(1) || corner(1) == corner(2) || corner(0) == corner(2)) continue;
        std::vector<i32> look = {face.texture.value, face.texture ? 0 : palette.rgb(face.colour),
                                 std::min<i32>(face.alpha, 253)};
        for (size_t i = 0; i < 9; ++i) look.push_back(corner(i / 3)[i % 3]);
        looks.insert(look);
    }
    return looks;
}

TEST(ModelImport, AxesColoursAndTagsBecomeTheGames) {
    const Model model = obj_model(
        "mtllib my things.mtl\no blade_label_7\nusemtl red priority_3\nf 1 2 3\no hilt\nusemtl glass\nf 1 3 4\n", {},
        "newmtl red priority_3\nKd 1 0 0\nnewmtl glass\nKd 0 0 1\nd 0.5\n");
    EXPECT_THAT(model.vertices, testing::Contains(Vertex{128, -128, 0}));
    EXPECT_THAT(model.vertex_labels, ElementsAre(7, 7, 7, 0, 0, 0));
    EXPECT_THAT(model.priorities, ElementsAre(3, 0));
    EXPECT_THAT(model.alphas, ElementsAre(0, 127));
    const Rgba red = Rgba::of(Palette().rgb(model.colours[0]));
    EXPECT_TRUE(red.r > 230 && red.g < 40 && red.b < 40);
    EXPECT_EQ(obj_model("f 1 2 3 4\n").vertices.size(), 4u);
}

TEST(ModelImport, BlendersLinearColoursEqualOthersSrgb) {
    const std::string_view face = "mtllib my things.mtl\nusemtl a\nf 1 2 3\n";
    EXPECT_EQ(obj_model(face, {}, "# Blender 3.4\nnewmtl a\nKd 1 0.2159 0\n").colours,
              obj_model(face, {}, "newmtl a\nKd 1 0.502 0\n").colours);
}

TEST(ModelImport, TexturePointsBecomeAMapThatTheFacesOfAPlaneShare) {
    for (const Build build : {kRevision317, Build(1), kTargetBuild}) {
        const Model model = obj_model(
            "vt 0 1\nvt .5 1\nvt .5 -1\nvt 0 -1\nmtllib my things.mtl\nusemtl texture_2\nf 1/1 2/2 3/3\nf 1/1 3/3 "
            "4/4\n",
            {build}, "newmtl texture_2\n");
        const Mesh mesh = Mesh::of(decode<Model>(encode(model, build), build));
        EXPECT_EQ(model.texture_maps.size(), 1u);
        EXPECT_EQ(mesh.faces[1].texture, TextureId(2));
        EXPECT_THAT(mesh.texture_points(mesh.faces[1]),
                    ElementsAre(std::array{0.0, 0.0}, std::array{0.5, 2.0}, std::array{0.0, 2.0}));
    }
}

TEST(ModelImport, LabelsBonesAndPrioritiesComeFromTheNearestOfAGuide) {
    const Model guide{.format = 2,
                      .vertices = {{0, 0, 0}, {120, 0, 0}, {60, -200, 0}},
                      .faces = {{0, 1, 2}},
                      .colours = {1},
                      .priority = 6,
                      .vertex_labels = {1, 2, 3},
                      .skin = {{{0, 255}}, {{1, 255}}, {}}};
    const Model model = obj_model("f 1 2 3\n", {.guide = &guide});
    EXPECT_THAT(model.vertex_labels, ElementsAre(1, 2, 3));
    EXPECT_EQ(model.skin, guide.skin);
    EXPECT_EQ(model.priority, 6);
    EXPECT_ERROR(obj_model("f 1 2 3\n", {.build = 1, .guide = &guide}), "it has bones");
}

TEST(ModelImport, BadFilesAndThosePastTheLimitsAreRefused) {
    EXPECT_ERROR(obj_model("f 1 2 9\n"), "line 5: there is no vertex 9");
    EXPECT_ERROR(obj_model("v 0,5 1 1\n"), "line 5: expected three numbers");
    EXPECT_ERROR(obj_model(""), "it has no triangles");
    EXPECT_ERROR(obj_model("mtllib lost.mtl\nf 1 2 3\n"), "its materials: lost.mtl: cannot open");
    EXPECT_ERROR(obj_model("o priority_12\nf 1 2 3\n"), "a priority is at most 11");
    EXPECT_ERROR(obj_model("v 100 0 0\nf 1 2 5\n"), "it reaches 100 tiles from its origin");
    EXPECT_EQ(obj_model("v 100 0 0\nf 1 2 5\n", {.units_per_tile = 128}).vertices.back(), (Vertex{100, 0, 0}));
    Triangles many = obj_triangles(std::string(kFourPoints) + "f 1 2 3\n");
    many.all.resize(4097, many.all.front());
    EXPECT_ERROR(model_from(many, {kRevision317}), "it has 4097 triangles, and a model of build r317 holds 4096");
    const auto gltf = [](std::string_view text) { read_gltf(bytes_of(text), {}); };
    EXPECT_ERROR(gltf("glTF...."), "ends early");
    EXPECT_ERROR(gltf(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"children": [0]}]})"),
                 "its nodes form no tree");
    EXPECT_ERROR(gltf(R"({"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_draco_mesh_compression"]})"),
                 "without compression");
}

TEST(ModelImport, AFileReadsNothingAboveItsFolder) {
    const TempFolder folder;
    folder.write("secret", "outside");
    folder.write("models/secret", "inside");
    for (const std::string& name :
         {std::string("../secret"), (folder / "secret").string(), std::string("C:\\art\\secret")})
        EXPECT_EQ(text_of(files_beside(folder / "models/1.obj")(name)), "inside");
}

/// Each of the sampled models goes out as glTF with and without light, and as OBJ.
void expect_models_come_back(const CacheSource& source, size_t wanted) {
    const TempFolder folder;
    const Library library(source);
    const Materials materials(library);
    const Build build = source.build_of(Kind::model);
    std::vector<i32> ids = source.ids(Kind::model);
    std::erase_if(ids, [&](i32 id) { return id % (std::ssize(ids) / static_cast<i64>(wanted) / 2 + 1) != 0; });
    size_t count = 0;
    for (size_t i = 0; i < ids.size() && count < wanted; ++i) {
        const auto model = library.take(ModelId(ids[i * 7919 % ids.size()]));
        if (!model || looks_of(*model, materials.palette()).empty()) continue;
        SCOPED_TRACE(ids[i * 7919 % ids.size()]);
        const Figure figure = model_figure(library, ModelId(ids[i * 7919 % ids.size()])).value();
        const bool is_baked = ++count % 2 == 0;
        write_figure(folder / "a.glb", materials, "it", figure, {}, is_baked, ModelOrigin{*model});
        Triangles triangles = read_gltf(read_file(folder / "a.glb"), {});
        ASSERT_TRUE(model_from(triangles, {.build = build, .guide = &triangles.origin.value().model}) == *model);
        if (count % 10 != 1) continue;
        // The file's own triangles say it all, without the record that travels in it.
        ASSERT_TRUE(looks_of(model_from(triangles, {.build = build}), materials.palette()) ==
                    looks_of(*model, materials.palette()));
        write_obj_mesh(folder / "a b.obj", materials, "it", figure.mesh, ModelOrigin{*model});
        triangles = read_obj(read_file(folder / "a b.obj"), files_beside(folder / "a b.obj"));
        ASSERT_TRUE(model_from(triangles, {.build = build, .guide = &triangles.origin.value().model}) == *model);
    }
    EXPECT_EQ(count, wanted);
}

TEST(ModelImport, TheDemosModelsComeBackEqual) {
    expect_models_come_back(demo_cache(), 12);
}

TEST(RealModelImport, FiveHundredOfBuild237AndSomeOfOtherBuildsComeBackEqual) {
    NEEDS_SHARED_DATA();
    expect_models_come_back(modern_cache(237), 500);
    expect_models_come_back(real_cache(), 50);
    expect_models_come_back(real_317_cache(), 50);
}

TEST(Armatures, BonesAreJointsWithTheGamesPosesAndWeightsComeBack) {
    Draft draft(Dialect::of(kTargetBuild));
    Skeleton skeleton = one_bone();
    skeleton.bones[0].poses[0].matrix[13] = 64;
    draft.put(0, box_model());
    draft.put(0, skeleton);
    draft.put(0, Curves{.curves = {steady_curve(2, 1), steady_curve(7, 2)}});
    draft.put(0, Seq{.curves = CurvesId(0), .curve_range = {0, 3}});
    const auto source = source_of(draft.files(), kTargetBuild);
    const Library library(*source);
    const TempFolder folder;
    const Figure figure = model_figure(library, ModelId(0)).value();
    write_rigged_figure(folder / "a.glb", Materials(library), "box", figure, std::array{SeqId(0)}, false);
    const Glb file(folder / "a.glb");
    EXPECT_EQ(file.values<float>(file.root().at("skins")[0].at("inverseBindMatrices"))[13], -0.5F);
    // The uneven scale goes to a node above the one that turns.
    const JsonView animation = file.root().at("animations")[0];
    std::map<std::string, std::vector<float>> values;
    for (const JsonView channel : animation.at("channels").items()) {
        const std::string target = file.entry("nodes", channel.at("target").at("node")).at("name").string() + " " +
                                   channel.at("target").at("path").string();
        values[target] = file.values<float>(animation.at("samplers")[channel.at("sampler").as<u32>()].at("output"));
    }
    EXPECT_THAT(values["stretch 0 scale"], ElementsAre(2, 1, 1));
    EXPECT_THAT(values["stretch 0 translation"], ElementsAre(0, 0.5, 0));
    EXPECT_THAT(values["bone 0 rotation"],
                ElementsAre(0, testing::FloatEq(std::sin(0.5F)), 0, testing::FloatEq(std::cos(0.5F))));
    EXPECT_EQ(model_from(read_gltf(read_file(folder / "a.glb"), {}), {}).skin, box_model().skin);
    EXPECT_ERROR(write_rigged_figure(folder / "b.glb", Materials(library), "box", figure, {}, false),
                 "an armature needs a skeletal seq");
}

TEST(Portraits, AFigureFillsAnySizeAndTranslucentFacesHaveAlpha) {
    const Library library(demo_cache());
    Mesh box = Mesh::of(box_model());
    for (MeshFace& face : box.faces) face.alpha = 128;
    light_mesh(box, Light());
    const Image image = draw_portrait(box, Materials(library), {{300, 40}, 0, 0});
    EXPECT_EQ(std::pair(image.width(), image.height()), std::pair(300, 40));
    EXPECT_NEAR(image.at(150, 2).a, 128, 2);
    EXPECT_NEAR(image.at(150, 37).a, 128, 2);
    EXPECT_EQ(image.at(100, 20).a, 0);
}

}  // namespace
}  // namespace rc::test
