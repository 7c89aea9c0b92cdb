// What an agent sees, can do and is paid for.

#include <numeric>

#include "formats/compile/encounter/encounter_compiler.hpp"
#include "sim/agents/env/grid.hpp"
#include "sim/world/holdings.hpp"
#include "tests/support/agents.hpp"
#include "tests/support/support.hpp"

namespace rc::test {
namespace {

constexpr std::string_view kJad = R"("encounter": "fight_caves", "wave": 63, "loadout": "bow")";

std::string jad_with(std::string_view members) {
    return fmt::format("{}, {}", kJad, members);
}

TEST(Env, TheUsualHeadsAndTheLayoutAreTheDocumentedOnes) {
    const Agents agents(kJad);
    const Task& task = agents.batch.task();
    EXPECT_THAT(std::vector(task.heads.sizes().begin(), task.heads.sizes().end()), ElementsAre(17, 9, 5, 3, 2));
    EXPECT_EQ(task.observer.features().size(), 34 + 8 * 18);
    EXPECT_EQ(task.observer.features()[33].name, "player.hits_in_3.magic");
    EXPECT_EQ(task.observer.features()[34 + 18 + 4].name, "npc1.dx");
    EXPECT_LE(sizeof(Episode) + task.start.allocated_bytes() + sizeof(SeenAttack) * 8, 10 * 1024);

    const std::string manual =
        read_text_file(in_source("docs/compact-interface.md")) + read_text_file(in_source("docs/environment.md"));
    for (const Feature& feature : task.observer.features()) {
        const size_t first = feature.name.find('.') + 1;
        EXPECT_THAT(manual, HasSubstr("`" + feature.name.substr(first, feature.name.find('.', first) - first) + "`"));
    }
    for (const std::string_view term : enum_names(Term{})) EXPECT_THAT(manual, HasSubstr(fmt::format("`{}`", term)));
}

TEST(Env, AGridsSolidCellsAreTheMapsAlsoAcrossSquaresAndBeyondIt) {
    const Agents agents(R"("set_up": ["spawns off", "start 120 124"])");
    const World& world = agents.batch.task().start;
    Random random{1};
    for (u64 round = 0; round < random_cases(); ++round) {
        const int radius = round % 4 == 0 ? random.between(28, 40) : random.between(1, 8);
        const int x = random.between(60, 195);
        const Tile middle(x, random.between(60, 195), 0);
        const int side = 2 * radius + 1;
        std::vector<float> cells(grid_names(radius).size(), -1);
        draw_grid(world, middle, radius, cells.data());
        for (int i = 0; i < side * side; ++i) {
            const Tile tile = middle.moved(i % side - radius, i / side - radius);
            ASSERT_EQ(cells[static_cast<size_t>(i)], world.map().has_any(tile.x, tile.y, 0, kSolid) ? 1 : 0) << round;
        }
        ASSERT_TRUE(
            std::ranges::all_of(std::span(cells).subspan(cells.size() / 4), [](float cell) { return cell == 0; }));
    }
}

TEST(Env, TheObservationShowsThePlayerAndTheNearestNpcsInOrder) {
    const Agents agents(R"("set_up": ["spawns off", "start 120 124", "skill hitpoints 50", "give Shark 3",
        "spawn Cow 126 121 0 wander 0", "spawn Banker 118 125 0 wander 0"], "observation": {"npcs": 3, "grid": 2})");
    EXPECT_FLOAT_EQ(agents.feature("player.hitpoints"), 0.5F);
    EXPECT_FLOAT_EQ(agents.feature("player.food"), 3.0F / 32);
    EXPECT_FLOAT_EQ(agents.feature("player.npcs"), 2.0F / 8);
    EXPECT_FLOAT_EQ(agents.feature("npc0.dx"), -2.0F / 32);
    EXPECT_FLOAT_EQ(agents.feature("npc0.dy"), 1.0F / 32);
    EXPECT_FLOAT_EQ(agents.feature("npc0.hitpoints"), 1);
    EXPECT_FLOAT_EQ(agents.feature("npc1.distance"), 6.0F / 32);
    EXPECT_EQ(agents.feature("npc2.present"), 0);
    EXPECT_EQ(agents.feature("grid.npc.-2.1"), 1);
    EXPECT_EQ(agents.feature("grid.npc.1.-2"), 0);
    EXPECT_TRUE(agents.allows("attack npc1"));
    EXPECT_FALSE(agents.allows("attack npc2"));
}

TEST(Env, BystandersPushNoAttackerOutOfTheRows) {
    const Agents agents(R"("encounter": "inferno", "wave": 3, "observation": {"npcs": 6},
                           "set_up": ["start 2266 5343"])");
    EXPECT_FLOAT_EQ(agents.feature("player.npcs"), 9.0F / 8);
    for (int row = 0; row < 6; ++row) EXPECT_FLOAT_EQ(agents.feature(fmt::format("npc{}.size", row)), 1.0F / 8);
}

TEST(Env, AnAttackThatAScriptMakesIsAThreat) {
    Agents agents(R"("encounter": "zulrah", "seed": 1, "set_up": ["level hitpoints 255"], "heads": ["prayer"])");
    int shots = 0;
    for (int i = 0; i < 100 && agents.terminated[0] == 0; ++i) {
        agents.step({"prayer ranged"});
        if (agents.term(Term::protected_from) == 0) continue;
        ++shots;
        float threats = 0;
        for (int row = 0; row < 8; ++row) threats += agents.feature(fmt::format("npc{}.threatens.ranged", row));
        EXPECT_GT(threats, 0);
        EXPECT_EQ(agents.term(Term::needless_prayer), 0);
    }
    EXPECT_GT(shots, 0);
}

TEST(Env, TheAttackHeadIsALeftClickThatWakesVorkath) {
    Agents agents(R"("encounter": "vorkath")");
    float dealt = 0;
    for (int i = 0; i < 40 && agents.terminated[0] == 0; ++i) {
        agents.step({"attack npc0"});
        dealt += agents.term(Term::damage_dealt);
    }
    EXPECT_GT(dealt, 0);
}

TEST(Env, AnotherPlayerIsObservedAndScored) {
    Agents agents(R"("set_up": ["spawns off", "start 121 127", "skill attack 99", "skill strength 99",
        "start 122 127 as bob"], "heads": [], "own_heads": [{"name": "fight", "choices": ["attack bob"]}])");
    EXPECT_FLOAT_EQ(agents.feature("player1.dx"), 1.0F / 32);
    EXPECT_EQ(agents.feature("player1.hitpoints"), 1);
    float dealt = 0;
    for (int i = 0; i < 100 && agents.term(Term::kills) == 0; ++i) {
        agents.actions[0] = 1;
        agents.step();
        dealt += agents.term(Term::damage_dealt);
    }
    EXPECT_EQ(agents.term(Term::kills), 1);
    EXPECT_EQ(dealt, 10);
    EXPECT_EQ(agents.feature("player1.present"), 0);
}

TEST(Env, EachMoveGoesWhereItsNameSaysUnlessItIsMasked) {
    Agents agents(R"("encounter": "fight_caves")");
    const Tile start = agents.world().player(kAgent).at;
    agents.step({"move walk north-west"});
    EXPECT_EQ(agents.world().player(kAgent).at, start.moved(-1, 1));
    agents.step({"move run south"});
    EXPECT_EQ(agents.world().player(kAgent).at, start.moved(-1, -1));
    for (int i = 0; i < 20 && agents.allows("move run east"); ++i) agents.step({"move run east"});
    ASSERT_FALSE(agents.allows("move walk east"));
    EXPECT_EQ(agents.term(Term::invalid), 0);
    const Tile at_wall = agents.world().player(kAgent).at;
    agents.step({"move walk east", "attack npc7"});
    EXPECT_EQ(agents.world().player(kAgent).at, at_wall);
    EXPECT_EQ(agents.term(Term::invalid), 2);
}

TEST(Env, TheTellsAreEnoughToPrayAgainstEveryAttackOfJad) {
    for (const bool prays : {false, true}) {
        Agents agents(kJad);
        std::array<float, 2> attacks{};
        for (int i = 0; i < 200; ++i) {
            const bool is_magic = agents.feature("npc0.tell.magic") > agents.feature("npc0.tell.ranged");
            const std::string_view prayer = is_magic ? "prayer magic" : "prayer ranged";
            agents.step({prays ? prayer : "prayer none", "drink prayer"});
            attacks = {attacks[0] + agents.term(Term::unprotected), attacks[1] + agents.term(Term::protected_from)};
        }
        EXPECT_GT(attacks[prays ? 1 : 0], 10);
        EXPECT_EQ(attacks[prays ? 0 : 1], 0);
        EXPECT_EQ(agents.world().ticks() == 200, prays) << "only one who prays is still in the first episode";
    }
}

TEST(Env, AnIncomingHitIsCountedDownToTheTickInWhichItLands) {
    Agents agents(R"("encounter": "fight_caves", "wave": 31)");
    for (int i = 0; i < 100 && agents.feature("player.hits_in_2.magic") == 0; ++i) agents.step({});
    EXPECT_FLOAT_EQ(agents.feature("player.hits_in_2.magic"), 0.25F);
    EXPECT_FLOAT_EQ(agents.feature("npc0.hit_style"), 0.75F);
    EXPECT_EQ(agents.feature("npc0.threatens.magic"), 1);
    EXPECT_EQ(agents.feature("npc0.threatens.melee"), 0);
    agents.step({});
    EXPECT_FLOAT_EQ(agents.feature("player.hits_in_1.magic"), 0.25F);
    agents.step({});
    EXPECT_EQ(std::ranges::count(agents.world().events(), EventType::hit, &Event::type), 1);
}

TEST(Env, SuppliesAreFoundByWhatTheyDoAndTheirWasteIsCounted) {
    Agents agents(R"("encounter": "fight_caves", "wave": 15, "loadout": "bow")");
    EXPECT_FLOAT_EQ(agents.feature("player.prayer_doses"), 1);
    EXPECT_FALSE(agents.allows("eat food"));
    for (int i = 0; i < 200 && !agents.allows("eat food"); ++i) agents.step({});
    const int missing = 99 - agents.world().player(kAgent).level(Skill::hitpoints);
    agents.step({"eat food"});
    EXPECT_EQ(agents.term(Term::food_wasted), static_cast<float>(std::max(20 - missing, 0)));
    EXPECT_FLOAT_EQ(agents.feature("player.food"), 19.0F / 32);
    EXPECT_FALSE(agents.allows("eat food"));
    // Brews heal by a script, and restores give prayer by one.
    const Agents brews(R"("encounter": "fight_caves", "loadout": "ranged")");
    EXPECT_FLOAT_EQ(brews.feature("player.food"), 40.0F / 32);
    EXPECT_FLOAT_EQ(brews.feature("player.prayer_doses"), 52.0F / 32);
}

TEST(Env, TheRewardIsTheWeightedSumAndAWaveCanBeAnEpisode) {
    Agents agents(R"("encounter": "fight_caves", "wave": 2, "one_wave": true,
                     "rewards": {"damage_dealt": 1, "kills": 100, "waves": 1000, "win": 10000})");
    double total = 0;
    for (int i = 0; i < 200 && agents.terminated[0] == 0; ++i) {
        agents.step({"attack npc0"});
        total += agents.rewards[0];
    }
    EXPECT_EQ(total, 10000 + 1000 + 2 * 100 + 2 * 10);
    EXPECT_EQ(agents.episodes[0].reward, total);
    EXPECT_EQ(agents.episodes[0].outcome, 1);
    EXPECT_EQ(agents.episodes[0].kills, 2);
    EXPECT_EQ(agents.episodes[0].wave, 2);
}

TEST(Env, AnOwnHeadTakesActionLinesAndVariablesAndCuesAreObserved) {
    Agents agents(R"("encounter": "fight_caves", "seed": 3, "heads": ["prayer"],
        "own_heads": [{"name": "gear", "choices": ["wield \"Twisted bow\"; pray Rigour", "attack Tz-Kih"]}],
        "observation": {"variables": ["rotation"], "cues": ["prayer_drained"]})");
    EXPECT_EQ(agents.masks.size(), 5 + 3);
    EXPECT_EQ(agents.feature("variable.rotation"), static_cast<float>(Random{3}.below(15)));
    agents.step({"gear wield \"Twisted bow\"; pray Rigour"});
    EXPECT_EQ(agents.world().content().find(agents.world().part<Equipment>(kAgent)[Slot::weapon].item)->name,
              "Twisted bow");
    EXPECT_NE(agents.world().part<Prayers>(kAgent).active, 0);
    for (int i = 0; i < 100 && agents.feature("cue.prayer_drained") == 0; ++i) agents.step({});
    EXPECT_EQ(agents.feature("cue.prayer_drained"), 1);
    agents.step({"gear attack Tz-Kih"});
    EXPECT_EQ(agents.feature("cue.prayer_drained"), 0.875F);
    EXPECT_EQ(agents.feature("npc0.is_target"), 1);
}

TEST(Env, EveryEncounterAndThePacksOwnWorldStayWithinTheirBoundsAndShowTheirHazards) {
    std::vector<std::string> options = {"", R"("set_up": ["preset base_only"],)"};
    for (const std::string& name : built_in_encounters()) options.push_back(fmt::format(R"("encounter": "{}",)", name));
    int with_hazards = 0;
    for (const std::string& members : options) {
        Agents agents(members + R"("observation": {"grid": 1, "npcs": 3})");
        const std::vector<Feature>& features = agents.batch.task().observer.features();
        float hazards = 0;
        for (u64 i = 0; i < 2 * random_cases(); ++i) {
            agents.choose_at_random(0, i);
            agents.step();
            const auto is_within = [&](const Feature& one, float value) {
                return value >= one.low && value <= one.high;
            };
            ASSERT_TRUE(std::ranges::equal(features, agents.observations, is_within)) << members;
            hazards += agents.feature("grid.hazard.0.0");
        }
        with_hazards += hazards > 0 ? 1 : 0;
    }
    EXPECT_GT(with_hazards, 10);
}

TEST(Env, AWrongOptionIsNamedWithItsCause) {
    EXPECT_ERROR(Agents(R"("wrolds": 2)"), "worlds");
    EXPECT_ERROR(Agents(R"("worlds": 0)"), "options: worlds");
    EXPECT_ERROR(Agents(R"("wave": 2)"), "wave: it needs an \"encounter\"");
    EXPECT_ERROR(Agents(R"("encounter": "fight_cave")"), "fight_caves");
    EXPECT_ERROR(Agents(jad_with(R"("rewards": {"kils": 1})")), "kills");
    EXPECT_ERROR(Agents(jad_with(R"("heads": ["move", "move"])")), "listed twice");
    EXPECT_ERROR(Agents(jad_with(R"("set_up": ["energy 50", "giv Shark"])")), "set_up: line 2");
    EXPECT_ERROR(Agents(jad_with(R"("set_up": ["@1 stop"])")), "cannot have a tick");
    EXPECT_ERROR(Agents(jad_with(R"("observation": {"variables": ["rotaton"]})")), "observation.variables");
    EXPECT_ERROR(Agents(jad_with(R"("own_heads": [{"name": "x", "choices": ["stop", "fly"]}])")),
                 "own_heads[0].choices[1]");
}

}  // namespace
}  // namespace rc::test
