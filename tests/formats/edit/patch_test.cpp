#include <algorithm>

#include "formats/assets/database.hpp"
#include "formats/assets/gameval.hpp"
#include "formats/assets/item.hpp"
#include "formats/assets/loc.hpp"
#include "formats/assets/npc.hpp"
#include "formats/assets/texture.hpp"
#include "formats/audit/verify_cache.hpp"
#include "formats/edit/patch/apply_patch.hpp"
#include "formats/edit/transcode.hpp"
#include "formats/interchange/png.hpp"
#include "formats/scene/pictures.hpp"
#include "libs/codec/checksum.hpp"
#include "tests/support/data.hpp"
#include "tests/support/support.hpp"

namespace rc::test {
namespace {

using Places = std::vector<std::pair<int, i32>>;

Places stored_differences(const CacheSource& before, const CacheSource& after) {
    GapLog gaps;
    Containers one = copy_containers(before.cache(), gaps);
    const Containers other = copy_containers(after.cache(), gaps);
    for (const auto& [place, bytes] : other) one.try_emplace(place);
    Places places;
    for (const auto& [place, bytes] : one) {
        if (!other.contains(place) || other.at(place) != bytes) places.push_back(place);
    }
    return places;
}

std::string patch_error(const std::map<std::string, std::string>& files, const CacheSource& base = demo_cache()) {
    return error_of([&] { patched(base, files); });
}

bool has_loc_at(const CacheSource& source, Tile tile, std::string_view name) {
    const Square square = source.square(SquareId::of(tile.point()));
    return std::ranges::any_of(*square.placements, [&](const Placement& one) {
        return square.tile_of(one) == tile && load<Loc>(source, one.loc.value).name == name;
    });
}

std::string png_text(const Image& image) {
    return std::string(text_of(encode_png(image)));
}

TEST(Patches, OnlyTheEditedGroupAndItsTableChangeInEveryLayoutAndBuild) {
    for (const Build build : {1, 237}) {
        for (const Layout layout : {Layout::disk, Layout::flat, Layout::flatcache}) {
            CacheDraft draft = small_world("", build);
            draft[2].groups[9].compression = Compression::bzip2;
            const CacheSource base(cache_of(store_files(pack_cache(draft, Jobs(1)), layout)), build);
            const auto after = patched(base, {{"npcs.jsonl", R"({"id": "rat", "name": "Mouse"})"}});
            EXPECT_EQ(stored_differences(base, *after), (Places{{2, 9}, {255, 2}}));
            EXPECT_EQ(load<Npc>(*after, 0).name, "Mouse");
            EXPECT_EQ(after->cache().find(2, 9)->version, base.cache().find(2, 9)->version + 1);
            EXPECT_EQ(after->cache().find(2)->revision, base.cache().find(2)->revision + 1);
            EXPECT_EQ(after->cache().read(2, *after->cache().find(2, 9)).compression, Compression::bzip2);
            EXPECT_TRUE(verify_cache(*after, Jobs(1)).passed());
        }
    }
}

TEST(Patches, WhatChangesNothingLeavesEveryByte) {
    const auto after = patched(
        demo_cache(), {{"items.jsonl", R"({"id": 0, "name": "Coins"})"},
                       {"sprites/1_0.png", png_text(*sprite_image(Library(demo_cache()), SpriteId(1)))},
                       {"textures/0.png", png_text(*texture_image(Library(demo_cache()), Palette(), TextureId(0)))}});
    EXPECT_THAT(stored_differences(demo_cache(), *after), IsEmpty());
}

TEST(Patches, TheMasterIndexFollowsItsTables) {
    Containers store = pack_cache(small_world(""), Jobs(1));
    store[{255, 255}] = pack_container(Bytes(64), Compression::none);
    const auto after =
        patched(CacheSource(cache_of(store_files(store, Layout::flat))), {{"npcs.jsonl", R"({"id": 0, "size": 3})"}});
    Bytes table;
    Bytes master;
    after->cache().store().read(255, 2, table);
    after->cache().store().read(255, 255, master);
    ByteReader row(ByteSpan(master).subspan(5 + 2 * 8));
    EXPECT_EQ(row.read_u32(), crc32_of(table));
    EXPECT_EQ(row.read_i32(), after->cache().find(2)->revision);
}

TEST(Patches, CopiesAndNamesWorkInAnyOrderAndAsTheyAreTyped) {
    const auto after = patched(
        demo_cache(),
        {{"Items.JSONL",
          "\uFEFF// The second is like the first.\r\n"
          R"({"id": 901, "like": "token", "name": "Tokens", "note_link": "Token", "stack_variants": [["Logs", 5]]},)"
          "\r\n\r\n"
          R"({“id”: 900, "like": "Coins", "name": "Token"})"
          "\n"
          R"({"id": 900, "value": 7.0, "team": {"npc": "Cow"}})"}});
    Item expected = load<Item>(demo_cache(), 0);
    expected.name = "Token";
    expected.value = 7;
    expected.team = 4;
    EXPECT_EQ(load<Item>(*after, 900), expected);
    const auto second = load<Item>(*after, 901);
    EXPECT_EQ(std::tuple(second.value, second.note_link, second.stack_variants[0]),
              std::tuple(7, ItemId(900), std::array{1, 5}));
}

TEST(Patches, BadInputNamesItsFileAndLine) {
    const std::vector<std::array<std::string, 3>> cases = {
        {"items", "{\"id\": 0, \"value\": 1}\n{\"id\": \"Coins\", \"value\": 2}",
         "items.jsonl: line 2: item 0: value is edited twice"},
        {"items", "{\"id\": 0, \"value\": 1}\n{\"id\": 0, \"model\": 5000}", "line 2: model: there is no model 5000"},
        {"items", "{\"id\": 0, \"value\": 1}\n{\"id\": 0, \"nmae\": 5}", "line 2: the key \"nmae\" is unknown"},
        {"items", R"({"id": 0, "icon_zoom": 70000})", "line 1: icon_zoom: 70000 is outside"},
        {"items", R"({"id": 0, "unlockable": true})", "line 1: unlockable: build 237 does not have this field"},
        {"items", R"({"id": 0, "retextures": [[1, 77]]})", "there is no texture 77"},
        {"items", R"({"id": 0, "note_link": "Coinz"})", "line 1: note_link: there is no item named \"Coinz\""},
        {"items", R"({"id": 900, "like": 899})", "line 1: there is no item 899"},
        {"items", "{\"id\": 900, \"like\": 901}\n{\"id\": 901, \"like\": 900}", "is like itself"},
        {"items", R"({"id": 0, "remove": true, "value": 1})", "both removed and edited"},
        {"items", "{\n\"id\": 0}", "line 1: expected a whole object"},
        {"itmes", R"({"id": 0})", "did you mean \"items\""},
        {"models", R"({"id": 25, "remove": true})",
         "line 1: model 25 cannot be removed, since item 0 (Coins) has it in its model"},
        {"locs", R"({"id": "Tree", "remove": true})", "since the map at 65,78,0"},
        {"components", R"({"id": 0, "model_zoom": 5})",
         "model_zoom: a component of this type and format does not store that"},
        {"placements", R"({"add": {"loc": 9000, "at": [70, 70, 0]}})", "line 1: add.loc: there is no loc 9000"},
        {"placements", R"({"add": {"loc": "Tree", "at": [700, 70, 0]}})", "there is no square 10,1"},
        {"placements", R"({"add": {"loc": "Tree", "at": [70, 70, 0], "shape": 0}})", "has no model for shape 0"},
        {"placements", R"({"add": {"loc": "Tree", "at": [65, 78, 1]}, "to": [1, 1]})", "expected one of"},
        {"placements", R"({"remove": {"loc": "Tree", "at": [65, 78, 1]}})", "no such loc is at 65,78,1; there is loc"},
        {"placements",
         "{\"remove\": {\"loc\": \"Tree\", \"at\": [65, 78]}}\n{\"move\": {\"loc\": \"Tree\", \"at\": [65, 78]}, "
         "\"rotation\": 1}",
         "line 2: this placement is edited twice"},
        {"tiles", "{\"at\": [70, 70], \"to\": [72, 72], \"height\": 1}\n{\"at\": [71, 71], \"height\": 2}",
         "line 2: the height of tile 71,71,0 is edited twice"},
        {"tiles", R"({"at": [70, 70], "overlay": 200})", "overlay: there is no overlay 200"},
    };
    for (const auto& [file, text, message] : cases)
        EXPECT_THAT(patch_error({{file + ".jsonl", text}}), HasSubstr(message)) << text;
    EXPECT_THAT(patch_error({{"items.json", "[]"}}), HasSubstr("needs the name items.jsonl"));
    EXPECT_THAT(patch_error({{"notes.txt", ""}}), HasSubstr("holds no patch"));
    EXPECT_THAT(patch_error({{"sprites/1_9.png", png_text(Image(1, 1))}}),
                HasSubstr("1_9.png: the sprite has no frame"));
    EXPECT_THAT(patch_error({{"textures/1.png", png_text(Image(3, 3))}}),
                HasSubstr("1.png: a texture is 64 or 128 pixels square"));
    EXPECT_THAT(patch_error({{"scripts/1.cs2", "gosub_with_params 2\n"}}),
                HasSubstr("1.cs2: instructions: there is no script 2"));
    EXPECT_THAT(patch_error({{"items.jsonl", R"({"id": 0, "weight": 5})"}}, *source_of(small_world("", 1))),
                HasSubstr("weight: build 1 to"));
}

TEST(Patches, PlacementsAndTilesAreInWorldCoordinatesAndCrossBorders) {
    const auto after =
        patched(demo_cache(),
                {{"placements.jsonl", R"({"add": {"loc": "Tree", "at": [66, 89, 0], "rotation": 3}})"
                                      "\n"
                                      R"({"remove": {"loc": "Tree", "at": [66, 89]}})"
                                      "\n"
                                      R"({"move": {"loc": "Tree", "at": [65, 78]}, "to": [130, 70, 1]})"},
                 {"tiles.jsonl",
                  R"({"at": [127, 70], "to": [128, 71], "overlay": 1, "shape": 2, "height": 9, "underlay": null})"}});
    EXPECT_FALSE(has_loc_at(*after, {65, 78, 0}, "Tree"));
    EXPECT_TRUE(has_loc_at(*after, {130, 70, 1}, "Tree"));
    EXPECT_TRUE(has_loc_at(*after, {66, 89, 0}, "Tree"));
    for (const TerrainTile& tile : {after->square(SquareId::at(1, 1)).terrain->at(0, 63, 6),
                                    after->square(SquareId::at(2, 1)).terrain->at(0, 0, 7)})
        EXPECT_EQ(std::tuple(tile.overlay, tile.shape(), tile.height, tile.underlay), std::tuple(2, 2, 9, 0));
    EXPECT_EQ(stored_differences(demo_cache(), *after), (Places{{5, 257}, {5, 513}, {255, 5}}));
}

TEST(Patches, ASquareIsCopiedWithItsHeightsOrRemoved) {
    for (const Build build : {1, 237}) {
        CacheDraft draft = small_world(R"({"tiles": [[64, 65]], "overlay": "@water"})", build);
        const auto base = source_of(draft);
        const auto after = patched(
            *base,
            {{"squares.jsonl", "{\"region\": [40, 41], \"like\": [1, 1]}\n{\"x\": 2, \"y\": 2, \"remove\": true}"}});
        EXPECT_THAT(after->squares(),
                    ElementsAre(SquareId::at(1, 1), SquareId::at(1, 2), SquareId::at(2, 1), SquareId::at(40, 41)));
        EXPECT_EQ(after->square(SquareId::at(40, 41)).heights, base->square(SquareId::at(1, 1)).heights);
        EXPECT_TRUE(verify_cache(*after, Jobs(1)).passed());
    }
}

TEST(Patches, ASquareWithoutItsKeyTakesTilesButNoPlacements) {
    CacheDraft draft = small_world("", 1);
    for (auto& [id, group] : draft[kMapIndex].groups) {
        if (group.name_hash == name_hash("l1_1")) group.key = XteaKey{1, 2, 3, 4};
    }
    const auto base = source_of(draft);
    EXPECT_THAT(patch_error({{"placements.jsonl", R"({"add": {"loc": 0, "at": [70, 70]}})"}}, *base),
                HasSubstr("it is encrypted"));
    EXPECT_EQ(stored_differences(*base, *patched(*base, {{"tiles.jsonl", R"({"at": [70, 70], "flags": 1})"}})).size(),
              2u);
}

TEST(Patches, PicturesBecomeSpritesAndTextures) {
    Image many(64, 64);
    for (int at = 64; at < 64 * 64; ++at)
        many.at(at % 64, at / 64) = {static_cast<u8>(at % 64 * 4), static_cast<u8>(at / 64 * 4), 90, 255};
    Image few(5, 4);
    few.at(2, 1) = Rgba::of(0x123456);
    few.at(3, 2) = Rgba::of(0, 77);
    const auto after = patched(demo_cache(), {{"textures/9.png", png_text(many)},
                                              {"sprites/50.png", png_text(few)},
                                              {"sprites/50_1.png", png_text(Image(5, 4))},
                                              {"sprites.jsonl", R"({"id": 50, "named": "mine"})"}});
    const Library library(*after);
    EXPECT_EQ(after->id_named(Kind::sprite, "mine"), 50);
    EXPECT_EQ(sprite_image(library, SpriteId(50)), few);
    EXPECT_EQ(library.find(SpriteId(50))->frames.size(), 2u);
    EXPECT_FALSE(library.find(TextureId(9))->opaque);
    const Image shown = texture_image(library, Palette(), TextureId(9)).value();
    for (size_t at = 64; at < shown.pixels().size(); ++at) {
        ASSERT_NEAR(shown.pixels()[at].r, many.pixels()[at].r, 20);
        ASSERT_NEAR(shown.pixels()[at].g, many.pixels()[at].g, 20);
    }
}

TEST(RealPatches, Build237KeepsItsDatabaseIndexesAndGamevalsInStep) {
    NEEDS_SHARED_DATA();
    const CacheSource& base = modern_cache(237);
    // Made anew from unchanged rows, every index has the bytes that it had.
    PatchedSource same(base);
    for (const i32 id : base.ids(Kind::db_table))
        same.put(Kind::db_table, id, copy_of(base.record(Kind::db_table, id)->bytes));
    update_database_indexes(same);
    EXPECT_EQ(same.records().size(), base.ids(Kind::db_table).size() + base.ids(Kind::db_index).size());
    for (const auto& [place, group] : same.edits()) ADD_FAILURE() << place.first << "/" << place.second;

    const TempFolder folder;
    folder.write("db_rows.jsonl", R"({"id": 30000, "like": 3452})");
    folder.write("items.jsonl", R"({"id": 40000, "like": "abyssal_whip", "named": "short_whip"})");
    folder.write("scripts/20000.cs2", "push_constant_int item.short_whip\nreturn");
    PatchedSource source(base);
    apply_patch(folder.path(), source, Jobs(), {});
    EXPECT_EQ(gameval_name(source, Kind::item, 40000), "short_whip");
    EXPECT_EQ(load<DbIndex>(source, load<DbRow>(source, 30000).table << 16).parts.at(0).entries.at(0).rows.back(),
              30000);
}

}  // namespace
}  // namespace rc::test
