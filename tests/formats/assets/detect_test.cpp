#include "formats/assets/component.hpp"
#include "formats/assets/item.hpp"
#include "formats/assets/library.hpp"
#include "formats/assets/loc.hpp"
#include "formats/assets/names.hpp"
#include "formats/assets/npc.hpp"
#include "formats/assets/script.hpp"
#include "formats/assets/seq.hpp"
#include "formats/assets/texture.hpp"
#include "formats/edit/draft.hpp"
#include "libs/text/strings.hpp"
#include "tests/support/data.hpp"

namespace rc::test {
namespace {

/// One record of each kind whose layout changes, and no other hint of the build.
CacheDraft telling_cache(const Dialect& dialect) {
    Draft draft(dialect);
    draft.put_square(SquareId::at(1, 1), Terrain(), Placements());
    draft.put(0, Loc{.sound = SoundId(1), .sound_range = 2});
    draft.put(0, dialect.build < 210 ? Npc{.head_icon = 300} : Npc{.head_icons = {{0, SpriteId(440), 3}}});
    draft.put(0, Seq{.sounds = {{.frame = 2, .sound = SoundId(9), .loops = 1}}});
    draft.put(0, Texture{.sprites = {SpriteId(1)}});
    draft.put(0, Component{.if3 = true, .type = ComponentType::model});
    draft.put(0, Script{.instructions = {{21, i64{0}}}});
    for (auto& [number, index] : draft.files()) {
        for (auto& [id, group] : index.groups) group.version = 1;
    }
    return draft.files();
}

TEST(Detection, EveryBreakingChangeIsFoundFromTheRecordsAlone) {
    const std::vector<Build> edges = {1, 79, 140, 209, 210, 220, 226, 233, 237, 10000};
    for (size_t i = 0; i + 1 < edges.size(); ++i) {
        for (const Build build : {edges[i], Build(std::min<int>(edges[i + 1] - 1, kNewestBuild))}) {
            const auto cache = source_of(telling_cache(Dialect::of(build)));
            EXPECT_EQ(to_string(cache->detection().range), to_string(Builds{edges[i], edges[i + 1] - 1}))
                << "the seq is " << to_hex(cache->record(Kind::seq, 0)->bytes);
        }
    }
}

TEST(Detection, ACachePutTogetherFromTwoBuildsDecodesEachKindAsItIs) {
    const auto source = source_of(telling_cache({237, 237, {{Kind::texture, 1}}}));
    EXPECT_EQ(load<Texture>(*source, 0).sprites.front(), SpriteId(1));
    EXPECT_EQ(load<Script>(*source, 0).instructions.size(), 1u);
    EXPECT_EQ(source->squares().size(), 1u);
    EXPECT_THAT(source->detection().evidence, testing::Contains(testing::Field(&Evidence::fits, false)));
}

TEST(Detection, ANewOpcodeRaisesTheRangeAndAGivenBuildOverridesIt) {
    Draft draft(Dialect::of(238));
    draft.put(0, Item{.tradeable = false});
    draft.files()[2].groups[10].version = 1;
    EXPECT_EQ(to_string(source_of(draft.files())->detection().range), "238 or later");
    EXPECT_EQ(source_of(draft.files(), 100)->build_of(Kind::item), 100);
}

TEST(Detection, RealCachesFallInTheirRanges) {
    NEEDS_SHARED_DATA();
    EXPECT_EQ(to_string(real_cache().detection().range), "1 to 78");
    EXPECT_EQ(to_string(CacheSource(Cache::open(shared("modern/b239/cache"))).detection().range), "239");
    EXPECT_EQ(to_string(CacheSource(Cache::open(shared("modern/after-b239/cache"))).detection().range), "241 or later");
}

TEST(Names, OnlyWholeTagsGoAndOpenOnesCostNoTime) {
    EXPECT_EQ(without_tags("a > <b>c<d<e>f<g"), "a > cf<g");
    const std::string open(size_t{1} << 23, '<');
    EXPECT_EQ(without_tags(open).size(), open.size());
}

TEST(Names, OfEqualsTheLowestIdWinsWithANoteAndASlipListsNearMatches) {
    Draft draft(Dialect::of(237));
    for (const i32 id : {9, 4}) draft.put(id, Npc{.name = "<col=ff0000>Cook's guard</col>"});
    draft.put(Kind::gameval, 1 << 24 | 9, copy_of(bytes_of("kitchen_guard")));
    const auto source = source_of(draft.files());
    std::vector<std::string> notes;
    Names names(*source, [&](const std::string& text) { notes.push_back(text); });
    EXPECT_EQ(names.resolve(Kind::npc, "COOK\u2019S GUARD"), 4);
    EXPECT_THAT(notes, ElementsAre(HasSubstr("is NPC 4; the name is shared by 9")));
    EXPECT_EQ(names.resolve(Kind::npc, "kitchen_guard"), 9);
    EXPECT_ERROR(names.resolve(Kind::npc, "cooks guard"), "did you mean \"Cook's guard\"?");
    EXPECT_ERROR(names.resolve(Kind::npc, "5"), "there is no NPC 5 in the cache");
}

}  // namespace
}  // namespace rc::test
