#include "formats/audit/validate_content.hpp"
#include "formats/compile/compile_pack.hpp"
#include "sim/world/snapshot.hpp"
#include "sim/world/story_state.hpp"
#include "tests/support/fights.hpp"

namespace rc::test {
namespace {

using testing::Contains;

/// The NPC stands beside the player, so that an interaction happens in the tick of its line.
std::string beside(std::string_view npc, std::string_view lines) {
    return fmt::format("preset full_game\nspawn \"{}\" 122 127 0 wander 0\n{}", npc, lines);
}

std::vector<std::string> findings_in(std::string_view members) {
    FileReport report;
    check_stories(demo_with(members)->content(), report);
    std::vector<std::string> failures;
    for (const Check& check : report.checks) {
        if (check.outcome == Outcome::failed) failures.push_back(check.name + ": " + check.detail);
    }
    return failures;
}

// An iron sword is worth 60, and the store sells at 130% and buys at 40%, with 3% for each one in stock.
TEST(Shops, PricesMoveWithEachItemAndStockComesBack) {
    EXPECT_HOLDS(beside("Shopkeeper", R"(give Coins 200
        @0 interact Shopkeeper Trade
        @1 expect price "Iron sword" 78
        @1 expect pays "Iron sword" 24
        @1 buy "Iron sword" 3
        @2 expect inventory "Iron sword" 2
        @2 expect inventory Coins 43
        @2 expect price "Iron sword" 81
        @2 buy "Iron sword"
        @3 expect event refused cannot_afford
        @51 expect stock "Iron sword" 2
        @52 expect stock "Iron sword" 3
        @52 sell "Iron sword" all
        @53 expect inventory Coins 92
        @53 expect stock "Iron sword" 5
        @102 expect stock "Iron sword" 4
        @102 walk 121 125
        @103 expect not trading
        @103 buy Bread
        @104 expect event refused not_in_shop)"));
}

TEST(Shops, AGeneralStoreTakesAnythingButItsCurrencyAndClearsItOut) {
    EXPECT_HOLDS(beside("Shopkeeper", R"(give Coins 1000
        give Logs 1
        capacity stock_changes 2
        @0 talk Shopkeeper
        @1 sell Coins
        @2 expect event refused not_wanted
        @2 sell Logs
        @2 buy Tinderbox all
        @2 buy Tinderbox
        @3 expect stock Logs 1
        @3 expect event refused out_of_stock
        @3 buy Hammer
        @4 expect event refused shops_full
        @4 expect inventory Hammer 0
        @4 buy Bread all
        @5 expect inventory Bread 25
        @5 buy Bread
        @6 expect event refused inventory_full
        @103 expect price Logs -1)"));
}

TEST(Shops, ALargeTradeCostsWhatItsItemsCostOneByOne) {
    const auto pack =
        demo_with(R"("items": [{"name": "Token", "stackable": true}, {"name": "Bead", "stackable": true, "value": 100}],
        "shops": [{"name": "Beads", "npc": "Innkeeper", "currency": "Token", "sells_at": 1500, "buys_at": 700, "change": 70,
                   "wares": [{"item": "Bead", "stock": 200}]}])");
    i64 tokens = 1'000'000;
    const auto share = [](int usual, int surplus) {
        return std::max(usual - std::clamp(surplus * 70, -5000, 1000), 100);
    };
    for (int surplus = 0; surplus < 50; ++surplus) tokens += share(700, surplus) / 10;
    for (int surplus = 50; surplus > -200; --surplus) tokens -= share(1500, surplus) / 10;
    EXPECT_HOLDS(beside("Innkeeper", fmt::format(R"(give Token 1000000
        give Bead 50
        give Logs
        @0 interact Innkeeper Trade
        @1 sell Logs
        @1 sell Bead all
        @1 buy Bead all
        @2 expect event refused not_wanted
        @2 expect inventory Bead 250
        @2 expect inventory Token {})",
                                                 tokens)),
                 pack);
}

TEST(Dialogue, LinesComeInTurnAndAChoiceIsTestedAgainWhenItIsMade) {
    const auto pack = demo_with(R"-("dialogues": [{"name": "Miser", "npc": "Innkeeper", "nodes": [
        {"lines": ["One", {"player": "Two"}], "choices": [
            {"text": "Never", "when": "count('Bones')"},
            {"text": "Pay", "when": "count('Logs')", "effects": ["take('Logs')", "give('Bread')"], "to": "loop"},
            {"text": "Shop", "effects": "open_shop('Alderford General Store')", "to": "start"}]},
        {"name": "loop", "next": "loop"}]}])-");
    EXPECT_HOLDS(beside("Innkeeper", R"(give Logs
        @0 talk Innkeeper
        @1 expect event spoke
        @1 expect choices 0
        @1 choose "Never"
        @2 expect event refused no_such_choice
        @2 continue
        @3 expect choices 2
        @3 expect offered "Pay"
        @3 continue
        @4 expect event refused must_choose
        @4 drop Logs
        @4 choose 1
        @5 expect event refused not_allowed
        @5 choose 2
        @6 expect trading
        @6 expect not talking
        @6 take Logs
        @8 talk Innkeeper
        @9 choose "Pay"
        @10 expect inventory Bread 1
        @10 expect event overflow
        @10 expect not talking)"),
                 pack);
}

TEST(Quests, RequirementsHoldAQuestBack) {
    const auto pack = demo_with(R"("quests": [{"name": "Before", "points": 2}, {"name": "A Light for the Ferry",
        "requirements": {"cooking": 5}, "quests": ["Before"], "quest_points": 2}])");
    const auto choices = [&](std::string_view set_up, int count) {
        return failures_in(beside("Innkeeper", fmt::format("{}\n@0 talk Innkeeper\n@1 continue 2\n@2 expect choices {}",
                                                           set_up, count)),
                           pack);
    };
    EXPECT_THAT(choices("skill cooking 5", 0), IsEmpty());
    EXPECT_THAT(choices("quest Before", 0), IsEmpty());
    EXPECT_THAT(choices("skill cooking 5\nquest Before", 2), IsEmpty());
    EXPECT_THAT(choices("skill cooking 5\nsubsystem quests off", 0), IsEmpty());
}

TEST(Slayer, KillsOnTaskCountAndTheTenthTaskPaysFiveTimes) {
    const auto pack = demo_with(R"("slayer_masters": [{"name": "Huntmaster", "tasks": [["Rats", 1, 1]]}])");
    EXPECT_HOLDS(beside("Huntmaster", R"(skill attack 99
        skill strength 99
        task_streak 9
        slayer_points 25
        spawn Cow 119 127 0 wander 0 as cow
        spawn Rat 121 126 0 wander 0 as rat
        @0 interact Huntmaster Assignment
        @1 expect task Rats
        @1 interact Huntmaster Assignment
        @2 expect event refused task_unfinished
        @2 attack cow
        @24 expect dead cow
        @24 expect task_left 1
        @24 attack rat
        @45 expect task_left 0
        @45 expect experience slayer 2
        @45 expect task_streak 10
        @45 expect slayer_points 35
        @45 interact Huntmaster Assignment
        @50 talk Huntmaster
        @55 choose "Cancel my task for 30 points."
        @56 expect not task Rats
        @56 expect slayer_points 5)"),
                 pack);
}

TEST(Slayer, TasksAreDrawnByWeightAmongThoseThatThePlayerIsReadyFor) {
    const auto cows_in = [](int draws, int attack) {
        int cows = 0;
        for (int seed = 0; seed < draws; ++seed) {
            const std::string lines = fmt::format(
                "seed {}\nskill attack {}\n@0 interact Huntmaster Assignment\n@1 expect task Rats", seed, attack);
            cows += static_cast<int>(failures_in(beside("Huntmaster", lines)).size());
        }
        return cows;
    };
    EXPECT_EQ(cows_in(20, 1), 0);
    // One in four, within three standard deviations.
    EXPECT_NEAR(cows_in(200, 60), 50, 18);
}

TEST(Stories, EachSubsystemThatIsOffSaysSo) {
    for (const auto& [subsystem, npc, option] : {std::tuple("shops", "Shopkeeper", "Trade"),
                                                 {"dialogue", "Innkeeper", "Talk-to"},
                                                 {"slayer", "Huntmaster", "Assignment"}}) {
        EXPECT_HOLDS(
            beside(npc, fmt::format("subsystem {} off\n@0 interact {} {}\n@1 expect event refused subsystem_off",
                                    subsystem, npc, option)));
    }
}

TEST(Stories, DeadEndsAreFound) {
    EXPECT_THAT(findings_in(R"("source": "")"), IsEmpty());
    EXPECT_THAT(findings_in(R"-("quests": [
        {"name": "Stuck", "stages": [{}, {}, {}]}, {"name": "Unstarted", "stages": [{"until": "1"}]},
        {"name": "Hen", "quests": ["Egg"], "stages": [{"until": "1"}]}, {"name": "Egg", "quests": ["Hen"], "stages": [{"until": "1"}]}],
      "dialogues": [{"name": "D", "npc": "Villager", "nodes": [
        {"effects": ["start_quest('Stuck')", "set_stage('Stuck', 2)", "start_quest('Hen')", "start_quest('Egg')"],
         "next": [{"when": "count('Logs') and stage('Stuck') == 3", "to": "end"}, {}, "shadowed"]},
        {"name": "end", "effects": "finish_quest('Stuck')"}, {"name": "shadowed"}, {"name": "orphan"}]}])-"),
                ElementsAre(HasSubstr(R"("end" cannot be reached)"), HasSubstr("shadowed"), HasSubstr("orphan"),
                            "quest Stuck: it cannot be finished: it gets no farther than stage 2",
                            HasSubstr("no script that can run starts it"), HasSubstr("it needs Egg"),
                            HasSubstr("it needs Hen")));
    EXPECT_ERROR(demo_with(R"("dialogues": [{"name": "D", "nodes": [{"next": "strat"}]}])"),
                 R"(dialogues[0].nodes[0].next: there is no node named "strat"; did you mean "start"?)");
    EXPECT_ERROR(demo_with(R"("shops": [{"name": "S", "currency": "Logs"}])"),
                 "the shop S: its currency has to be an item that stacks");
}

TEST(Stories, TheDemosContentIsCounted) {
    FileReport report;
    validate_content(*demo_pack(), report);
    EXPECT_THAT(report.checks, Contains(Check{"content, quests", Outcome::passed, "1 imported, 1 running, 0 gaps"}));
}

/// Plays it, and checks that snapshots on the way load as they were saved.
void expect_replay(const Path& file, const std::shared_ptr<const Pack>& pack) {
    const Replay replay = play(read_text_file(in_source("fixtures/quests") / file), pack, [&](const World& world) {
        if (world.ticks() % 16 != 0) return;
        EXPECT_EQ(hash_text(load_snapshot(pack, save_snapshot(world))), hash_text(world));
    });
    EXPECT_THAT(replay.failures(), IsEmpty()) << file;
    EXPECT_GT(replay.expectations_checked(), 3u) << file;
}

TEST(Quests, TheDemosQuestCanBePlayed) {
    expect_replay("a-light-for-the-ferry.actions", demo_pack());
}

TEST(RealQuests, FiveArePlayedOnBuildOneAndNineMoreCanBeFinished) {
    NEEDS_SHARED_DATA();
    const TempFolder folder;
    PackOptions options{.render_data = false};
    for (const char* block : {"46,53", "48,49", "49,50:50,51", "50,53", "48,149"}) options.regions.add(block);
    const Path source = shared("reference/2009scape");
    options.references = load_references(std::array{source / "npc_configs.json", source / "npc_spawns.json"}, {});
    compile_pack(real_cache(), options, Jobs(), folder / "quests.rcpack");
    const auto pack = Pack::open(folder / "quests.rcpack");
    for (const char* name : {"cooks-assistant", "sheep-shearer", "dorics-quest", "imp-catcher", "rune-mysteries"})
        expect_replay(std::string(name) + ".actions", pack);
    FileReport report;
    EXPECT_EQ(check_stories(pack->content(), report).size(), 14u);
    EXPECT_TRUE((Report{{report}}).passed());
}

}  // namespace
}  // namespace rc::test
