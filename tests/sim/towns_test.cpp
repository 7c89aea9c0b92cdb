// The four towns and their quests, on the real build 237 cache with the published sources.

#include "cmds/loading/loading.hpp"
#include "formats/audit/coverage.hpp"
#include "formats/audit/validate_content.hpp"
#include "formats/rules/content_names.hpp"
#include "libs/text/strings.hpp"
#include "tests/support/fights.hpp"
#include "tests/support/support.hpp"

namespace rc::test {
namespace {

void expect_all_hold(const std::shared_ptr<const Pack>& pack, std::initializer_list<std::string_view> files) {
    for (const std::string_view text : files) EXPECT_THAT(play(text, pack).failures(), IsEmpty()) << text;
}

/// `lacking` is a player who may not pass, and `more` are the set-up lines that change that.
void expect_guarded(const std::shared_ptr<const Pack>& pack, Tile outside, Tile inside, std::string_view lacking,
                    std::string_view more) {
    const auto end_of = [&](std::string_view set_up, Tile from, Tile to) {
        const std::string text = fmt::format("spawns off\nstart {} {}\n{}\n@0 travel {} {} 0\n@20 expect alive\n",
                                             from.x, from.y, set_up, to.x, to.y);
        return play(text, pack).world().player(PlayerId(0)).at;
    };
    EXPECT_NE(end_of(lacking, outside, inside), inside) << lacking;
    EXPECT_EQ(end_of(fmt::format("{}\n{}", lacking, more), outside, inside), inside) << more;
}

TEST(Towns, AllSeventeenQuestsArePlayedFromANewPlayersInventory) {
    NEEDS_SHARED_DATA();
    const auto pack = modern_pack({"44,48:52,55", "44,149:51,154"}, {"reference"});
    FileReport report;
    EXPECT_EQ(check_stories(pack->content(), report).size(), 17u);
    const std::vector<Path> files = files_under(in_source("fixtures/quests/237"));
    EXPECT_EQ(files.size(), 17u);
    for (const Path& path : files) {
        const std::string text = read_text_file(path);
        EXPECT_THAT(text, Not(testing::ContainsRegex("\n(give|wear|bank|ground|quest|variable) |teleport"))) << path;
        for (const Finding& finding : play(text, pack).findings()) ADD_FAILURE() << path << ": " << finding.text;
    }
    expect_all_hold(pack, {
                              // The rum does not leave Karamja in a player's hands.
                              R"(ready_for "Pirate's Treasure"
                                 give "Karamjan rum"
                                 @0 talk "Redbeard Frank"
                                 @then choose "I'll help."
                                 @+2 expect inventory "Karamjan rum" 0)",
                              // Without a hammer, the Count gets up again.
                              R"(start 3077 9773
                                 quest "Vampyre Slayer" 2
                                 give Stake
                                 skill attack 99
                                 skill strength 99
                                 skill defence 99
                                 skill hitpoints 99
                                 @0 open Coffin
                                 @then attack "Count Draynor"
                                 @200 expect not finished "Vampyre Slayer")",
                              // The cellar's doors follow the levers.
                              "start 3116 9753\n@0 travel 3093 9755 0\n@1 expect event refused unreachable\n",
                              "start 3016 3512\n@0 travel 3016 3516 0\n@1 expect event refused unreachable\n",
                              "ready_for \"Dragon Slayer I\"\n@0 expect quest_points >= 32\n@0 expect free_slots 10\n",
                          });
}

TEST(Towns, NineInTenOptionsDoSomethingAndEveryoneTalks) {
    NEEDS_SHARED_DATA();
    const auto pack = modern_pack({"49,52:51,54", "49,50:50,51", "46,52:47,52", "51,49:51,50"}, {"reference"});
    FileReport report;
    report_coverage(pack->content(), pack->npc_spawns(), report);
    ASSERT_EQ(report.checks.size(), 2u);
    EXPECT_THAT(report.checks[0].detail, testing::ContainsRegex(R"(\(9[0-9]\.[0-9]%\))"));
    for (const std::string_view kind : split(report.checks[1].detail, ','))
        EXPECT_THAT(std::string(kind), AnyOf(Not(HasSubstr("talk to")), HasSubstr("Spirit tree")));

    expect_all_hold(
        pack,
        {
            // A bank's whole floor takes no fire, but the street outside does.
            "start 3182 3445\ngive Tinderbox\ngive Logs\n@0 light Logs\n@1 expect event refused not_allowed\n",
            "start 3183 3429\nskill firemaking 99\ngive Tinderbox\ngive Logs\n@0 light Logs\n@9 expect locs Fire 1\n",
            R"(start 3275 3192
                     give Coins 7
                     give Cowhide 5
                     @0 interact Ellis Trade
                     @then expect inventory Cowhide 5
                     @then choose "Hard leather, 3 coins each."
                     @then expect inventory "Hard leather" 2
                     @then expect inventory Coins 1)",
            R"(start 3236 3458
               @0 open Manhole
               @then expect position 3236 3458 0
               @then expect locs Manhole 1)",
            R"(start 3266 3227
               give Coins 15
               @0 open Gate
               @then choose "Here you are."
               @then expect position 3268 3227 0
               @then expect inventory Coins 5)",
            // No table has this ladder, or the Champions' Guild's stairs.
            "start 3310 3507\n@0 interact Ladder Climb-up\n@then expect event transported\n",
            "start 3191 3360\n@0 travel 3191 3352 1\n@then expect position 3191 3352 1\n",
            R"(start 3205 3209 1
               @0 interact Staircase Climb
               @then choose "Climb up."
               @then expect position 3205 3209 2)",
            R"(start 3203 3433
               @0 talk Zaff
               @then continue
               @then choose "Show me your wares."
               @then expect trading)",
            "start 3252 3437\n@0 interact Dummy Attack\n@then expect experience attack 5\n",
            "start 3252 3437\nskill attack 8\n@0 interact Dummy Attack\n@then expect no event experience\n",
            // The phoenixes' door has a rule that we lack.
            "start 3251 3387\n@0 open Door 3251 3386 0\n@1 expect event refused nothing_happens\n",
            // The note of this recipe names a quest.
            R"(start 3222 3218
               give 272
               give 273
               @0 make "Poisoned fish food"
               @1 expect event refused not_allowed)",
        });

    std::set<i32> places;
    play(
        "start 3239 3252\nskill fishing 20\nskill hitpoints 99\nskill defence 99\ngive \"Fly fishing rod\"\n"
        "give Feather 5000\n@0 retaliate off\n" +
            join(std::vector<std::string>(12, "@then gather from \"Fly fishing\" 20\n@then drop \"Raw trout\" all"),
                 "\n"),
        pack, [&](const World& world) {
            for (const Event& event : world.events()) {
                if (event.type == EventType::teleported) places.insert(tile_value(event.at));
            }
        });
    EXPECT_GT(places.size(), 1u);
}

TEST(Towns, GuildsAndTheTollLetInOnlyThoseWhoMay) {
    NEEDS_SHARED_DATA();
    const auto pack =
        modern_pack({"40,48", "40,52:41,53", "41,51", "51,50", "49,52:49,53", "44,55:45,54", "45,51", "48,50"},
                    {"reference/shortest-path", "reference/mejrs", "reference/osrsbox"});
    expect_guarded(pack, {2600, 3087, 0}, {2594, 3087, 0}, "skill magic 65", "skill magic 66");
    expect_guarded(pack, {2611, 3390, 0}, {2611, 3398, 0}, "skill fishing 67", "skill fishing 68");
    expect_guarded(pack, {2656, 3441, 0}, {2662, 3434, 0}, "skill ranged 39", "skill ranged 40");
    expect_guarded(pack, {3143, 3440, 0}, {3143, 3446, 0}, "skill cooking 32", "wear \"Chef's hat\"");
    expect_guarded(pack, {2933, 3291, 0}, {2933, 3287, 0}, "skill crafting 40", "wear \"Brown apron\"");
    expect_guarded(pack, {2879, 3546, 0}, {2874, 3546, 0}, "skill attack 65\nskill strength 64", "skill strength 65");
    expect_guarded(pack, {2905, 3510, 0}, {2899, 3510, 0}, "", "quest \"Heroes' Quest\"");
    expect_guarded(pack, {3191, 3366, 0}, {3191, 3361, 0}, "", "ready_for \"Dragon Slayer I\"");
    expect_guarded(pack, {3265, 3228, 0}, {3271, 3228, 0}, "give Coins 9", "give Coins 1");
    expect_guarded(pack, {3265, 3228, 0}, {3271, 3228, 0}, "", "quest \"Prince Ali Rescue\"");

    const auto theft = [&](std::string_view guard, int silk) {
        return fmt::format(
            "spawns off\nstart 2656 3301\nskill thieving 20\n{}\n@0 interact \"Silk stall\"\n"
            "@3 expect inventory Silk {}\n",
            guard, silk);
    };
    expect_all_hold(pack, {theft("", 1), theft("spawn \"Knight of Ardougne\" 2654 3300 wander 0", 0)});
}

TEST(Towns, ADepositBoxGivesNothingBack) {
    const TempFolder folder;
    const Path rules = folder.write("box.rcs", R"(on option("Stow", item = "Bread") { open_deposit_box })");
    EXPECT_THAT(failures_in(R"(give Bread
                               give Coins 5
                               @0 interact Bread Stow
                               @then deposit Coins all
                               @then withdraw Coins
                               @then expect event refused not_at_bank
                               @then expect bank Coins 5)",
                            load_pack({.content = {rules}})),
                IsEmpty());
}

TEST(Towns, AFallbackMakesWayForEveryOtherRow) {
    const TempFolder folder;
    const Path rules = folder.write("fallback.rcs", R"(on option("Bury", item = "Bones|Bread", fallback = true) {
        take(item)
        give("Coins")
    })");
    EXPECT_THAT(failures_in(R"(give Bones
                               give Bread
                               @0 bury Bones
                               @then expect inventory Coins 0
                               @then bury Bread
                               @then expect inventory Bread 0
                               @then expect inventory Coins 1)",
                            load_pack({.content = {rules}})),
                IsEmpty());
}

TEST(RelativeLines, WaitUntilThePlayerIsDone) {
    const Replay replay = play(R"(spawns off
                                  start 121 127
                                  ground Coins 7 121 124
                                  @0 walk 124 127
                                  @then expect position 124 127 0
                                  @+2 take Coins nearest
                                  @then expect inventory Coins 7)");
    EXPECT_THAT(replay.findings(), IsEmpty());
    EXPECT_EQ(replay.file().expectations.front().tick, 3);
    EXPECT_EQ(replay.file().actions.back().tick, 5);
    EXPECT_THAT([] { play("@+soon stop\n"); }, ThrowsMessage<Error>(HasSubstr("line 1: expected a count of ticks")));
}

}  // namespace
}  // namespace rc::test
