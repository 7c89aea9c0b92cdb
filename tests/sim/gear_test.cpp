// Gear, special attacks, spells and potions with rules of their own, on the wiki's figures.

#include "tests/support/wiki_rules.hpp"

namespace rc::test {
namespace {

TEST(Gear, EveryAnswerOfTheCalculatorsWideSetIsOurs) {
    NEEDS_SHARED_DATA();
    for (const JsonDocument& line : json_lines(shared("combat/wide.jsonl"))) {
        const JsonDocument answer = ask_wiki(line.root().at("query").text());
        for (const auto& [field, value] : line.root().at("answer").members())
            EXPECT_NEAR(answer.root().get(field, -1.0), value.real(), 1e-8) << line.root().at("about").text();
    }
}

TEST(Gear, EachSpecialAttackHasTheCalculatorsCostAndDamage) {
    NEEDS_SHARED_DATA();
    for (const JsonDocument& line : json_lines(shared("combat/special-attacks/cases.jsonl"))) {
        const JsonView player = line.root().at("player");
        const std::string& weapon = line.root().at("weapon").string();
        // The calculator's own rule for it is in doubt.
        if (weapon == "Dark bow") continue;
        const JsonDocument answer = ask_wiki(fmt::format(
            R"({{"op": "player_vs_npc", "monster": {{"id": {}}}, "player": {{"levels": {}, "equipment": {},
                "prayers": {}, "inventory": [{}], "special": true, "style": {{"type": {}, "stance": {}}}}}}})",
            line.root().at("monster").at("id").text(), player.at("levels").text(), player.at("equipment").text(),
            player.at("prayers").text(), player.at("darts").is_null() ? "" : player.at("darts").text(),
            player.at("style").at("type").text(), player.at("style").at("stance").text()));
        const JsonView wanted = line.root().at("answer");
        EXPECT_EQ(answer.root().get("energy", -1), wanted.get("energy", 0)) << weapon << answer.root().text();
        EXPECT_EQ(answer.root().get("max_hit", -1), wanted.get("max_total", 0)) << weapon;
        EXPECT_NEAR(answer.root().get("expected_damage", -1.0), wanted.get("mean", 0.0), 1e-6) << weapon;
    }
}

TEST(Gear, DamageSampledFromRealTicksAgreesWithTheQueryForEachKindOfRule) {
    NEEDS_SHARED_DATA();
    struct Case {
        std::string_view lines;
        std::string_view monster;
        std::string_view player;
    };
    constexpr std::string_view kSlash = R"("style": {"type": "slash", "stance": "accurate"})";
    constexpr std::string_view kCrush = R"("style": {"type": "crush", "stance": "accurate"})";
    constexpr std::string_view kShot = R"("style": {"type": "ranged", "stance": "accurate"})";
    constexpr std::string_view kBolt = R"("style": {"type": "magic", "stance": "manual_cast"}, "spell": "Fire Bolt")";
    const std::vector<std::pair<Case, std::string_view>> cases = {
        {{"wear \"Dual macuahuitl\"\n@0 attack foe", "Vorkath", kCrush},
         R"("equipment": {"weapon": "Dual macuahuitl"})"},
        {{"wear \"Dragon claws\"\n@0 special\n@0 attack foe", "Vorkath", kSlash},
         R"("equipment": {"weapon": "Dragon claws"}, "special": true)"},
        {{"wear \"Abyssal whip\"\n@0 attack foe", "Corporeal Beast", kSlash},
         R"("equipment": {"weapon": "Abyssal whip"})"},
        {{"wear \"Toxic blowpipe\"\ngive \"Dragon dart\" 9\n@0 attack foe", "Zulrah", kShot},
         R"("equipment": {"weapon": "Toxic blowpipe"}, "inventory": ["Dragon dart"])"},
        {{"wear \"Vesta's longsword (bh)\"\n@0 special\n@0 attack foe", "Vorkath", kSlash},
         R"-("equipment": {"weapon": "Vesta's longsword (bh)"}, "special": true)-"},
        {{"wear \"Red chinchompa\" 9\n@0 attack foe", "Vorkath", kShot},
         R"("equipment": {"weapon": "Red chinchompa"})"},
        {{"wear \"Twinflame staff\"\nwear \"Brimstone ring\"\nwear \"Tome of fire\"\ngive \"Air rune\" 9\n"
          "give \"Chaos rune\"\n@0 cast \"Fire Bolt\" on foe",
          "Vorkath", kBolt},
         R"("equipment": {"weapon": "Twinflame staff", "ring": "Brimstone ring", "shield": "Tome of fire"})"}};
    constexpr int kRuns = 2000;
    TickScratch scratch;
    for (const auto& [one, gear] : cases) {
        const double expected = wiki_figure("expected_damage", fmt::format("{}, {}", one.player, gear),
                                            fmt::format(R"("monster": {{"name": "{}"}})", one.monster));
        Replay replay(ActionFile::parse("test", fmt::format("{}spawn \"{}\" 3233 3232 0 wander 0 as foe\n{}\n"
                                                            "@1 retaliate off\n@1 stop\n@5 expect idle",
                                                            kMaxed, one.monster, one.lines)),
                      wiki_rules());
        double sum = 0;
        double squares = 0;
        for (u64 seed = 0; seed < kRuns; ++seed) {
            double total = 0;
            for (replay.restart(seed, scratch); !replay.is_done();) {
                replay.step(scratch);
                for (const Event& event : replay.world().events())
                    total += event.type == EventType::hit && event.npc && event.other.is_player() ? event.amount : 0;
            }
            sum += total;
            squares += total * total;
        }
        const double mean = sum / kRuns;
        EXPECT_GT(mean, 0) << one.lines;
        EXPECT_NEAR(mean, expected, 4 * std::sqrt((squares / kRuns - mean * mean) / kRuns)) << one.lines;
    }
}

TEST(Gear, AQueryTakesThePlaceTheDistanceBuffsAndTheMonstersState) {
    NEEDS_SHARED_DATA();
    constexpr std::string_view kMan = R"("monster": {"name": "Man"})";
    const auto shooting = [](std::string_view gear) {
        return fmt::format(R"("style": {{"type": "ranged", "stance": "accurate"}}, "equipment": {{{}}})", gear);
    };
    const std::string bow = shooting(R"("weapon": "Craw's bow")");
    EXPECT_EQ(wiki_figure("attack_roll", bow, fmt::format(R"({}, "variables": {{"in_wilderness": true}})", kMan)),
              wiki_figure("attack_roll", bow, kMan) * 3 / 2);
    const std::string chinchompa = shooting(R"("weapon": "Red chinchompa")");
    EXPECT_EQ(wiki_figure("attack_roll", chinchompa, fmt::format(R"({}, "distance": 7)", kMan)),
              wiki_figure("attack_roll", chinchompa, kMan) / 2);
    const std::string rubies = shooting(R"-("weapon": "Rune crossbow", "ammo": "Ruby bolts (e)")-");
    EXPECT_EQ(wiki_figure("max_hit", rubies, R"("monster": {"id": 8059, "levels": {"hitpoints": 300}})"), 60);
    EXPECT_EQ(wiki_figure("defence_roll", bow, R"("monster": {"name": "Nex", "levels": {"defence": 0}})"),
              wiki_figure("defence_roll", bow, R"("monster": {"name": "Nex", "levels": {"defence": 250}})"));
    EXPECT_EQ(wiki_figure("defence_roll", bow, R"("monster": {"name": "Zebak"}, "variables": {"raid_level": 250})"),
              wiki_figure("defence_roll", bow, R"("monster": {"name": "Zebak"})") * 2);
}

TEST(Gear, WhatAnItemLacksIsSaid) {
    NEEDS_SHARED_DATA();
    EXPECT_THAT(ask_wiki(R"({"op": "player_vs_npc", "monster": {"id": 8059}, "player": {"levels": {},
                        "equipment": {"shield": "Dragonfire ward"}, "style": {"type": "crush", "stance": "accurate"}}})")
                    .root()
                    .text(),
                HasSubstr("Dragonfire ward lacks the attack that its charges make"));
    const Finished validated = run("rc-validate", {wiki_rules()->file().name()});
    EXPECT_THAT(validated.out, HasSubstr("the attack that its charges make"));
    EXPECT_EQ(validated.status, 0);
}

TEST(Gear, DartsRunOutAndAChinchompaHitsThoseAroundInMultiCombat) {
    NEEDS_SHARED_DATA();
    EXPECT_THAT(wiki_failures("wear \"Toxic blowpipe\"\ngive \"Rune dart\" 5\ngive \"Dragon dart\" 2\n"
                              "spawn 8059 3233 3232 0 wander 0 as foe\n@0 attack foe\n"
                              "@7 expect inventory \"Dragon dart\" 0\n@7 expect inventory \"Rune dart\" 4"),
                IsEmpty());
    constexpr std::string_view kCrowd =
        "level ranged 255\nwear \"Red chinchompa\" 5\nspawn \"Hill Giant\" 3235 3232 0 wander 0 as foe\n"
        "spawn \"Hill Giant\" 3234 3233 0 wander 0 as near\nspawn \"Hill Giant\" 3235 3237 0 wander 0 as far\n"
        "@0 attack foe\n@1 stop\n@3 expect hitpoints far 35\n@3 expect worn \"Red chinchompa\" 4\n";
    EXPECT_THAT(wiki_failures(fmt::format("rule multi_combat on\n{}@3 expect hitpoints near < 35", kCrowd)), IsEmpty());
    EXPECT_THAT(wiki_failures(fmt::format("{}@3 expect hitpoints near 35", kCrowd)), IsEmpty());
}

TEST(Gear, APowerstabAlsoHitsThoseBehindThePlayer) {
    NEEDS_SHARED_DATA();
    EXPECT_THAT(wiki_failures("rule multi_combat on\nlevel attack 255\nlevel strength 255\nwear \"Dragon 2h sword\"\n"
                              "spawn \"Hill Giant\" 3233 3232 0 wander 0 as foe\n"
                              "spawn \"Hill Giant\" 3231 3233 0 wander 0 as near\n"
                              "spawn \"Hill Giant\" 3228 3235 0 wander 0 as far\n@0 special\n@0 attack foe\n@1 stop\n"
                              "@2 expect hitpoints near < 35\n@2 expect hitpoints far 35"),
                IsEmpty());
}

constexpr std::string_view kRunes =
    "skill magic 99\nskill hitpoints 99\nskill prayer 99\ngive \"Death rune\" 99\ngive \"Blood rune\" 99\n"
    "give \"Soul rune\" 99\ngive \"Astral rune\" 99\ngive \"Cosmic rune\" 99\n";

const std::shared_ptr<const Pack>& sparring_yard() {
    static const auto kPack = demo_with(R"json(
        "items": [{"name": "Lava rune", "stackable": true}, {"name": "Smoke rune", "stackable": true}],
        "npcs": [{"name": "Post", "hitpoints": 999, "retaliates": false, "levels": {"defence": 30000}},
                 {"name": "Gnat", "hitpoints": 1, "levels": {"defence": 0}, "defence": {"crush": -64}},
                 {"name": "Ogre", "hitpoints": 99, "aggression": "always", "speed": 60, "regenerates": false,
                  "attacks": [{"style": "typeless", "damage": "damage = 21"}]}])json");
    return kPack;
}

TEST(Spells, CombinationRunesAndThePouchPayAndASpellbookLimits) {
    const std::string target = "spawn Post 122 127 0 wander 0 as foe\n@0 cast \"Fire Bolt\" on foe\n";
    const std::string runes = "skill magic 99\ngive \"Smoke rune\" 3\ngive \"Fire rune\" 9\npouch \"Chaos rune\" 1\n";
    EXPECT_HOLDS(runes + target +
                     "@1 expect inventory \"Smoke rune\" 0\n@1 expect inventory \"Fire rune\" 8\n"
                     "@9 cast \"Fire Bolt\" on foe\n@10 expect event refused",
                 sparring_yard());
    EXPECT_HOLDS(runes + "spellbook ancient\n" + target + "@1 expect event refused", sparring_yard());
}

TEST(Spells, VengeanceReturnsThreeQuartersOfOneHit) {
    EXPECT_HOLDS(std::string(kRunes) +
                     "give \"Lava rune\" 99\nspawn Ogre 122 127 0 as foe\n@0 retaliate off\n@0 cast Vengeance\n"
                     "@9 expect hitpoints foe 84\n@20 cast Vengeance\n@21 expect event refused\n"
                     "@70 expect hitpoints 57\n@70 expect hitpoints foe 84",
                 sparring_yard());
}

TEST(Spells, DeathChargeRestoresEnergyForOneKill) {
    EXPECT_HOLDS(std::string(kRunes) +
                     "skill attack 99\nspecial 0\nspawn Gnat 122 127 0 wander 0 as one\n"
                     "spawn Gnat 120 127 0 wander 0 as two\n@0 cast \"Death Charge\"\n@0 attack one\n"
                     "@5 expect special 15\n@15 attack two\n@25 expect dead two\n@25 expect special 15",
                 sparring_yard());
}

TEST(Spells, AThrallFightsBesideThePlayerForATickPerMagicLevel) {
    std::vector<i64> ticks;
    play(fmt::format("spawns off\nstart 121 127 0\n{}give \"Fire rune\" 10\ngive \"Book of the dead\"\n"
                     "spawn Post 122 127 0 wander 0 as foe\n@0 attack foe\n@0 cast \"Resurrect Greater Ghost\"\n"
                     "@130 expect alive",
                     kRunes),
         sparring_yard(), [&](const World& world) {
             for (const Event& event : world.events()) {
                 if (event.type == EventType::hit && event.id == static_cast<i32>(Style::magic))
                     ticks.push_back(world.ticks());
             }
         });
    ASSERT_EQ(ticks.size(), 24);
    EXPECT_EQ(ticks.back() - ticks.front(), 23 * 4);
}

TEST(Potions, ADivineBoostHoldsForFiveMinutesAndAnOverloadIsRenewed) {
    const std::string levels = "skill hitpoints 99\nskill strength 99\n";
    EXPECT_HOLDS(levels +
                 "give \"Divine super strength potion(4)\"\n@0 drink \"Divine super strength potion(4)\"\n"
                 "@1 expect hitpoints 89\n@499 expect level strength 118\n@502 expect level strength 99");
    EXPECT_HOLDS(levels +
                 "give \"Overload (+)(4)\"\ngive \"Saradomin brew(4)\"\n@0 drink \"Overload (+)(4)\"\n"
                 "@5 expect hitpoints 49\n@5 drink \"Saradomin brew(4)\"\n@6 expect level strength 106\n"
                 "@28 expect level strength 120\n@502 expect level strength 99\n@502 expect hitpoints 99");
}

TEST(Potions, AHeartIsKeptAndNeedsTimeAndAHolyWrenchAddsToPrayer) {
    EXPECT_HOLDS(
        "skill magic 99\ngive \"Imbued heart\"\n@0 consume \"Imbued heart\"\n@1 expect level magic 109\n"
        "@699 consume \"Imbued heart\"\n@700 expect event refused\n@700 consume \"Imbued heart\"\n"
        "@701 expect level magic 109\n@701 expect inventory \"Imbued heart\" 1");
    EXPECT_HOLDS(
        "skill prayer 99\nlevel prayer 0\ngive \"Holy wrench\"\ngive \"Prayer potion(4)\"\n"
        "@0 drink \"Prayer potion(4)\"\n@1 expect level prayer 33",
        demo_with(R"("items": [{"name": "Holy wrench"}])"));
}

constexpr std::string_view kFromCalculator = R"json({"serializationVersion": 9, "selectedLoadout": 1, "loadouts": [
    {"name": "Whip", "equipment": {"weapon": {"id": 4151}, "head": null}, "spell": {"name": "Fire Bolt"},
     "style": {"name": "Lash", "type": "slash", "stance": "Controlled"}},
    {"name": "Pipe", "skills": {"ranged": 90}, "boosts": {"ranged": 13}, "prayers": [14], "spell": null,
     "equipment": {"weapon": {"id": 12926, "itemVars": {"blowpipeDartId": 11230}}},
     "style": {"name": "Rapid", "type": "ranged", "stance": "Rapid"}, "buffs": {"kandarinDiary": true}}]})json";

TEST(SavedLoadouts, OneOfTheCalculatorWorksInAQueryAndInAnActionFile) {
    NEEDS_SHARED_DATA();
    const auto hit_of = [](std::string_view player) {
        return ask_wiki(
                   fmt::format(R"({{"op": "player_vs_npc", "monster": {{"id": 8059}}, "player": {{{}}}}})", player))
            .root()
            .text();
    };
    EXPECT_EQ(hit_of(fmt::format(R"("loadout": {})", kFromCalculator)),
              hit_of(R"("levels": {"ranged": 90}, "boosts": {"ranged": 13}, "prayers": ["rigour"], "inventory": [11230],
                        "equipment": {"weapon": 12926}, "style": {"type": "ranged", "stance": "rapid"})"));
    EXPECT_THAT(hit_of(fmt::format(R"("loadout": {}, "loadout_name": "Bow")", kFromCalculator)),
                HasSubstr("name one of its loadouts: Whip, Pipe"));

    const TempFolder folder;
    const std::string file = folder.write("mine.json", kFromCalculator).string();
    EXPECT_THAT(wiki_failures(fmt::format("loadout \"{}\"\n@0 expect level ranged 103\n@0 expect wearing 12926\n"
                                          "@0 expect inventory 11230 10000\n@0 expect variable kandarin_diary 1",
                                          file)),
                IsEmpty());
    const Replay replay = play(fmt::format("start 3232 3232 0\nloadout \"{}\" whip", file), wiki_rules());
    EXPECT_EQ(replay.world().part<PlayerFighter>(PlayerId(0)).option, 1);
}

TEST(SavedLoadouts, OneOfInventorySetupsBringsItsInventoryItsPouchAndItsSpellbook) {
    NEEDS_SHARED_DATA();
    const TempFolder folder;
    const auto id_of = [](std::string_view name) {
        return ContentNames(wiki_rules()->content()).resolve("item", name);
    };
    const Path file = folder.write(
        "setup.json",
        fmt::format(R"({{"setup": {{"inv": [{{"id": {}}}, null], "eq": [null, null, null, {{"id": 861}}, {{"id": 892}}],
            "rp": [{{"id": {}, "q": 4}}, {{"id": {}, "q": 2}}, {{"id": {}, "q": 10}}], "name": "Veng", "sb": 2}},
            "layout": []}})",
                    id_of("Shark"), id_of("Astral rune"), id_of("Death rune"), id_of("Earth rune")));
    EXPECT_THAT(wiki_failures(fmt::format("loadout \"{}\"\n@0 expect inventory Shark 1\n@0 expect worn 892 10000\n"
                                          "@0 cast Vengeance\n@1 expect event cast",
                                          file.string())),
                IsEmpty());
}

}  // namespace
}  // namespace rc::test
