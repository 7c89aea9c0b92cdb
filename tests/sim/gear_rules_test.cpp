// What happens around an attack: charges, venom and burns, gear that acts when its wearer is hurt, slayer equipment,
// the wilderness, and the scaling of raids.

#include "tests/support/wiki_rules.hpp"

namespace rc::test {
namespace {

void expect_all_hold(std::initializer_list<std::string_view> files) {
    for (const std::string_view lines : files) EXPECT_THAT(wiki_failures(lines), IsEmpty()) << lines;
}

TEST(Charges, RunOutAndLeaveWhatTheGameLeaves) {
    NEEDS_SHARED_DATA();
    expect_all_hold({
        R"-(wear "Trident of the seas"
            charges "Trident of the seas" 2
            spawn "Hill Giant" 3240 3232 0 wander 0 as foe
            level magic 1
            @0 expect charges "Trident of the seas" 2
            @0 attack foe
            @2 expect charges "Trident of the seas" 1
            @7 expect wearing "Trident of the seas (uncharged)"
            @20 attack foe
            @21 expect event refused no_charges)-",
        R"-(wear "Craw's bow"
            charges "Craw's bow" 1
            spawn "Hill Giant" 3240 3232 0 wander 0 as foe
            @0 attack foe
            @20 expect wearing "Craw's bow"
            @20 attack foe
            @21 expect event refused no_charges)-",
        R"-(wear "Toxic blowpipe"
            spawn "Hill Giant" 3235 3232 0 wander 0 as foe
            @0 attack foe
            @1 expect event refused no_ammunition)-",
        R"-(wear "Dharok's helm 75"
            charges "Dharok's helm 75" 20
            level strength 1
            spawn "Gemstone Crab" 3233 3232 0 wander 0 as foe
            @0 attack foe
            @80 expect charges "Dharok's helm 75" 10
            @100 expect wearing "Dharok's helm 50"
            @100 expect charges "Dharok's helm 50" >= 2490)-"});
    EXPECT_ERROR(wiki_failures("charges \"Abyssal whip\" 5"), "Abyssal whip has no charges");
}

const std::shared_ptr<const Pack>& torture_yard() {
    static const auto kPack = demo_with(R"json(
        "items": [{"name": "Ring of recoil", "slot": "ring"}, {"name": "Phoenix necklace", "slot": "neck"},
                  {"name": "Serpentine helm", "slot": "head"}, {"name": "Echo boots", "slot": "feet"},
                  {"name": "Dinh's bulwark", "slot": "weapon", "type": "Bulwark"},
                  {"name": "Noxious halberd", "slot": "weapon", "type": "Polearm"}],
        "npcs": [{"name": "Ogre", "hitpoints": 99, "aggression": "always", "speed": 10, "regenerates": false,
                  "attacks": [{"style": "typeless", "damage": "damage = 20"}]},
                 {"name": "Adder", "like": "Ogre", "attacks": [{"hits": 0, "effects": "target.envenom"}]},
                 {"name": "Imp of coals", "like": "Ogre", "speed": 200,
                  "attacks": [{"style": "typeless", "hits": 6, "damage": "target.burn(2)", "max_hit": 0}]}])json");
    return kPack;
}

TEST(WornGear, ActsWhenItsWearerIsHurt) {
    const std::string ogre = "skill hitpoints 99\nspawn Ogre 122 127 0 as foe\n@0 retaliate off\n";
    EXPECT_HOLDS("wear \"Ring of recoil\"\ncharges \"Ring of recoil\" 4\n" + ogre +
                     "@35 expect hitpoints foe 95\n@35 expect worn \"Ring of recoil\" 0",
                 torture_yard());
    EXPECT_HOLDS("wear \"Echo boots\"\n" + ogre + "@25 expect hitpoints foe 96", torture_yard());
    EXPECT_HOLDS("wear \"Phoenix necklace\"\n" + ogre +
                     "@25 expect hitpoints 39\n@35 expect hitpoints 48\n@35 expect worn \"Phoenix necklace\" 0",
                 torture_yard());
    EXPECT_HOLDS("wear \"Dinh's bulwark\"\n" + ogre +
                     "@0 style defensive\n@5 expect hitpoints 83\n@5 attack foe\n@6 expect event refused not_allowed",
                 torture_yard());
}

TEST(Afflictions, FiveBurnsStackAndVenomIsKeptOffOrSpent) {
    EXPECT_HOLDS(
        "skill hitpoints 99\nspawn \"Imp of coals\" 122 127 0\n@0 retaliate off\n@4 expect hitpoints 99\n"
        "@7 expect hitpoints 94\n@30 expect hitpoints 89",
        torture_yard());
    const std::string adder = "skill hitpoints 99\nspawn Adder 122 127 0\n@0 retaliate off\n";
    EXPECT_HOLDS("wear \"Serpentine helm\"\n" + adder + "@5 expect not envenomed", torture_yard());
    EXPECT_HOLDS("wear \"Noxious halberd\"\n" + adder +
                     "@5 expect envenomed\n@5 special\n@6 expect not envenomed\n@6 expect variable virulence 6",
                 torture_yard());
}

TEST(WornGear, SomeWeaponsReachBeyondTheirTarget) {
    NEEDS_SHARED_DATA();
    const auto attacks_in = [](std::string_view lines) {
        int attacks = 0;
        play(fmt::format("{}rule multi_combat on\n{}\n@1 stop\n@2 expect alive", kMaxed, lines), wiki_rules(),
             [&](const World& world) {
                 for (const Event& event : world.events()) attacks += event.type == EventType::attacked && !event.npc;
             });
        return attacks;
    };
    const std::string bow =
        "wear \"Venator bow\"\nwear \"Rune arrow\" 9\nspawn \"Hill Giant\" 3236 3232 0 wander 0 as foe\n@0 attack "
        "foe\n";
    EXPECT_EQ(attacks_in(bow), 1);
    EXPECT_EQ(attacks_in("spawn \"Hill Giant\" 3236 3234 0 wander 0\n" + bow), 3);
}

TEST(SlayerEquipment, GuardsAgainstDrainsAndFinishesWhatElseLivesOn) {
    NEEDS_SHARED_DATA();
    const std::string banshee = "spawn Banshee 3233 3232 0 wander 0 as foe\nlevel strength 1\n@0 attack foe\n";
    const std::string gargoyle =
        "level attack 255\nlevel strength 255\nwear \"Elder maul\"\nspawn 412 3233 3232 0 wander 0 as foe\n@0 attack "
        "foe\n";
    expect_all_hold({banshee + "@4 expect level attack 80", "wear Earmuffs\n" + banshee + "@9 expect level attack 99",
                     gargoyle + "@60 expect hitpoints foe 1",
                     "give \"Granite hammer\"\n" + gargoyle + "@60 expect dead foe"});
}

TEST(Wilderness, LimitsWhoMayFightAndSkullsTheOneWhoBegan) {
    const auto wild =
        demo_with(R"("areas": [{"name": "Moor", "kind": "wilderness", "corners": [[110, 120], [130, 130]]}])");
    const std::string both = "give Coins 5\nstart 122 127 0 as rival\n";
    EXPECT_HOLDS(both +
                     "@0 attack rival\n@9 expect skulled\n@9 expect fighting rival\n@9 expect not skulled rival\n"
                     "@9 stop\n@9 rival: stop\n@2005 expect skulled\n@2012 expect not skulled",
                 wild);
    EXPECT_HOLDS("skill attack 20\n" + both + "@0 attack rival\n@1 expect event refused level_difference", wild);
    EXPECT_HOLDS(both + "@0 attack rival\n@9 expect not skulled");
    const std::string doomed = "level hitpoints 1\ngive Shark\nspawn Ogre 122 127 0\n";
    EXPECT_HOLDS(doomed + "@7 expect inventory Shark 1", torture_yard());
    EXPECT_HOLDS("skull\n" + doomed + "@7 expect inventory Shark 0\n@7 expect not skulled", torture_yard());
}

// The figures are what the wiki's calculator gives.
TEST(Raids, MonstersGrowWithTheParty) {
    NEEDS_SHARED_DATA();
    struct Case {
        int id;
        std::string_view variables;
        int hitpoints;
        int defence;
    };
    for (const Case& one :
         std::initializer_list<Case>{{7543, R"("party_size": 3, "party_combat_level": 94, "party_hitpoints": 68,
                    "party_mining": 48, "challenge_mode": 1, "path_level": 6, "raid_level": 520)",
                                      669, 214},
                                     {7551, R"("party_size": 8, "party_combat_level": 117, "party_hitpoints": 53,
                    "party_mining": 71, "challenge_mode": 0, "path_level": 1, "raid_level": 165)",
                                      2400, 125},
                                     {7569, R"("party_size": 9, "party_combat_level": 76, "party_hitpoints": 38,
                    "party_mining": 64, "challenge_mode": 0, "path_level": 4, "raid_level": 600)",
                                      645, 75},
                                     {7548, R"("party_size": 4, "party_combat_level": 79, "party_hitpoints": 94,
                    "party_mining": 63, "challenge_mode": 1, "path_level": 6, "raid_level": 430)",
                                      28, 64},
                                     {8363, R"("party_size": 2, "party_combat_level": 52, "party_hitpoints": 90,
                    "party_mining": 50, "challenge_mode": 1, "path_level": 4, "raid_level": 145)",
                                      787, 200},
                                     {11789, R"("party_size": 5, "party_combat_level": 118, "party_hitpoints": 87,
                    "party_mining": 1, "challenge_mode": 0, "path_level": 6, "raid_level": 50)",
                                      2550, 80},
                                     {11753, R"("party_size": 6, "party_combat_level": 103, "party_hitpoints": 89,
                    "party_mining": 5, "challenge_mode": 1, "path_level": 0, "raid_level": 370)",
                                      1600, 100}}) {
        const JsonDocument answer = ask_wiki(fmt::format(
            R"({{"op": "player_vs_npc", "monster": {{"id": {}}}, "variables": {{{}}},
                "player": {{"levels": {{}}, "style": {{"type": "crush", "stance": "accurate"}}}}}})",
            one.id, one.variables));
        EXPECT_EQ(answer.root().at("npc").get("hitpoints", 0), one.hitpoints) << one.id;
        EXPECT_EQ(answer.root().at("npc").at("levels").get("defence", 0), one.defence) << one.id;
    }
}

}  // namespace
}  // namespace rc::test
