#include "sim/query/query.hpp"
#include "sim/replay/grammar.hpp"
#include "sim/systems/activities/offers.hpp"
#include "sim/systems/interaction/locs.hpp"
#include "sim/world/holdings.hpp"
#include "sim/world/snapshot.hpp"
#include "tests/sim/allocations.hpp"
#include "tests/support/fights.hpp"

namespace rc::test {
namespace {

std::vector<std::string> failures_of(const std::string& text, const std::shared_ptr<const Pack>& pack = demo_pack()) {
    return play(text, pack).failures();
}

TEST(Activities, EveryActionFileOfThemHolds) {
    size_t files = 0;
    for (const Path& path : files_under(in_source("fixtures/activities"))) {
        const Replay replay = play(read_text_file(path));
        EXPECT_THAT(replay.failures(), IsEmpty()) << path;
        EXPECT_GT(replay.expectations_checked(), 0u) << path;
        ++files;
    }
    EXPECT_GE(files, 4u);
}

TEST(Activities, ADayInTheDemoTownHoldsWithoutAllocatingAndSurvivesASnapshot) {
    const ActionFile file = ActionFile::load(in_source("fixtures/demo/day.actions"));
    Replay replay(file, demo_pack());
    TickScratch scratch;
    while (!replay.is_done()) {
        // A copy of the world takes the tick once more, where nothing but the tick can allocate.
        World copy = replay.world();
        copy.submit(PlayerId(0), {.type = ActionType::travel, .goal = Goal::tile({110, 115}), .level = 0});
        const size_t before = allocations_so_far();
        if (copy.ticks() % 100 == 0) tick(copy, scratch);
        ASSERT_EQ(allocations_so_far(), before);
        if (copy.ticks() % 7 == 0) replay.resume(load_snapshot(demo_pack(), save_snapshot(replay.world())));
        replay.step(scratch);
        ASSERT_THAT(replay.failures(), IsEmpty());
    }
}

TEST(Subsystems, EachPresetAndEachSwitchRunsTheDayOrNamesWhatItNeeds) {
    std::string day = read_text_file(in_source("fixtures/demo/day.actions"));
    day.erase(0, day.find("@0"));
    const auto refusals = [&](const std::string& set_up) {
        size_t count = 0;
        play(set_up + "\nstart 120 124 0\n" + day, demo_pack(), [&](const World& world) {
            for (const Event& event : world.events()) count += event.reason == Refusal::subsystem_off ? 1 : 0;
        });
        return count;
    };
    EXPECT_EQ(refusals("preset full_game"), 0u);
    for (const char* preset : {"base_only", "combat_only", "skilling_only"})
        EXPECT_GT(refusals(fmt::format("preset {}", preset)), 0u) << preset;
    for (const std::string_view name : enum_names(Subsystem())) {
        const std::string error = error_of([&] { refusals(fmt::format("subsystem {} off", name)); });
        EXPECT_THAT(error,
                    HasSubstr(name == "combat" || name == "inventory" ? fmt::format("needs {}, which is off", name)
                                                                      : "no error"));
    }
    EXPECT_GT(refusals("subsystem skills off"), 0u);
}

TEST(Odds, AreInterpolatedRoundedAndRaisedByOne) {
    EXPECT_EQ((Odds{64, 200}.at(1)), 65);
    EXPECT_EQ((Odds{64, 200}.at(50)), 133);
    EXPECT_EQ((Odds{64, 200}.at(99)), 201);
    EXPECT_EQ((Odds{128, 512}.at(34)), 256);
    EXPECT_EQ((Odds{-200, 200}.at(25)), 0);
}

TEST(Interactions, TheLastWhoseConditionHoldsRunsFromItsSideAfterItsTicks) {
    const auto pack = demo_with(R"j("interactions": [
        {"loc": "Market stall", "option": "Search", "effects": "give('Logs')"},
        {"loc": "Market stall", "option": "Search", "ticks": 3, "when": "count('Logs')", "effects": "give('Coins', y)"},
        {"item": "Hammer", "with": "Logs", "effects": ["take('Logs')", "moved(1, 0).add_loc('Barrel', 5)"]}])j");
    // The stall is closed to the north, where the player starts.
    EXPECT_THAT(failures_of(R"(start 115 134 0
        give Hammer
        @0 interact "Market stall" Search
        @2 expect inventory Logs 1
        @2 expect position 114 133
        @2 interact "Market stall" 116 133 Search
        @4 expect inventory Coins 0
        @5 expect inventory Coins 133
        @5 teleport 121 125
        @5 use Logs on Hammer
        @6 expect locs Barrel 1
        @6 walk 122 125
        @7 expect event stopped_short
        @11 walk 122 125
        @12 expect position 122 125)",
                            pack),
                IsEmpty());
}

TEST(Interactions, OneThatIsNearATileOfAnotherLevelGuardsNoDoorAndIsNotOffered) {
    const auto pack = demo_with(R"j("interactions": [
        {"loc": "Door", "option": "Open", "near": [111, 119, 1], "effects": "message('Locked')"},
        {"item": "Hammer", "option": "Swing", "near": [111, 119, 1], "effects": "message('Swung')"}])j");
    const Replay replay = play("start 111 122 0\ngive Hammer\n@0 travel 110 116\n@30 expect position 110 116", pack);
    EXPECT_THAT(replay.failures(), IsEmpty());
    const World& world = replay.world();
    const ItemId hammer = world.part<Inventory>(PlayerId(0)).slots[0].item;
    for (const Offer& offer : activity_offers(world, PlayerId(0), {.item = hammer})) EXPECT_NE(offer.verb, "Swing");
}

TEST(Doors, ManyChangesEndNoOtherEarlyUnlessTheWorldSaysThatItIsFull) {
    const auto pack = demo_with(R"j("interactions": [{"item": "Hammer", "option": "Build",
        "effects": {"repeat": 100, "do": "at(188 - i, 190).add_loc('Barrel', 600)"}}])j");
    for (const bool has_room : {true, false}) {
        const Replay replay =
            play(std::string(has_room ? "" : "capacity loc_changes 100\n") +
                     "start 111 120 0\ngive Hammer\n@0 open Door\n@1 interact Hammer Build\n@2 travel 111 118\n@700 "
                     "expect position 111 118",
                 pack, [&](const World& world) {
                     if (world.ticks() != 2) return;
                     EXPECT_EQ(world.map().has_any(111, 119, 0, kWallNorth), !has_room);
                     EXPECT_EQ(std::ranges::count(world.events(), EventType::overflow, &Event::type) == 0, has_room);
                     const World resumed = load_snapshot(pack, save_snapshot(world));
                     for (int x = 89; x <= 188; ++x) EXPECT_TRUE(resumed.map().has_any(x, 190, 0, kSolid)) << x;
                     EXPECT_NE(RouteFinder().find(world.map(), {{100, 189, 0}, 1, Goal::tile({100, 190}), false}).end,
                               RouteEnd::goal);
                 });
        EXPECT_THAT(replay.failures(), IsEmpty());
        EXPECT_FALSE(replay.world().map().is_patched());
        EXPECT_THAT(replay.world().all<LocChange>(), IsEmpty());
    }
}

TEST(Networks, ATransportLeadsToEachStopOnTheTermsOfBoth) {
    const auto pack = demo_with(R"j(
        "transports": [{"network": "cows", "from": [122, 124, 0], "npc": "Cow", "option": "Ride", "costs": [["Coins", 2]], "ticks": 2}],
        "stops": [{"network": "cows", "name": "Here", "to": [122, 125, 0]},
                  {"network": "cows", "name": "Mill", "to": [111, 118, 0], "costs": [["Coins", 3]], "ticks": 5},
                  {"network": "cows", "name": "Peak", "to": [100, 189, 0], "skills": [{"skill": "agility", "level": 9}]}])j");
    const std::string start = "spawns off\nstart 121 124\nspawn Cow 122 124 wander 0\n";
    EXPECT_THAT(
        failures_of(start + "give Coins 9\n@0 interact Cow Ride to Peak\n@1 expect event refused level_too_low\n"
                            "@1 interact Cow Ride to Mill\n@5 expect position 121 124\n@6 expect position 111 118\n@6 "
                            "expect inventory Coins 4",
                    pack),
        IsEmpty());
    EXPECT_THAT(
        failures_of(start + "give Coins 4\n@0 interact Cow Ride to Mill\n@1 expect event refused no_such_item", pack),
        IsEmpty());
    EXPECT_THAT(
        failures_of(start + "give Coins 2\nskill agility 9\n@0 travel 100 189\n@8 expect position 100 189", pack),
        IsEmpty());
    EXPECT_ERROR(failures_of(start + "@0 interact Cow Ride to Here", pack), "no transport leads to");
}

TEST(Journeys, EachTransportOfANetworkHasItsOwnCondition) {
    const auto pack = demo_with(R"j(
        "transports": [{"network": "cows", "from": [122, 124, 0], "npc": "Cow", "option": "Ride", "when": "varp(7) == 1"},
                       {"network": "cows", "from": [126, 124, 0], "npc": "Cow", "option": "Ride", "when": "varp(7) > 0"}],
        "stops": [{"network": "cows", "name": "Peak", "to": [100, 189, 0], "when": "varp(7) < 3"}])j");
    const auto first_leg = [&](int value) {
        return QueryEngine(pack).answer(fmt::format(
            R"({{"op":"journey","from":[121,125],"to":[100,189],"set_up":["spawn Cow 122 124","spawn Cow 126 124","varp 7 {}"]}})",
            value));
    };
    EXPECT_THAT(first_leg(0), Not(HasSubstr("Peak")));
    EXPECT_THAT(first_leg(1), HasSubstr(R"("walk_to":[122,124,0],"transport")"));
    EXPECT_THAT(first_leg(2), HasSubstr(R"("walk_to":[126,124,0],"transport")"));
    EXPECT_THAT(first_leg(3), Not(HasSubstr("Peak")));
}

TEST(Ground, ADropDoesNotShortenTheLifeOfThePileThatItJoins) {
    const auto pack = demo_with(R"j("consumables": [{"name": "Bread", "effects": "hurt(99)"}])j");
    EXPECT_THAT(failures_of("spawns off\nstart 120 124\nhome 120 124\ngive Coins 1000\ngive Bread\n@0 eat Bread\n"
                            "@25 drop Coins 1\n@5000 expect ground Coins 998\n@6100 expect ground Coins 0",
                            pack),
                IsEmpty());
}

TEST(Hunting, AmongManyPlayersAnNpcTakesTheFirstThatItSees) {
    const auto pack = demo_with(R"("npcs": [{"name": "Cow", "aggression": "always", "hunt_range": 3}])");
    std::string text = "spawns off\nstart 100 189\n";
    for (int i = 1; i < 40; ++i)
        text += fmt::format("start {} as p{}\n", i == 20 ? "121 128" : i == 30 ? "121 125" : "100 189", i);
    EXPECT_THAT(
        failures_of(text + "spawn Cow 121 126 wander 0\n@12 expect fighting p20\n@12 expect not fighting p30", pack),
        IsEmpty());
}

TEST(Journeys, TheQueryNamesDoorsAndTransportsAndHeedsWhatTheTravellerHas) {
    QueryEngine engine(demo_pack());
    const auto ask = [&](const std::string& rest) {
        return engine.answer(R"({"op":"journey","from":[140,140],)" + rest + "}");
    };
    EXPECT_THAT(ask(R"("to":[110,116])"), HasSubstr(R"("door":[111,119,0])"));
    EXPECT_THAT(ask(R"("to":[110,140],"to_level":1)"), HasSubstr(R"("by":"Ladder")"));
    EXPECT_THAT(ask(R"("to":[148,88])"), Not(HasSubstr("Ferryman")));
    EXPECT_THAT(ask(R"("to":[148,88],"set_up":["give Coins 5"])"), HasSubstr(R"("by":"Ferryman")"));
    EXPECT_THAT(ask(R"("to":[148,88],"set_up":["give Coins 5"],"ways":"free")"), Not(HasSubstr("Ferryman")));
    EXPECT_EQ(ask(R"("to":[146,140])"), R"({"found":false})");
    EXPECT_THAT(ask(R"("to":[1,1])"), HasSubstr("is not in the pack"));
}

TEST(Activities, AnOfferIsWrittenAsALineThatDoesTheSame) {
    const std::string set_up = "start 132 111 0\ngive Hammer\ngive \"Bronze bar\"\n";
    const Replay before = play(set_up + "@0 expect idle");
    const World& world = before.world();
    const PlacedLoc anvil = loc_at(world, {133, 110, 0}, [](const PlacedLoc& /*loc*/) { return true; });
    std::vector<Offer> offers = activity_offers(world, PlayerId(0), {anvil});
    ASSERT_EQ(offers.size(), 2u);
    EXPECT_EQ(offers[0].verb + ", " + offers[1].verb, "Smith, Make Bronze dagger");
    ContentNames names(world.content());
    offers.push_back({"Use", use_on(ItemId(names.resolve("item", "Bronze bar")), {anvil})});
    for (const Offer& offer : offers) {
        const std::string line = action_line(world, names, before.tags(), PlayerId(0), offer.action);
        EXPECT_THAT(failures_of(set_up + line + "\n@9 expect inventory \"Bronze dagger\" 1"), IsEmpty()) << line;
    }
}

TEST(Activities, BadRowsAndLinesAreErrorsThatNameThePlace) {
    EXPECT_ERROR(demo_with(R"("recipes": [{"name": "Soup", "inputs": ["Lgos"]}])"),
                 R"(recipes[0].inputs[0]: there is no item named "Lgos")");
    EXPECT_ERROR(demo_with(R"("recipes": [{"name": "Soup", "inputs": ["Logs"], "tools": ["Ladle"]}])"),
                 "recipes[0].tools[0]: there is no item");
    EXPECT_ERROR(
        demo_with(R"("transports": [{"from": [90, 90, 0], "to": [91, 90, 0], "loc": "Ladder", "option": "Climb"}])"),
        "none within 3 tiles");
    EXPECT_ERROR(demo_with(R"("interactions": [{"loc": "Well"}])"), R"(expected either "option" or "with")");
    EXPECT_ERROR(play("@0 interact Lader"), R"(line 1: there is no tag, loc, NPC or item named "Lader")");
    EXPECT_ERROR(play("@0 interact Ferryman to Atlantis"), R"(no transport leads to "Atlantis")");
    EXPECT_ERROR(play("@0 use Raw shrimps on Fire"), "needs quotes");
}

}  // namespace
}  // namespace rc::test
