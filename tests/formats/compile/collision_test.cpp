#include "formats/compile/collision.hpp"

#include "formats/audit/fixtures.hpp"
#include "formats/audit/validate_pack.hpp"
#include "formats/compile/spawns.hpp"
#include "libs/codec/checksum.hpp"
#include "tests/support/data.hpp"

namespace rc::test {
namespace {

constexpr CollisionFlags both(CollisionFlags walking) {
    return walking | for_projectiles(walking);
}

/// The flags around one loc at 100,100, by offset.
std::map<std::pair<int, int>, CollisionFlags> flags_around(std::string_view loc, int shape, int rotation = 0) {
    const auto pack = small_pack(
        fmt::format(R"({{"tiles": [[100, 100]], "loc": "@{}", "shape": {}, "rotation": {}}})", loc, shape, rotation));
    std::map<std::pair<int, int>, CollisionFlags> flags;
    for (int i = 0; i < 49; ++i) {
        if (const auto here = pack->collision().flags({97 + i % 7, 97 + i / 7, 0}))
            flags[{i % 7 - 3, i / 7 - 3}] = here;
    }
    return flags;
}

using Flags = decltype(flags_around("", 0));

TEST(Collision, WallsMarkBothOfTheirSides) {
    EXPECT_EQ(flags_around("wall", 0, 1), (Flags{{{0, 0}, both(kWallNorth)}, {{0, 1}, both(kWallSouth)}}));
    EXPECT_EQ(flags_around("fence", 0, 0), (Flags{{{0, 0}, kWallWest}, {{-1, 0}, kWallEast}}));
    EXPECT_EQ(flags_around("fence", 2, 3),
              (Flags{{{0, 0}, kWallSouth | kWallWest}, {{0, -1}, kWallNorth}, {{-1, 0}, kWallEast}}));
    for (const int post : {1, 3})
        EXPECT_EQ(flags_around("fence", post, 2), (Flags{{{0, 0}, kWallSouthEast}, {{1, -1}, kWallNorthWest}}));
}

TEST(Collision, OtherShapesFillTheirTurnedSizeOrNothing) {
    const Flags turned = flags_around("hall", 10, 1);
    EXPECT_EQ(turned.size(), 6u);
    EXPECT_EQ(turned.at({1, 2}), both(kLocFills));
    EXPECT_THAT(flags_around("wall", 5), IsEmpty());
    EXPECT_THAT(flags_around("ghost", 10), IsEmpty());
    EXPECT_THAT(flags_around("rug", 22), IsEmpty());
    EXPECT_EQ(flags_around("stump", 22), (Flags{{{0, 0}, kFloorDecor}}));
}

TEST(Collision, OnABridgeAllCountsOneLevelLowerAndLevel0HasNone) {
    const auto pack = small_pack(R"({"tiles": [[100, 100]], "flags": ["blocked"], "loc": "@rock"},
        {"tiles": [[100, 100]], "level": 1, "flags": ["bridge"], "loc": "@fence", "shape": 0},
        {"tiles": [[100, 100]], "level": 2, "flags": ["blocked"]})");
    EXPECT_EQ(pack->collision().flags({100, 100, 0}), kWallWest);
    EXPECT_EQ(pack->collision().flags({100, 100, 1}), kFloorBlocked);
    EXPECT_THAT(*pack->locs(SquareId::at(1, 1)), ElementsAre(testing::Field(&PackedLoc::visual_level, 0),
                                                             testing::Field(&PackedLoc::visual_level, kUnderBridge)));
}

TEST(Collision, NeighboursSpillInEvenWhenTheyAreNotExportedAndCanBeTraced) {
    const auto cache = source_of(small_world(
        R"({"tiles": [[126, 127]], "loc": "@hall"}, {"tiles": [[130, 127]], "loc": "@wall", "shape": 0, "rotation": 1})"));
    const auto pack = pack_of(*cache, "2,2");
    EXPECT_EQ(pack->collision().flags({128, 128, 0}), both(kLocFills));
    EXPECT_EQ(pack->collision().flags({130, 128, 0}), both(kWallSouth));
    EXPECT_EQ(pack->collision().flags({127, 128, 0}), kUnloaded);
    const std::vector<Blocker> blockers = blockers_of(*pack, {128, 128, 0});
    ASSERT_EQ(blockers.size(), 1u);
    EXPECT_EQ(blockers[0].loc.stored_tile(), Tile(126, 127, 0));
}

TEST(Collision, BothMapLayoutsAndTerrainWidthsGiveTheSameWorld) {
    const std::string steps = R"({"box": [120, 120, 135, 135], "overlay": "@water", "rise": 20, "walls": "@wall"})";
    const auto modern = pack_of(*source_of(small_world(steps, 237)));
    for (const Build build : {1, 209}) {
        const auto older = pack_of(*source_of(small_world(steps, build)));
        for (const SquareId id : modern->squares()) {
            EXPECT_TRUE(older->collision().square(id) == modern->collision().square(id));
            EXPECT_TRUE(older->square(id).terrain == modern->square(id).terrain &&
                        older->square(id).heights == modern->square(id).heights);
        }
    }
}

TEST(Collision, TerrainReadAtTheWrongOpcodeWidthCannotPass) {
    for (const Build written : {237, 1}) {
        const CacheDraft draft = small_world(R"({"box": [64, 64, 191, 191], "underlay": "@grass"})", written);
        EXPECT_ERROR(pack_of(*source_of(draft, written == 1 ? 209 : 208)),
                     "no square's terrain could be read; the terrain of square 1,1: group 5/");
    }
}

TEST(Collision, AMissingDefinitionIsAGapAtItsFirstPlace) {
    const auto pack = small_pack(R"({"tiles": [[150, 150], [90, 95]], "loc": 77})");
    EXPECT_THAT(pack->gaps(), ElementsAre(Gap{GapType::missing, "loc 77", "it is not in the cache", {90, 95, 0}}));
    FileReport report;
    validate_pack(*pack, Jobs(), report);
    EXPECT_TRUE((Report{{report}}).passed());
    EXPECT_FALSE((Report{{report}, true}).passed());
}

TEST(Spawns, LaterFilesOverrideEarlierOnesAndWhatDoesNotFitIsAGap) {
    const auto parse = [](std::string_view spawns) {
        return parse_reference(
            JsonDocument(fmt::format(R"({{"format": "rc-reference", "version": 1, "npc_spawns": [{}]}})", spawns))
                .root(),
            "f");
    };
    const std::vector references = {
        parse(R"({"npc": "rat", "at": [70, 70, 0]}, {"npc": 1, "at": [80, 80, 0]}, {"npc": 0, "at": [3200, 3200, 0]})"),
        parse(
            R"({"npc": 0, "at": [70, 70, 0], "remove": true}, {"npc": "Giant", "at": [80, 80, 0], "wander": 2}, {"npc": "Gaint", "at": [90, 90, 0]})")};
    const auto cache = source_of(small_world(""));
    const Library library(*cache);
    EXPECT_THAT(compile_spawns(references, cache->squares(), library, {}),
                ElementsAre(NpcSpawn{NpcId(1), {80, 80, 0}, 2, 2}));
    ASSERT_EQ(library.gaps().sorted().size(), 1u);
    EXPECT_THAT(library.gaps().sorted()[0].text(),
                HasSubstr(R"(f: npc_spawns[2]: there is no NPC named "Gaint" in the cache; did you mean "Giant"?)"));
    EXPECT_ERROR(parse(R"({"npc": 0, "at": [70, 70, 4]})"), "npc_spawns[0].at[2]: 4 is not allowed");
}

TEST(RealCollision, AllSquaresEqualTheClients) {
    NEEDS_SHARED_DATA();
    const CompiledCollision collision{Library(real_cache()), Regions(), Jobs()};
    const auto expected = json_lines(shared("osrs-1/client/collision/index.jsonl"));
    ASSERT_EQ(collision.map().squares().size(), expected.size());
    for (const JsonDocument& line : expected) {
        const auto [x, y] = line.root().at("square").as<std::array<int, 2>>();
        ASSERT_EQ(crc32_of(memory_of(collision.map().square(SquareId::at(x, y)).flags())),
                  line.root().at("crc32").integer())
            << x << ',' << y;
    }
}

TEST(RealCollision, VarrockIsValidAndBearsOutItsFixtures) {
    NEEDS_SHARED_DATA();
    const auto pack = pack_of(real_cache(), "48,51:52,55");
    FileReport report;
    validate_pack(*pack, Jobs(), report);
    check_fixtures(*pack, parse_fixtures(JsonDocument::load(in_source("fixtures/audits/varrock-build-1.json")).root()),
                   report);
    const Report whole{{report}, true};
    EXPECT_TRUE(whole.passed()) << whole.render(ReportFormat::text);
    EXPECT_ERROR(pack_of(CacheSource(Cache::open(shared("osrs-1/cache")), 209), "48,51:52,55"),
                 "no square's terrain could be read");
}

TEST(RealCollision, ASquareWithoutItsKeyKeepsItsTerrainAndIsAGap) {
    NEEDS_SHARED_DATA();
    const TempFolder folder;
    const CacheSource cache(
        Cache::open(shared("osrs-1/cache"), folder.write("none.json", R"({"12854": [1, 2, 3, 4]})")));
    const auto pack = pack_of(cache, "50,53:50,54");
    EXPECT_EQ(pack->square(SquareId::at(50, 53)).heights, real_cache().square(SquareId::at(50, 53)).heights);
    EXPECT_FALSE(pack->ids(Kind::item).empty());
    const auto gap = [](GapType type, const std::string& subject) {
        return testing::Contains(
            testing::AllOf(testing::Field(&Gap::type, type), testing::Field(&Gap::subject, subject)));
    };
    EXPECT_THAT(pack->gaps(), gap(GapType::missing_key, "the locs of square 50,53"));
    EXPECT_THAT(pack->gaps(), gap(GapType::wrong_key, "the locs of square 50,54"));
}

}  // namespace
}  // namespace rc::test
