// The environment's player interface: its heads, what it shows and hides, its tasks, and several players.

#include "sim/replay/replay.hpp"
#include "sim/systems/combat/hits.hpp"
#include "sim/systems/encounter/hazards.hpp"
#include "sim/systems/inventory/inventory.hpp"
#include "sim/world/snapshot.hpp"
#include "tests/support/agents.hpp"
#include "tests/support/support.hpp"

namespace rc::test {
namespace {

using testing::HasSubstr;

/// Nothing comes near for some ticks.
constexpr std::string_view kQuietCave = R"("encounter": "fight_caves", "auto_reset": false)";

Players in_cave(std::string_view more = R"("seed": 0)") {
    return Players(fmt::format("{}, {}", kQuietCave, more));
}

int carried(const Players& players, std::string_view item) {
    const World& world = players.world();
    return count_item(world, PlayerId(0), ItemId(ContentNames(world.content()).resolve("item", item)));
}

void expect_replays(const Players& players) {
    Replay replay(ActionFile::parse("saved", players.batch.episode_file(0, false)), players.batch.task().pack);
    TickScratch scratch;
    while (!replay.is_done()) replay.step(scratch);
    EXPECT_THAT(replay.failures(), testing::IsEmpty());
    EXPECT_EQ(hash_of(replay.world()), hash_of(players.world()));
}

TEST(PlayerHeads, AMoveReachesEachOfTheTwentyFourTilesAndAFarOne) {
    Players players = in_cave(R"("worlds": 2)");
    const Tile start = players.player().at;
    for (int place = 0; place < 25; ++place) {
        const Point offset(place % 5 - 2, place / 5 - 2);
        if (offset == Point()) continue;
        players.batch.reset(nullptr, nullptr, players.buffers);
        players.step({fmt::format("move {} {}", offset.x, offset.y)});
        EXPECT_EQ(players.player().at, start.moved(offset.x, offset.y));
    }
    players.batch.reset(nullptr, nullptr, players.buffers);
    players.step({"move far", "far_x -5", "far_y 3", "pace walk"});
    for (int tick = 1; tick < 5; ++tick) players.step({});
    EXPECT_EQ(players.player().at, start.moved(-5, 3));
}

TEST(PlayerHeads, OneStepPraysDrinksSwitchesAndArmsASpecial) {
    Players players = in_cave(R"x("loadout": {"like": "bow", "inventory": ["Dragon dagger", "Dragon defender", "Shark",
        "Cooked karambwan", "Super combat potion(4)"]}, "levels_now": {"hitpoints": 20})x");
    EXPECT_FALSE(players.allows("special on"));
    players.step({"overhead Protect from Melee", "prayer Piety", "prayer2 Rapid Heal", "eat Shark",
                  "drink Super combat potion", "eat_too Cooked karambwan", "wear.weapon Dragon dagger + special",
                  "wear.shield Dragon defender"});
    EXPECT_EQ(players.term(Term::invalid), 0);
    EXPECT_EQ(players.player().level(Skill::hitpoints), 20 + 20 + 18);
    for (const char* name :
         {"praying.Piety", "praying.Rapid Heal", "player.protected_from.melee", "wears.Dragon dagger",
          "wears.Dragon defender", "player.special_armed", "player.attacks_with.melee"})
        EXPECT_EQ(players.feature(name), 1) << name;
    EXPECT_EQ(players.feature("strength.boost"), 19.0F / 32);
    EXPECT_FALSE(players.allows("drink Super combat potion"));
    for (int tick = 0; tick < 9; ++tick) players.step({tick % 3 == 2 ? "drink Super combat potion" : "drink none"});
    EXPECT_EQ(players.feature("carries.Super combat potion"), 0);
}

TEST(PlayerHeads, AFlickKeepsThePrayersOnAndCostsNothing) {
    const auto points_after = [](std::string_view choice) {
        Players players = in_cave(R"("set_up": ["capacity npcs 0"], "wave": 2)");
        players.step({"overhead Protect from Magic", "prayer Rigour"});
        for (int tick = 0; tick < 6; ++tick) players.step({choice});
        EXPECT_EQ(players.feature("praying.Rigour") + players.feature("player.protected_from.magic"), 2);
        return players.player().level(Skill::prayer);
    };
    EXPECT_EQ(points_after("flick all"), 99);
    EXPECT_LT(points_after("flick none"), 99);
}

TEST(PlayerHeads, ASpellCanBeCastWithAStaffThatIsPutOnInTheSameStep) {
    Players players = in_cave(
        R"("wave": 63, "loadout": {"like": "bow", "inventory": ["Kodai wand", ["Blood rune", 9], ["Death rune", 9]]})");
    EXPECT_FALSE(players.allows("spell Fire Surge"));
    players.step({"wear.weapon Kodai wand", "spell Ice Barrage", "target npc0"});
    for (int tick = 0; tick < 15 && carried(players, "Death rune") == 9; ++tick)
        players.step({"overhead Protect from Magic"});
    EXPECT_EQ(carried(players, "Death rune"), 5);
}

TEST(PlayerHeads, AMaskedChoiceDoesNothingAndIsCounted) {
    Players players = in_cave(R"("loadout": "modest")");
    Players idle = in_cave(R"("loadout": "modest")");
    players.step({"prayer Rigour", "target npc7", "special on"});
    idle.step({});
    EXPECT_EQ(players.term(Term::invalid), 3);
    EXPECT_EQ(hash_of(players.world()), hash_of(idle.world()));
}

TEST(PlayerHeads, InTownNoAllowedChoiceIsRefusedAlone) {
    Players players(
        R"("set_up": ["start 120 124 0", "give Coins 500", "give \"Bronze axe\"", "give Logs 3", "give Tinderbox"])");
    const Controls& controls = players.batch.task().controls;
    Random random{1};
    float refused = 0;
    for (u64 step = 0; step < 10 * random_cases(); ++step) {
        players.choose_at_random(random.next());
        const auto kept = step % 2 == 0 ? controls[Control::target].head
                                        : static_cast<size_t>(random.below(static_cast<int>(controls.sizes.size())));
        for (size_t head = 0; head < controls.sizes.size(); ++head)
            players.actions[head] *= static_cast<i64>(head == kept);
        players.step();
        refused += players.term(Term::invalid);
    }
    // A thing can still go away, or be shut off, in the very tick.
    EXPECT_LE(refused, static_cast<float>(random_cases()) / 20);
}

TEST(PlayerHeads, AnItemIsDroppedAndTakenAgain) {
    Players players(R"("set_up": ["spawns off", "give Logs"], "observation": {"range": 1})");
    players.step({"drop slot0"});
    EXPECT_EQ(carried(players, "Logs"), 0);
    EXPECT_EQ(players.feature("ground0.present"), 1);
    players.step({"target ground0"});
    EXPECT_EQ(carried(players, "Logs"), 1);
}

TEST(PlayerHeads, LatencyPutsActionsOffAndMisclicksSpoilThem) {
    Players late = in_cave(R"("latency": 2)");
    const Tile start = late.player().at;
    late.step({"move 1 0"});
    late.step({});
    EXPECT_EQ(late.player().at, start);
    late.step({});
    EXPECT_EQ(late.player().at, start.moved(1, 0));

    Players clumsy = in_cave(R"("misclicks": 1)");
    clumsy.step({"move 1 0", "prayer Rigour"});
    EXPECT_EQ(distance_between({clumsy.player().at.point()}, {start.moved(1, 0).point()}), 1);
    EXPECT_EQ(clumsy.feature("praying.Rigour"), 0);
}

TEST(PlayerSight, AnNpcKeepsItsRowWhileOthersComeNearerAndDie) {
    Players players = in_cave(R"("wave": 29, "expert": true, "one_wave": true)");
    std::vector<NpcHandle> before;
    size_t deaths = 0;
    while (players.terminated[0] == 0) {
        const std::vector<NpcHandle> rows = players.batch.episode(0).seats()[0].around.npcs;
        for (size_t row = 0; row < before.size(); ++row) {
            const bool lives = is_alive(players.world(), Actor::of(before[row]));
            EXPECT_TRUE(!lives || rows[row] == before[row]);
            deaths += static_cast<size_t>(before[row] && !lives);
        }
        before = rows;
        EXPECT_EQ(players.batch.advise(players.actions.data()), 0);
        players.step();
    }
    EXPECT_GE(deaths, 3);
    EXPECT_EQ(players.episodes[0].outcome, 1);
}

TEST(PlayerSight, TheOrderOfThreeJadsShowsOnlyToACritic) {
    for (const bool is_privileged : {false, true}) {
        Players players(fmt::format(
            R"("encounter": "inferno", "wave": 68, "worlds": 8, "observation": {{"privileged": {}}})", is_privileged));
        const auto width = std::ssize(players.batch.task().observer.features());
        for (int tick = 0; tick < 4; ++tick, players.step()) {
            const auto first = players.observations.begin();
            EXPECT_EQ(std::equal(first + width, players.observations.end(), first), !is_privileged);
        }
    }
}

TEST(PlayerSight, SolHereditsTilesShowOnlyToACritic) {
    for (const bool is_privileged : {false, true}) {
        Players players(
            fmt::format(R"("encounter": "colosseum", "wave": 12, "observation": {{"privileged": {}}})", is_privileged));
        // The first four are the walls of his ring.
        for (int tick = 0; tick < 60 && players.world().all<Hazard>().size() == 4; ++tick) players.step({});
        ASSERT_GT(players.world().all<Hazard>().size(), 4u);
        EXPECT_EQ(players.feature("hazard4.present") > 0, is_privileged);
        EXPECT_EQ(players.feature("grid.hazard.0.0") > 0, is_privileged);
        EXPECT_GT(players.feature("npc0.last_attack"), 0);
    }
}

TEST(PlayerTasks, FormulasGiveFeaturesRewardsAndTheGoal) {
    Players players(R"x("set_up": ["start 120 124 0", "spawns off", "give \"Bronze axe\""], "auto_reset": false,
        "own_heads": [{"name": "work", "choices": ["gather Logs"]}], "features": {"level": "base_level(woodcutting)"},
        "gains": {"logs": "count(\"Logs\")"}, "counts": {"ticks": "1"}, "goal": "base_level(woodcutting) >= 2",
        "rewards": {"logs": 10, "ticks": -0.5, "win": 1000})x");
    EXPECT_EQ(players.feature("formula.level"), 1);
    for (int tick = 0; tick < 2000 && players.terminated[0] == 0; ++tick) players.step({"work gather Logs"});
    EXPECT_EQ(players.feature("formula.level"), 2);
    EXPECT_EQ(players.episodes[0].outcome, 1);
    // The second level is at 83 points, and logs give 25.
    EXPECT_EQ(players.episodes[0].reward, 1000 + 4 * 10 - 0.5 * players.episodes[0].ticks);
}

TEST(PlayerTasks, AFailureLosesAndAQuestionLeavesTheDiceAlone) {
    Players plain(R"("encounter": "inferno", "wave": 3)");
    Players players(R"x("encounter": "inferno", "wave": 3, "auto_reset": false, "features": {"luck": "random(1, 6)"},
        "failure": "living(\"Rocky support\") < 3")x");
    for (int tick = 0; tick < 500 && players.terminated[0] == 0; ++tick) {
        players.step({});
        plain.step({});
    }
    EXPECT_EQ(players.episodes[0].outcome, -1);
    EXPECT_TRUE(players.player().is_alive());
    EXPECT_EQ(hash_of(players.world()), hash_of(plain.world()));
}

TEST(PlayerTasks, EachStartIsDrawnAndItsEpisodeReplays) {
    Players players =
        in_cave(R"("record": true, "wave": [2, 40], "loadout": ["bow", {"worn": ["Abyssal whip"], "style": 2}],
        "levels": {"prayer": [40, 60]}, "levels_now": {"hitpoints": [30, 90]}, "supplies": {"Shark": [0, 5]})");
    std::set<std::pair<float, int>> seen;
    for (u64 episode = 0; episode < 8; ++episode) {
        EXPECT_THAT(players.player().base_level(Skill::prayer), testing::AllOf(testing::Ge(40), testing::Le(60)));
        EXPECT_LE(carried(players, "Shark"), 5);
        seen.emplace(players.feature("wears.Abyssal whip"), encounter_state(players.world()).wave);
        for (u64 step = 0; step < 15; ++step) {
            players.choose_at_random(episode * 100 + step);
            players.step();
        }
        expect_replays(players);
        players.batch.reset(nullptr, nullptr, players.buffers);
    }
    EXPECT_GE(seen.size(), 7);
    EXPECT_NE(seen.begin()->first, seen.rbegin()->first);
}

TEST(PlayerTasks, AWrongOptionNamesItselfAndTheRightChoices) {
    const std::pair<std::string_view, std::string_view> cases[] = {
        {R"("latncy": 1)", R"(did you mean "latency")"},
        {R"("latency": [3, 1])", "latency: expected a number from 0, or [least, most]"},
        {R"("heads": ["wear.wepon"])", R"(did you mean "wear.weapon")"},
        {R"("wave": [1, 64])", "wave: expected one from 1 to 63"},
        {R"("loadout": "bows")", R"(did you mean "bow")"},
        {R"("loadout": {"worn": ["Abyssal wip"]})", R"(loadout: there is no item named "Abyssal wip")"},
        {R"("levels": {"prayr": 5})", "levels.prayr: "},
        {R"("supplies": {"Shark": 29})", "fit the inventory"},
        {R"("goal": "hitpionts > 3")", "goal: "},
        {R"x("features": {"cheat": "heal(5)"})x", "features.cheat: "},
        {R"("gains": {"win": "1"})", "gains.win: there is a term of that name"},
        {R"("players": [{"scripted": true}])", "players: at least one has to be an agent"},
        {R"("players": [{}, {"scripted": true, "without": ["prey"]}])", "players[1].without: "},
    };
    for (const auto& one : cases)
        EXPECT_THAT(error_of([&] { in_cave(one.first); }), HasSubstr(one.second)) << one.first;
    EXPECT_THAT(error_of([] { PlayerOptions::are_in(R"({"latency": 1})"); }),
                HasSubstr(R"(latency: it needs "interface": "player")"));
    EXPECT_THAT(error_of([] { PlayerOptions::are_in(R"({"interface": "whole"})"); }), HasSubstr("compact"));
}

TEST(PlayerTeams, ABossChoosesAmongThePlayersAndTurnsOnTheOneWhoFightsIt) {
    Players players(R"("encounter": "king_black_dragon", "players": 3, "auto_reset": false)");
    const auto victim = [&] { return target_of(players.world(), Actor::of(players.world().handle_of(0))).player(); };
    std::set<PlayerId> first_victims;
    for (int episode = 0; episode < 20; ++episode) {
        players.batch.reset(nullptr, nullptr, players.buffers);
        players.step({});
        first_victims.insert(victim());
    }
    EXPECT_EQ(first_victims.size(), 3);
    const PlayerId helper((victim().value + 1) % 3);
    EXPECT_FALSE(players.allows("target other0"));
    for (int tick = 0; tick < 20 && victim() != helper; ++tick)
        players.step({"target npc0"}, static_cast<size_t>(helper.value));
    EXPECT_EQ(victim(), helper);
}

TEST(PlayerTeams, OneWhoDiesStaysDeadAndSharesInTheWin) {
    Players players(
        R"("encounter": "fight_caves", "wave": 62, "one_wave": true, "auto_reset": false, "record": true, "players": [
        {"loadout": {"levels": {"hitpoints": 1, "defence": 1}}}, {"scripted": true, "loadout": "ranged"}])");
    bool has_died = false;
    for (int tick = 0; tick < 1000 && players.terminated[0] == 0; ++tick) {
        players.step({players.allows("target npc0") ? "target npc0" : "target none"});
        EXPECT_FALSE(has_died && players.player().is_alive());
        has_died = !players.player().is_alive();
    }
    EXPECT_TRUE(has_died);
    EXPECT_EQ(std::ranges::count(players.masks, 1), std::ssize(players.actions));
    EXPECT_EQ(players.episodes[0].outcome, 1);
    expect_replays(players);
}

TEST(PlayerTeams, ThreeAgentsWinARoomOfARaidAndOneWhoFellComesBack) {
    Players players(R"("encounter": "theatre_of_blood", "wave": 2, "expert": true, "auto_reset": false, "record": true,
        "max_ticks": 600, "set_up": ["variable entry_mode 1", "level hitpoints 1"], "players": 3)");
    bool has_died = false;
    for (int tick = 0; tick < 500 && encounter_state(players.world()).wave < 3; ++tick) {
        players.batch.advise(players.actions.data());
        // The first does nothing until it has fallen.
        if (!has_died) std::fill_n(players.actions.begin(), players.actions.size() / 3, 0);
        players.step();
        has_died = has_died || !players.player().is_alive();
    }
    EXPECT_TRUE(has_died);
    EXPECT_EQ(encounter_state(players.world()).wave, 3);
    EXPECT_EQ(players.feature("player.alive"), 1);
    EXPECT_EQ(players.feature("player.x"), 14.0F / 64);
    expect_replays(players);
}

constexpr std::string_view kEverything =
    R"("encounter": "fight_caves", "wave": [20, 63], "expert": true, "latency": [0, 2],
    "misclicks": 0.1, "max_ticks": 45, "gains": {"life": "hitpoints"}, "players": [{}, {"scripted": true}, {"team": 1}])";

TEST(PlayerBatches, ASnapshotACopyAndAnyNumberOfThreadsGiveTheSameFuture) {
    Players one(fmt::format(R"({}, "worlds": 3)", kEverything));
    Players other(fmt::format(R"({}, "worlds": 3, "threads": 2, "seed": 50)", kEverything));
    const auto step_both = [&](u64 number) {
        one.choose_at_random(number);
        other.actions = one.actions;
        one.step();
        other.step();
    };
    for (u64 step = 0; step < 25; ++step) step_both(step);
    one.batch.copy(1, 2, one.buffers);
    for (size_t world = 0; world < 3; ++world)
        other.batch.restore(world, one.batch.episode(std::min<size_t>(world, 1)).snapshot(one.batch.task()),
                            other.buffers);
    for (u64 step = 0; step < 40; ++step) {
        ASSERT_EQ(one.observations, other.observations) << step;
        ASSERT_EQ(one.masks, other.masks);
        one.batch.advise(one.actions.data());
        other.batch.advise(other.actions.data());
        ASSERT_EQ(one.actions, other.actions);
        step_both(step);
        ASSERT_EQ(one.rewards, other.rewards);
    }
}

TEST(PlayerBatches, WhatIsKeptFromStepToStepIsWhatWouldBeWorkedOutAnew) {
    const std::string town =
        R"("set_up": ["start 120 124 0", "give Coins 500", "give \"Iron sword\" 2", "give Bread 3"])";
    // Among them are stuns, blocked prayers, drained levels, deaths in a team, shops and banks.
    for (const std::string& members :
         {std::string(R"("encounter": "zulrah")"), std::string(R"("encounter": "corrupted_hunllef")"),
          std::string(R"("encounter": "inferno", "wave": 30, "observation": {"npcs": 2})"),
          std::string(R"("encounter": "general_graardor", "players": 2)"), town,
          town + R"(, "heads": ["click", "target", "wear.weapon", "screen"])"}) {
        Players played(members);
        Players restored(members);
        for (u64 step = 0; step < 3 * random_cases(); ++step) {
            played.choose_at_random(step);
            // With every head in use, nothing would stay as it is.
            Random calm{step};
            for (i64& choice : played.actions) choice *= static_cast<i64>(step % 50 < 5 || calm.chance(1, 6));
            played.step();
            restored.batch.restore(0, played.batch.episode(0).snapshot(played.batch.task()), restored.buffers);
            ASSERT_EQ(restored.observations, played.observations) << members << ", step " << step;
            ASSERT_EQ(restored.masks, played.masks) << members << ", step " << step;
        }
    }
}

TEST(PlayerBatches, TheStoredSnapshotOpensAndTheOtherInterfacesIsRefused) {
    Players players(kEverything);
    players.batch.restore(0, read_file(in_source("fixtures/environments/player-snapshot-1.rcenv")), players.buffers);
    EXPECT_EQ(players.world().ticks(), 20);
    EXPECT_THAT(error_of([&] {
                    players.batch.restore(0, read_file(in_source("fixtures/environments/snapshot-2.rcenv")),
                                          players.buffers);
                }),
                HasSubstr("is not the snapshot of an environment with the player interface"));
}

class FullDepthEncounter : public testing::TestWithParam<const char*> {};

TEST_P(FullDepthEncounter, IsWonByItsPolicyThroughTheHeads) {
    const std::string_view name = GetParam();
    const bool has_waves = name == "inferno" || name == "fight_caves";
    const std::string_view start = has_waves             ? R"(, "wave": 63, "one_wave": true)"
                                   : name == "colosseum" ? R"(, "wave": 12)"
                                                         : "";
    const u64 worlds = std::clamp<u64>(random_cases() / 20, 1, 40);
    Players players(
        fmt::format(R"("encounter": "{}", "expert": true, "auto_reset": false, "max_ticks": 3000, "worlds": {}{})",
                    name, worlds, start));
    for (int tick = 0; tick < 3000 && std::ranges::count(players.terminated, 0) > 0; ++tick) {
        players.batch.advise(players.actions.data());
        players.step();
    }
    EXPECT_GE(2 * static_cast<u64>(std::ranges::count(players.episodes, 1, &RcEnvEpisode::outcome)), worlds);
}

INSTANTIATE_TEST_SUITE_P(All, FullDepthEncounter,
                         testing::Values("cerberus", "colosseum", "corrupted_hunllef", "dagannoth_kings", "fight_caves",
                                         "general_graardor", "giant_mole", "inferno", "kalphite_queen",
                                         "king_black_dragon", "scurrius", "vorkath", "zulrah"),
                         [](const auto& one) { return std::string(one.param); });

}  // namespace
}  // namespace rc::test
