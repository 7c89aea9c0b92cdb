// Caches of revision 317 that the tests make, sound and as editors leave them.

#include "formats/assets/floor.hpp"
#include "formats/assets/interfaces.hpp"
#include "formats/assets/item.hpp"
#include "formats/assets/jag_entries.hpp"
#include "formats/assets/jag_view.hpp"
#include "formats/assets/model.hpp"
#include "formats/assets/npc.hpp"
#include "formats/assets/seq.hpp"
#include "formats/audit/verify_cache.hpp"
#include "formats/compile/collision.hpp"
#include "formats/edit/jag_writer.hpp"
#include "formats/edit/transcode.hpp"
#include "formats/interchange/png.hpp"
#include "formats/scene/figures.hpp"
#include "formats/scene/interface.hpp"
#include "libs/codec/compression.hpp"
#include "tests/support/data.hpp"
#include "tests/support/support.hpp"

namespace rc::test {
namespace {

Containers small_317_store() {
    return jag::pack_cache(small_317_draft().files());
}

std::unique_ptr<CacheSource> jag_source(const Containers& store) {
    return std::make_unique<CacheSource>(cache_of(store_files(store, Layout::jag)));
}

void change_entry(Containers& store, i32 archive_id, std::string_view name, const std::function<void(Bytes&)>& change) {
    JagArchive archive = JagArchive::decode(store[{0, archive_id}]);
    change(archive.entry(name));
    store[{0, archive_id}] = archive.encode();
}

TEST(Builds, ARevisionIsOlderThanBuildOneAndHasANameOfItsOwn) {
    EXPECT_LT(kRevision317, Build(1));
    EXPECT_EQ(std::pair(kRevision317.era(), kRevision317.number()), std::pair(Era::runescape_2, 317));
    EXPECT_EQ(json_text(std::array{kRevision317, Build(317)}), R"(["r317",317])");
    EXPECT_EQ(Build::named("R317"), kRevision317);
    EXPECT_ERROR(Build::named("r377"), "expected a number from 1 to 9999, or r317");
    EXPECT_ERROR(CacheSource(cache_of(small_317_files()), 237),
                 "it is in the jag layout, which build 237 does not have");
    EXPECT_ERROR(decode<Npc>(Bytes{3, 'a', 0, 0}, 1), "the opcode is unknown");
}

TEST(Jag, EveryRecordThatIsWrittenIsReadBack) {
    const auto source = jag_source(small_317_store());
    EXPECT_EQ(source->dialect().build, kRevision317);
    EXPECT_TRUE(verify_cache(*source, Jobs(1)).passed());
    Draft draft = small_317_draft();
    for (const auto& [index, table] : draft.files()) {
        for (const auto& [id, group] : table.groups) {
            for (const auto& [file, stored] : group.files)
                EXPECT_EQ(draft_of(source->cache(), index, *source->cache().find(index, id)).files[file].bytes,
                          stored.bytes)
                    << index << "/" << id;
        }
    }
}

TEST(Jag, AnEditedCacheIsReadAsFarAsItGoesAndTheRestIsListed) {
    Containers store = small_317_store();
    const Bytes model = encode(Model(), kRevision317);
    store[{1, 0}] = gzip(model);  // Another file, and no version after it.
    store[{1, 9}] = gzip(model);
    store[{1, 10}] = {1, 2, 3};
    store[{7, 0}] = {1, 2, 3};
    change_entry(store, jag::kConfig, "seq.idx", [](Bytes& sizes) { sizes = {}; });
    change_entry(store, jag::kSounds, "sounds.dat", [](Bytes& data) { data.insert(data.end() - 2, {0, 8, 1}); });
    const auto source = jag_source(store);
    const CacheReport report = verify_cache(*source, Jobs(1));
    const auto places = [](std::span<const CacheFinding> findings) {
        std::vector<std::pair<i32, i32>> all;
        for (const CacheFinding& finding : findings) all.emplace_back(finding.index, finding.group);
        return all;
    };
    EXPECT_THAT(places(report.misstated), ElementsAre(std::pair(1, 0), std::pair(1, 9)));
    EXPECT_THAT(places(report.damaged), ElementsAre(std::pair(1, 10)));
    EXPECT_THAT(places(report.opaque), testing::Contains(std::pair(7, 0)));
    ASSERT_EQ(report.gaps.size(), 1u);
    EXPECT_THAT(report.gaps[0].cause, HasSubstr("sounds.dat is read up to sound 8"));
    EXPECT_THAT(load<Model>(*source, 9).faces, IsEmpty());
    EXPECT_EQ(load<Seq>(*source, 0).frames.size(), 2u);
    EXPECT_THAT(source->ids(Kind::sound), ElementsAre(3));
    EXPECT_ERROR(load<Model>(*source, 10), "group 1/10: the data does not start as gzip does");
    // A patch keeps all that, and does not write over what it could not read.
    Bytes extra;
    patched(*source, {{"items.jsonl", R"({"id": 0, "value": 2})"}})->cache().store().read(7, 0, extra);
    EXPECT_EQ(extra, (Bytes{1, 2, 3}));
    EXPECT_ERROR(patched(*source, {{"sounds.jsonl", R"({"id": 3, "loop_end": 2})"}}), "sounds.dat cannot be written");

    store[{0, jag::kConfig}].resize(40);
    EXPECT_ERROR(jag_source(store)->ids(Kind::loc), "the config archive (group 0/2) is damaged");
}

TEST(Jag, APatchChangesItsFilesAndTheVersionList) {
    const auto base = jag_source(small_317_store());
    const auto after =
        patched(*base, {{"items.jsonl", R"({"id": 3, "like": "Coins", "name": "Token", "model": 5})"},
                        {"models/5.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"},
                        {"underlays.jsonl", R"({"id": 0, "rgb": 255})"},
                        {"frames.jsonl", R"({"id": 8, "like": 7, "length": 1})"},
                        {"sprites/4002.png", std::string(text_of(encode_png(Image(2, 2, Rgba::of(9)))))},
                        {"sprites.jsonl", R"({"id": 4002, "named": "mine"})"},
                        {"placements.jsonl", R"({"move": {"loc": "Crate", "at": [65, 65]}, "to": [70, 71]})"}});
    const CacheReport report = verify_cache(*after, Jobs(1));
    EXPECT_TRUE(report.passed() && report.misstated.empty());
    EXPECT_THAT(after->ids(Kind::item), ElementsAre(0, 1, 2, 3));
    EXPECT_EQ(load<Item>(*after, 3).examine, "Money.");
    EXPECT_EQ(load<Overlay>(*after, 0), (Overlay{.rgb = 255, .debug_name = "grass"}));
    EXPECT_EQ(after->id_named(Kind::sprite, "mine"), 4002);
    EXPECT_THAT(after->ids(Kind::frame), ElementsAre(2, 7, 8));
    const auto version = [&](int index, i32 file) { return after->cache().stored().find(index, file)->version; };
    EXPECT_EQ(std::tuple(version(1, 0), version(1, 5), version(2, 1), version(4, 0), version(4, 1)),
              std::tuple(1, 1, 2, 1, 2));
    for (const std::pair<int, i32>& same : {std::pair(0, 1), {0, 3}, {0, 8}, {1, 0}, {3, 0}, {4, 0}}) {
        Bytes stored;
        after->cache().store().read(same.first, same.second, stored);
        EXPECT_EQ(stored, small_317_store().at(same));
    }
    EXPECT_ERROR(patched(*base, {{"items.jsonl", R"({"id": 0, "retextures": [[0, 0]]})"}}),
                 "retextures: build r317 does not have this field");
    EXPECT_ERROR(patched(*base, {{"enums.jsonl", R"({"id": 0})"}}), "line 1: this cache of build r317 has no enums");
}

TEST(Jag, SquaresThatShareAFileArePatchedApart) {
    Containers store = small_317_store();
    change_entry(store, jag::kVersionList, "map_index", [](Bytes& rows) {
        rows = jag::join_map_index(
            std::array<jag::MapRow, 2>{{{SquareId::at(1, 1), 0, 1, 1}, {SquareId::at(5, 5), 0, 1, 0}}});
    });
    for (const SquareId edited : {SquareId::at(1, 1), SquareId::at(5, 5)}) {
        const auto after =
            patched(*jag_source(store),
                    {{"tiles.jsonl", fmt::format(R"({{"at": {}, "flags": 1}})", json_text(edited.origin()))}});
        for (const SquareId id : after->squares())
            EXPECT_EQ(after->square(id).terrain->tiles[0].flags, id == edited ? 1 : 0);
        EXPECT_EQ(after->squares().size(), 2u);
    }
}

TEST(Jag, FloorDecorationsFramesAndInterfacesKeepTheirMeaningInBuild237) {
    const auto old = jag_source(small_317_store());
    GapLog gaps;
    const auto modern = source_of(transcode(*old, 237, Jobs(1), gaps));
    EXPECT_TRUE(verify_cache(*modern, Jobs(1)).passed());
    std::vector<Image> pictures;
    for (const CacheSource* source : {old.get(), modern.get()}) {
        const Library library(*source);
        const CompiledCollision collision(library, Regions(), Jobs(1));
        EXPECT_EQ(collision.map().flags({67, 67, 0}), source == old.get() ? kFloorBlocked : kFloorDecor);
        EXPECT_EQ(collision.map().flags({69, 69, 0}), 0u);
        const Clip clip = Clip::load(library, SeqId(0), model_figure(library, ModelId(0))->mesh, "it").value();
        EXPECT_EQ(std::pair(clip.length(0), clip.length(1)), std::pair(5, 9));
        const std::vector<InterfacePart> parts = load_interface(library, 10);
        EXPECT_EQ(parts.at(1).component.look.text, "<col=ff0000>a</col><br>b");
        EXPECT_THAT(parts[1].component.programs, ElementsAre(ElementsAre(4, 10, parts.at(2).id.value & 0xFFFF, 0, 0)));
        pictures.push_back(draw_interface(Materials(library), 10, {8, 8}, {}));
        EXPECT_EQ(pictures.back().at(1, 3), Rgba::of(0xFF0000));
        EXPECT_THAT(library.gaps().sorted(), IsEmpty());
    }
    EXPECT_EQ(pictures[0], pictures[1]);
    EXPECT_ERROR(transcode(*modern, kRevision317, Jobs(1), gaps), "cannot be written as build r317");
}

}  // namespace
}  // namespace rc::test
