// Caches of revision 317, and patches.

#include "formats/assets/animation.hpp"
#include "formats/assets/component.hpp"
#include "formats/assets/floor.hpp"
#include "formats/assets/item.hpp"
#include "formats/assets/jag_view.hpp"
#include "formats/assets/kit.hpp"
#include "formats/assets/loc.hpp"
#include "formats/assets/npc.hpp"
#include "formats/assets/seq.hpp"
#include "formats/assets/song.hpp"
#include "formats/assets/sound.hpp"
#include "formats/assets/spotanim.hpp"
#include "formats/assets/sprite.hpp"
#include "formats/assets/variables.hpp"
#include "formats/edit/jag_writer.hpp"
#include "formats/edit/patch/apply_patch.hpp"
#include "tests/support/data.hpp"
#include "tests/support/shapes.hpp"
#include "tests/support/support.hpp"

namespace rc::test {

Draft small_317_draft() {
    Draft draft(Dialect::of(kRevision317));
    Model box = box_model();
    box.skin.clear();
    box.format = 0;
    box.unused.clear();
    box.face_maps.clear();
    box.textures.clear();
    draft.put(0, box);
    draft.put(0, Overlay{.rgb = 0x306020, .debug_name = "grass"});
    draft.put(0, Underlay{0x306020});
    draft.put(0, Loc{.name = "Crate", .models = {ModelId(0)}, .examine = "A crate."});
    draft.put(1, Loc{.name = "Trapdoor", .models = {ModelId(0)}, .shapes = {22}, .options = {"Open"}});
    draft.put(2, Loc{.name = "Rug", .models = {ModelId(0)}, .shapes = {22}, .low_detail_models = {ModelId(0)}});
    draft.put(0, Npc{.name = "Rat", .models = {ModelId(0)}, .stand_seq = SeqId(0)});
    draft.put(0, Item{.name = "Coins", .examine = "Money."});
    draft.put(0, Kit{.body_part = 0, .recolours = {{1, 2}, {3, 0}}});
    draft.put(0, Spotanim{.model = ModelId(0)});
    draft.put(0, Varp{.client_code = 1});
    draft.put(0, Varbit{.high_bit = 3});
    draft.put(0, Seq{.frames = {FrameId(7), FrameId(2)}, .frame_lengths = {0, 9}});
    draft.put(1, Skeleton{one_bone().transforms});
    draft.put(7, Frame{SkeletonId(1), 2, {{1, 2, {0, 64, 0}}}, 5});
    draft.put(2, Frame{SkeletonId(1), 2, {{1, 5, {-100, 0, 3}}}, 4});
    draft.put(3, Sound{.tones = {{.pitch = {.wave = 1}, .harmonics = {{}}}}});
    draft.put(0, Song{.tracks = {{{0, 0x90, {60, 100}}, {480, 0x80, {60, 0}}, {}}},
                      .asides = {{0, 1, 5, {{0xFF, 3, 1, 'a'}}}}});

    const Sprite::Picture dot{.width = 2, .height = 1, .indexes = {{1, 0}}};
    draft.put(0, Sprite{4, 4, {0xFFFFFF}, std::vector(128, dot)}, "p11_full");
    draft.put(4000, Sprite{2, 2, {0xFF0000}, {dot, {.y = 1, .width = 1, .height = 1, .indexes = {{1}}}}}, "marks");
    draft.put(jag::kFirstTextureSprite, Sprite{2, 1, {0x0000FF}, {dot}}, "0");
    draft.put(10, Component{.parent = 10, .size = {8, 8}, .children = {{12, 4, 4}, {11, 1, 2}}});
    draft.put(11, Component{.type = ComponentType::sprite, .parent = 10, .look = {.sprite_name = "marks,1"}});
    draft.put(12, Component{.type = ComponentType::text,
                            .parent = 10,
                            .programs = {{4, 11, 0, 0}},
                            .look = {.text = "@red@a\\nb"},
                            .font = FontId(0)});

    Terrain terrain;
    for (size_t i = 0; i < kTilesPerLevel; ++i) terrain.tiles[i].underlay = 1;
    draft.put_square(
        SquareId::at(1, 1), terrain,
        Placements{
            {LocId(0), 0, 1, 1}, {LocId(1), 0, 3, 3, Shape::floor_decor}, {LocId(2), 0, 5, 5, Shape::floor_decor}});
    return draft;
}

FileMap small_317_files() {
    static const FileMap kFiles = store_files(jag::pack_cache(small_317_draft().files()), Layout::jag);
    return kFiles;
}

const CacheSource& real_317_cache() {
    static const CacheSource kCache(Cache::open(shared("r317/cache.zip")));
    return kCache;
}

std::unique_ptr<CacheSource> patched(const CacheSource& base, const std::map<std::string, std::string>& files) {
    const TempFolder folder;
    for (const auto& [name, text] : files) folder.write("patch/" + name, text);
    PatchedSource source(base);
    const auto make_changes = [&] {
        apply_patch(folder / "patch", source, Jobs(1), {});
        return pack_patch(source, Jobs(1));
    };
    write_updated_cache(base.cache().stored(), make_changes, base.cache().store().layout(), {}, folder / "out",
                        Jobs(1));
    const FileTree tree(folder / "out");
    FileMap written;
    for (const std::string& name : tree.names()) written[name] = tree.read(name);
    return std::make_unique<CacheSource>(cache_of(std::move(written)), base.dialect().build);
}

}  // namespace rc::test
