#include "formats/assets/library.hpp"
#include "formats/assets/loc.hpp"
#include "formats/assets/map_element.hpp"
#include "formats/assets/npc.hpp"
#include "formats/audit/verify_cache.hpp"
#include "formats/compile/collision.hpp"
#include "formats/edit/diff_caches.hpp"
#include "formats/edit/transcode.hpp"
#include "tests/support/data.hpp"

namespace rc::test {
namespace {

std::vector<std::string> changes(const CacheSource& before, const CacheSource& after, std::string_view subject) {
    GapLog gaps;
    std::vector<std::string> lines;
    diff_caches(before, after, subject, Jobs(), gaps, [&](const RecordChange& change) {
        std::string line = fmt::format("{} {}", name_of(change.type), change.record);
        for (const FieldChange& field : change.fields)
            line += fmt::format(" {}:{}>{}", field.field, field.before.value_or(""), field.after.value_or(""));
        lines.push_back(line);
    });
    return lines;
}

std::string full_json(const KindInfo& kind, ByteSpan bytes, Build build, i32 id) {
    ByteReader in(bytes);
    Io io{.in = &in, .build = build, .id = id};
    JsonWriter out;
    out.object([&] { kind.codec.write_json(io, out, true); });
    return out.take();
}

void expect_every_record_survives(const CacheSource& source) {
    for (const KindInfo& kind : all_kinds()) {
        const Build build = source.build_of(kind.kind);
        const std::vector<i32> ids = source.ids(kind.kind);
        Jobs().for_each("", ids.size(), [&](size_t i) {
            const auto record = source.record(kind.kind, ids[i]);
            const std::string values = full_json(kind, record->bytes, build, ids[i]);
            within(fmt::format("{} {}", kind.singular, ids[i]), [&] {
                const Bytes again = kind.codec.encode_json(JsonDocument(values).root(), build, ids[i]);
                if (full_json(kind, again, build, ids[i]) != values) fail("its values changed");
            });
        });
    }
}

TEST(Writing, EveryRealRecordSurvivesJsonAndEncoding) {
    NEEDS_SHARED_DATA();
    for (const char* folder : {"osrs-1/cache", "modern/b239/cache", "modern/after-b239/cache"}) {
        EXPECT_EQ(error_of([&] { expect_every_record_survives(CacheSource(Cache::open(shared(folder)))); }), "no error")
            << folder;
    }
}

TEST(Writing, TheRealCacheTranscodedToBuild237HasTheSameValuesAndCollision) {
    NEEDS_SHARED_DATA();
    GapLog gaps;
    const auto modern = source_of(transcode(real_cache(), 237, Jobs(), gaps));
    for (const Gap& gap : gaps.sorted()) ADD_FAILURE() << gap.text();
    EXPECT_EQ(to_string(modern->detection().range), "237");
    EXPECT_TRUE(verify_cache(*modern, Jobs()).passed());
    const CompiledCollision before{Library(real_cache()), Regions(), Jobs()};
    const CompiledCollision after{Library(*modern), Regions(), Jobs()};
    ASSERT_EQ(before.map().squares(), after.map().squares());
    for (const SquareId id : before.map().squares())
        ASSERT_TRUE(before.map().square(id) == after.map().square(id)) << to_string(id);
    for (const char* subject : {"items", "seqs", "spotanims", "idks", "textures", "components", "scripts", "enums"}) {
        EXPECT_THAT(changes(real_cache(), *modern, subject), IsEmpty()) << subject;
    }
    // Two values moved to other fields.
    const std::vector<std::string> locs = changes(real_cache(), *modern, "locs");
    EXPECT_EQ(locs.size(), 83u);
    EXPECT_THAT(
        locs, testing::Each(testing::MatchesRegex("changed loc [0-9]+ map_element:-1>[0-9]+ map_function:[0-9]+>-1")));
    EXPECT_THAT(changes(real_cache(), *modern, "npcs"), testing::Each(HasSubstr(" head_icon:")));
    EXPECT_TRUE(modern->record(Kind::sprite, load<MapElement>(*modern, 5).sprite.value));
}

TEST(Writing, WhatTheTargetBuildCannotHoldIsAGap) {
    Draft draft(Dialect::of(239));
    draft.put(3, Npc{.name = "Bard", .sound = SoundId(4)});
    GapLog gaps;
    const auto older = source_of(transcode(*source_of(draft.files()), 237, Jobs(), gaps));
    EXPECT_EQ(load<Npc>(*older, 3), Npc{.name = "Bard"});
    EXPECT_THAT(gaps.sorted(), ElementsAre(Gap{GapType::misfit, "NPC 3", "build 237 has no place for its sound"}));
}

TEST(Diff, ListsAddedRemovedAndChangedRecordsFieldByField) {
    Draft before(Dialect::of(1));
    Draft after(Dialect::of(237));
    for (Draft* draft : {&before, &after}) draft->put(0, Loc{.models = {ModelId(5)}});
    before.put(1, Loc());
    before.put(2, Loc{.name = "Tree"});
    after.put(2, Loc{.name = "Oak", .size_x = 2});
    after.put(3, Loc());
    EXPECT_THAT(changes(*source_of(before.files()), *source_of(after.files()), "locs"),
                ElementsAre("removed loc 1", R"(changed loc 2 name:"Tree">"Oak" size_x:1>2)", "added loc 3"));
    const auto flat = source_of(small_world("", 1));
    EXPECT_THAT(changes(*flat, *source_of(small_world(R"({"tiles": [[64, 65]], "height": 9})")), "squares"),
                ElementsAre("changed square 1,1 terrain.heights[1]:0>9"));
}

TEST(Verify, ABadRecordIsOneGapAndTheRestGoesOn) {
    CacheDraft draft = small_world("");
    draft[2].groups[6].files[2].bytes = {14, 2, 200, 0};
    draft[10].groups[0].files[0].bytes = {1, 2, 3};
    const CacheReport report = verify_cache(*source_of(draft), Jobs());
    EXPECT_THAT(report.gaps, ElementsAre(CacheFinding{2, 6, "loc 2", "opcode 200: offset 2: the opcode is unknown"}));
    EXPECT_EQ(report.records, verify_cache(*source_of(small_world("")), Jobs()).records - 1);
    EXPECT_THAT(report.opaque, testing::Contains(testing::Field(&CacheFinding::index, 10)));
}

TEST(WorldFile, ABoxOverTheWholeWorldPaintsJustItsSquares) {
    if (random_cases() < 100) GTEST_SKIP() << "it needs more cases";
    const auto square_with = [](std::string_view box) {
        const auto source = source_of(small_world(fmt::format(R"({{"box": {}, "overlay": "@water"}})", box)));
        return source->square(SquareId::at(2, 2)).terrain;
    };
    EXPECT_TRUE(square_with("[0, 0, 16383, 16383]") == square_with("[64, 64, 191, 191]"));
}

}  // namespace
}  // namespace rc::test
