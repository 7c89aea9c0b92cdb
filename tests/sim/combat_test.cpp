#include <numeric>

#include "formats/compile/compile_pack.hpp"
#include "sim/query/query.hpp"
#include "sim/replay/outcomes.hpp"
#include "tests/support/fights.hpp"

namespace rc::test {
namespace {

/// A dummy never fights back and is all but always hit. A brute always hits for 3.
const std::shared_ptr<const Pack>& yard() {
    static const auto kPack = demo_with(R"json(
        "npcs": [
          {"name": "Dummy", "hitpoints": 30000000, "retaliates": false, "defence": {"stab": -64, "slash": -64, "crush": -64, "magic": -64, "standard": -64}},
          {"name": "Wall of flesh", "hitpoints": 30000000, "size": 3, "retaliates": false, "levels": {"defence": 90, "magic": 60}},
          {"name": "Brute", "level": 10, "hitpoints": 50, "respawn": 10, "attacks": [{"style": "crush", "damage": "damage = 3"}],
           "drops": [{"one_of": [{"item": "Coins", "count": 7}]}]},
          {"name": "Bully", "like": "Brute", "level": 10, "aggression": "usual"},
          {"name": "Dragon", "hitpoints": 50, "aggression": "always", "speed": 1, "attacks": [{"style": "magic", "dragonfire": true, "max_hit": 50}]},
          {"name": "Viper", "hitpoints": 50, "attacks": [{"hits": 0, "effects": ["target.envenom", "despawn"]}], "aggression": "always"},
          {"name": "Spider", "like": "Viper", "attacks": [{"hits": 0, "effects": ["target.poison(2)", "despawn"]}]}],
        "items": [
          {"name": "Dragon dagger", "slot": "weapon", "type": "Stab Sword", "attack": {"stab": 40}, "strength": {"melee": 40}},
          {"name": "Granite maul", "slot": "weapon", "type": "Blunt", "speed": 7},
          {"name": "Dragon halberd", "slot": "weapon", "type": "Polearm"},
          {"name": "Scythe of vitur", "slot": "weapon", "type": "Scythe", "speed": 1, "attack": {"slash": 125}, "strength": {"melee": 75}},
          {"name": "Osmumten's fang", "slot": "weapon", "type": "Stab Sword", "speed": 1, "attack": {"stab": 105}, "strength": {"melee": 103}},
          {"name": "Rune crossbow", "slot": "weapon", "type": "Crossbow", "speed": 1, "attack": {"ranged": 90}},
          {"name": "Diamond bolts (e)", "slot": "ammo", "stackable": true, "strength": {"ranged": 105}},
          {"name": "Staff of air", "slot": "weapon", "type": "Staff"},
          {"name": "Anti-dragon shield", "slot": "shield"}],
        "areas": [{"kind": "multi_combat", "corners": [[100, 120], [110, 135]]}])json");
    return kPack;
}

std::vector<int> hits_in(std::string_view text, bool on_player) {
    std::vector<int> hits;
    play(text, yard(), [&](const World& world) {
        for (const Event& event : world.events()) {
            if (event.type == EventType::hit && static_cast<bool>(event.player) == on_player)
                hits.push_back(event.amount);
        }
    });
    return hits;
}

TEST(Combat, TheActionFilesThatPinItsTimingHold) {
    const std::vector<Path> files = files_under(in_source("fixtures/combat"));
    EXPECT_GE(files.size(), 6u);
    for (const Path& file : files) EXPECT_THAT(play(read_text_file(file)).failures(), IsEmpty()) << file;
}

TEST(Combat, EveryAnswerOfTheWikisCalculatorIsOurs) {
    NEEDS_SHARED_DATA();
    const TempFolder folder;
    compile_rules_pack({.references = load_references(std::array{shared("reference/wiki")}, {})}, Jobs(),
                       folder / "rules.rcpack");
    QueryEngine engine(Pack::open(folder / "rules.rcpack"));
    for (const JsonDocument& line : json_lines(shared("combat/cases.jsonl"))) {
        const JsonDocument ours(engine.answer(line.root().at("query").text()));
        for (const auto& [field, value] : line.root().at("answer").members())
            ASSERT_NEAR(ours.root().get(field, -1e9), value.real(), 1e-8) << field << " of " << line.root().text();
    }
}

TEST(Combat, DamageSampledFromRealTicksAgreesWithTheQuery) {
    const std::vector<std::array<std::string, 3>> loadouts = {
        {"wear \"Scythe of vitur\"", R"("weapon": "Scythe of vitur")", "slash"},
        {"wear \"Osmumten's fang\"", R"("weapon": "Osmumten's fang")", "stab"},
        {"wear \"Rune crossbow\"\nwear \"Diamond bolts (e)\" 99999",
         R"json("weapon": "Rune crossbow", "ammo": "Diamond bolts (e)")json", "ranged"}};
    constexpr int kAttacks = 20000;
    QueryEngine engine(yard());
    for (const auto& [lines, equipment, style] : loadouts) {
        const JsonDocument answer(engine.answer(fmt::format(
            R"({{"op": "player_vs_npc", "monster": {{"name": "Wall of flesh"}}, "player": {{"levels": {{"attack": 70, "strength": 70, "ranged": 70}},
                "equipment": {{{}}}, "style": {{"type": "{}", "stance": "accurate"}}}}}})",
            equipment, style)));
        const std::vector<int> hits = hits_in(
            fmt::format(
                "seed 5\nspawns off\nrule levels_rise off\nskill attack 70\nskill strength 70\nskill ranged 70\n{}\n"
                "spawn \"Wall of flesh\" 121 124 0 wander 0 as it\n@0 attack it\n@{} expect alive it",
                lines, kAttacks + 2),
            false);
        const double expected = answer.root().at("expected_damage").real();
        // The deviation of one attack is below its maximum, so this allows more than three standard errors.
        EXPECT_NEAR(std::accumulate(hits.begin(), hits.end(), 0.0) / kAttacks, expected, 0.3) << lines;
        EXPECT_GT(expected, 5);
    }
}

TEST(Combat, AKillGivesExperienceAndLootAndTheNpcComesBack) {
    EXPECT_HOLDS(
        "skill attack 99\nskill strength 99\nskill hitpoints 99\nwear \"Dragon dagger\"\nrule levels_rise off\n"
        "spawn Brute 122 127 0 wander 0 as brute\n@0 style defensive\n@0 attack brute\n@30 expect not fighting\n"
        "@30 expect ground brute Coins 7\n@30 expect experience defence 200\n"
        "@30 take Coins 122 127\n@31 expect inventory Coins 7\n@45 expect hitpoints brute 50",
        yard());
}

TEST(Combat, AnAggressiveNpcSparesTheStrongAndThoseWhoStay) {
    EXPECT_HOLDS("spawn Bully 124 127 0 wander 0 as bully\n@1 expect fighting bully\n@2 expect damage 3", yard());
    EXPECT_HOLDS("skill hitpoints 99\nspawn Bully 124 127 0 wander 0 as bully\n@20 expect not fighting bully", yard());
    const std::string waiting = "spawn Bully 128 127 0 wander 0 as bully\n";
    EXPECT_HOLDS(waiting + "@990 walk 124 127\n@995 expect fighting bully", yard());
    EXPECT_HOLDS(waiting + "@1000 walk 124 127\n@1010 expect not fighting bully", yard());
}

TEST(Combat, OutsideMultiCombatOnlyOneCanJoinIn) {
    const auto two_on_one = [](int x) {
        return fmt::format(
            "start {0} 127 0 as bob\nstart {0} 128 0 as ann\nspawn Dummy {1} 127 0 wander 0 as it\n"
            "@0 bob: attack it\n@1 ann: attack it\n",
            x, x + 1);
    };
    EXPECT_HOLDS(
        two_on_one(118) +
            "@2 ann: expect event refused single_combat\n@2 bob: stop\n@8 ann: attack it\n@9 expect fighting ann",
        yard());
    EXPECT_HOLDS(two_on_one(104) + "@2 expect fighting ann", yard());
}

TEST(Combat, AnNpcThatIsShotFromBeyondItsRangeBacksAwayAndGivesUp) {
    std::vector<NpcMode> modes;
    const Replay replay = play(
        "spawns off\nstart 113 127 0\nskill hitpoints 99\ngive \"Air rune\" 9\ngive \"Mind rune\" 9\n"
        "spawn Brute 123 127 0 wander 0 as it\n@0 cast \"Wind Strike\" on it\n@60 expect position it 123 127",
        yard(), [&](const World& world) {
            if (modes.empty() || modes.back() != world.npcs()[0].mode) modes.push_back(world.npcs()[0].mode);
        });
    EXPECT_THAT(replay.failures(), IsEmpty());
    EXPECT_THAT(modes, testing::IsSupersetOf({NpcMode::wandering, NpcMode::retreating}));
    EXPECT_EQ(modes.back(), NpcMode::wandering);
}

TEST(Combat, ReachFollowsTheWeaponAndNeedsALineOfSight) {
    EXPECT_HOLDS(
        "wear \"Dragon halberd\"\nspawn Dummy 125 127 0 wander 0 as it\n@0 attack it\n@5 expect position 123 127",
        yard());
    const std::string archer = "wear Shortbow\nwear \"Bronze arrow\" 9\nspawn Dummy 132 127 0 wander 0 as it\n";
    EXPECT_HOLDS(archer + "@0 attack it\n@9 expect position 125 127", yard());
    EXPECT_HOLDS(archer + "@0 style longrange\n@0 attack it\n@9 expect position 123 127", yard());
    EXPECT_HOLDS(
        "wear Shortbow\nwear \"Bronze arrow\" 9\nspawn Dummy 127 142 0 wander 0 as it\n@0 teleport 121 142\n@0 attack "
        "it\n"
        "@1 expect no event attacked\n@1 expect moving",
        yard());
}

TEST(Combat, AmmunitionAndRunesAreNeededAndUsedUp) {
    const std::string dummy = "spawn Dummy 123 127 0 wander 0 as it\n";
    EXPECT_HOLDS(
        dummy + "wear Shortbow\nwear \"Diamond bolts (e)\" 5\n@0 attack it\n@1 expect event refused no_ammunition",
        yard());
    EXPECT_HOLDS(dummy +
                     "wear Shortbow\nwear \"Bronze arrow\" 30\n@0 attack it\n@121 expect event refused no_ammunition\n"
                     "@121 expect ground it \"Bronze arrow\" > 17\n@121 expect ground it \"Bronze arrow\" < 30",
                 yard());
    EXPECT_HOLDS(
        dummy +
            "@0 autocast \"Wind Strike\"\n@1 expect event refused wrong_weapon\n@1 cast \"Wind Strike\" on it\n"
            "@2 expect event refused no_runes\n@2 cast \"Fire Strike\" on it\n@3 expect event refused level_too_low",
        yard());
    EXPECT_HOLDS(dummy +
                     "wear \"Staff of air\"\ngive \"Mind rune\" 2\n@0 autocast \"Wind Strike\"\n@0 attack it\n@1 "
                     "expect event cast\n"
                     "@6 expect event cast\n@11 expect event refused no_runes\n@11 expect experience magic >= 11",
                 yard());
}

TEST(Combat, SpecialAttacksCostEnergyThatComesBack) {
    const std::string dummy = "spawn Dummy 122 127 0 wander 0 as it\n";
    EXPECT_HOLDS(
        dummy +
            "wear \"Dragon dagger\"\nspecial 30\n@0 special\n@0 attack it\n@1 expect special 5\n@2 expect hits it "
            "2\n@2 special\n"
            "@3 expect event refused no_energy\n@6 expect hits it 1\n@49 expect special 5\n@50 expect special 15",
        yard());
    EXPECT_HOLDS(
        dummy + "wear \"Granite maul\"\n@0 attack it\n@1 special\n@2 expect event attacked\n@8 expect event attacked",
        yard());
    EXPECT_HOLDS("@0 special\n@1 expect event refused wrong_weapon", yard());
}

TEST(Combat, PoisonFadesVenomGrowsAndPotionsCureThem) {
    const std::string bitten = "spawns off\nskill hitpoints 99\ngive Antipoison(4)\nspawn ";
    EXPECT_THAT(hits_in(bitten + "Spider 121 124 0\n@400 expect not poisoned", true),
                ElementsAre(2, 2, 2, 2, 2, 1, 1, 1, 1, 1));
    EXPECT_THAT(
        hits_in(bitten + "Viper 121 124 0\n@100 drink Antipoison(4)\n@130 drink Antipoison(3)\n@400 expect alive",
                true),
        ElementsAre(6, 8, 10, 12));
}

TEST(Combat, AFreezeHoldsItsTargetAndCannotBeRenewedAtOnce) {
    EXPECT_HOLDS(
        "skill magic 99\ngive \"Water rune\" 99\ngive \"Earth rune\" 99\ngive \"Nature rune\" 99\nstart 124 127 0 as "
        "bob\n"
        "seed 2\n@0 bob: retaliate off\n@0 cast Bind on bob\n@1 expect frozen bob\n@1 bob: walk 126 127\n"
        "@2 bob: expect event refused frozen\n@7 expect frozen bob\n@8 expect not frozen bob\n@9 cast Bind on bob\n"
        "@10 expect not frozen bob\n@14 cast Bind on bob\n@15 expect frozen bob",
        yard());
}

TEST(Combat, AShieldAPrayerAndPotionsEachWeakenDragonfire) {
    const auto most = [](const std::string& set_up, const std::string& action) {
        int worst = 0;
        for (int seed = 0; seed < 40; ++seed) {
            for (const int hit :
                 hits_in(fmt::format(
                             "seed {}\nspawns off\nskill hitpoints 99\nskill prayer 99\n{}\nspawn Dragon 122 124 0\n"
                             "@0 retaliate off\n@0 {}\n@6 expect energy 10000",
                             seed, set_up, action),
                         true))
                worst = std::max(worst, hit);
        }
        return worst;
    };
    EXPECT_GT(most("", "stop"), 40);
    EXPECT_EQ(most("", "pray \"Protect from Magic\""), 10);
    EXPECT_EQ(most("wear \"Anti-dragon shield\"", "stop"), 5);
    EXPECT_EQ(most("wear \"Anti-dragon shield\"\ngive \"Antifire potion(1)\"", "drink \"Antifire potion(1)\""), 0);
    EXPECT_EQ(most("give \"Super antifire potion(1)\"", "drink \"Super antifire potion(1)\""), 0);
}

TEST(Combat, ContentSetsWhatIsLeftOfDragonfire) {
    const auto pack =
        demo_with(R"("dragonfire": {"shielded": 0}, "items": [{"name": "Anti-dragon shield", "slot": "shield"}],
        "npcs": [{"name": "Dragon", "hitpoints": 50, "aggression": "always", "speed": 1,
                  "attacks": [{"style": "magic", "dragonfire": true, "max_hit": 50}]}])");
    EXPECT_HOLDS(
        "wear \"Anti-dragon shield\"\nspawn Dragon 124 127\n@0 retaliate off\n@30 expect hits 1\n"
        "@30 expect hitpoints 10",
        pack);
}

TEST(Combat, AttacksWithOneConditionEachRollIt) {
    const auto pack = demo_with(R"json("npcs": [{"name": "Gambler", "hitpoints": 50, "aggression": "always", "speed": 1,
        "attacks": [{"hits": 0, "when": "chance(1, 2)"}, {"hits": 0, "when": "chance(1, 2)"},
                    {"hits": 0, "when": "hitpoints < 50"}, {"hits": 0, "when": "hitpoints < 50"}]}])json");
    std::array<int, 4> made{};
    play("spawns off\nstart 121 127 0\nspawn Gambler 122 127\n@2000 expect hits 0", pack, [&](const World& world) {
        for (const Event& event : world.events()) {
            if (event.type == EventType::attacked && event.npc) ++made.at(static_cast<size_t>(event.id));
        }
    });
    // One roll for both would let it attack in half of the ticks.
    EXPECT_NEAR(made[0] + made[1], 1500, 100);
    EXPECT_EQ(made[2] + made[3], 0);
}

TEST(Combat, APlayerWhoDiesKeepsThreeItemsAndComesBackAtHome) {
    EXPECT_HOLDS(
        "home 116 126 0\nlevel hitpoints 3\nwear \"Iron sword\"\ngive Logs 3\ngive Coins 50\nspawn Bully 122 127 0\n"
        "@1 expect dead\n@1 walk 120 127\n@2 expect event refused dead\n@5 expect position 116 126\n@5 expect "
        "hitpoints 10\n"
        "@5 expect inventory \"Iron sword\" 1\n@5 expect inventory Logs 2\n@5 teleport 121 127\n@6 expect ground Coins "
        "50",
        yard());
}

TEST(Combat, PlayersFightEachOtherAndPrayerKeepsOffTwoFifths) {
    const auto most = [](std::string_view prayer) {
        const std::vector<int> hits = hits_in(
            fmt::format("spawns off\nrule levels_rise off\nskill attack 99\nskill strength 92\nstart 120 124 0\nstart "
                        "121 124 0 as bob\nskill hitpoints 99\nskill prayer 99\n"
                        "home 121 124 0\n@0 bob: retaliate off\n@0 bob: pray \"{}\"\n@0 attack bob\n@60 expect alive",
                        prayer),
            true);
        return *std::max_element(hits.begin(), hits.end());
    };
    EXPECT_EQ(most("Protect from Melee"), 6);
    EXPECT_GT(most("Protect from Magic"), 6);
    EXPECT_HOLDS("rule player_combat off\nstart 122 127 0 as bob\n@0 attack bob\n@1 expect event refused wrong_target",
                 yard());
}

TEST(Combat, ManySeedsGiveTheSameSpreadOnAnyThreads) {
    const std::string text = "spawns off\nskill attack 20\nspawn Cow 121 124 0 wander 0 as cow\n@0 attack cow";
    const Replay replay(ActionFile::parse("test", text), demo_pack());
    const std::vector<RunOutcome> outcomes = play_seeds(replay, 7, 200, {}, Jobs(1));
    const Spreads spreads = Spreads::of(outcomes);
    EXPECT_EQ(Spreads::of(play_seeds(replay, 7, 200, {}, Jobs(3))), spreads);
    EXPECT_EQ(outcomes[2].ticks, play("seed 9\n" + text).world().ticks());
    EXPECT_EQ(spreads.kills.mean, 1);
    EXPECT_LT(spreads.ticks_to_kill.p5, spreads.ticks_to_kill.p95);
    EXPECT_EQ(Spread::of({4, 1, 3, 2}).median, 2);
}

}  // namespace
}  // namespace rc::test
