// The simulator on packs of the real build 237 cache.

#include "cmds/loading/loading.hpp"
#include "formats/assets/library.hpp"
#include "formats/assets/loc.hpp"
#include "formats/assets/npc.hpp"
#include "formats/compile/compile_pack.hpp"
#include "formats/compile/encounter/encounter_compiler.hpp"
#include "formats/rules/content_names.hpp"
#include "libs/text/strings.hpp"
#include "sim/query/query.hpp"
#include "tests/support/fights.hpp"
#include "tests/support/support.hpp"

namespace rc::test {
namespace {

TEST(Build237Packs, GearAndMonstersNeedNoPublishedSource) {
    NEEDS_SHARED_DATA();
    const auto pack = modern_pack({"50,53", "45,51"});
    const Content& content = pack->content();
    ContentNames names(content);
    const ItemStats& whip = *content.find(names.resolve_gear("Abyssal whip"));
    EXPECT_EQ(std::tuple(whip.slot, whip.attack.slash, whip.strength.melee, whip.speed),
              std::tuple(Slot::weapon, 82, 82, 4));
    EXPECT_THAT(whip.requirements, ElementsAre(SkillLevel{Skill::attack, 70}));
    EXPECT_TRUE(content.find(names.resolve_gear("Twisted bow"))->two_handed);
    EXPECT_EQ(names.resolve("item", "Ultor ring"), 28307);
    EXPECT_EQ(names.resolve("item", "abyssal_whip"), 4151);

    // The figures are the wiki calculator's.
    QueryEngine engine(pack);
    EXPECT_THAT(engine.answer(R"({"op": "player_vs_npc", "monster": {"id": 2098}, "player": {"levels": {"attack": 99,
        "strength": 99}, "equipment": {"weapon": "Abyssal whip"}, "style": {"type": "slash", "stance": "accurate"}}})"),
                HasSubstr(R"("attack_roll":16060,"defence_roll":2240,"max_hit":24)"));
    EXPECT_THAT(engine.answer(R"({"op": "npc_vs_player", "monster": {"id": 2098}, "player": {"levels": {},
        "style": {"type": "crush", "stance": "accurate"}}})"),
                HasSubstr("the cache lacks the melee accuracy"));

    // The name finds it, though a lower id is a "Guild door". It asks for a level.
    EXPECT_THAT(
        play("start 2933 3290\n@0 open \"Guild Door\"\n@1 expect event refused level_too_low\n", pack).failures(),
        IsEmpty());
}

TEST(Build237Packs, WithoutACacheTheWikisGearStacksJustWhereTheCachesDoes) {
    NEEDS_SHARED_DATA();
    const TempFolder folder;
    run("rc-export", {"rules", "--reference", shared("reference/wiki"), "-o", folder / "p"});
    const auto rules = Pack::open(folder / "p");
    const auto cached = modern_pack({"50,53"});
    int compared = 0;
    for (const ItemStats& item : rules->content().items) {
        const ItemStats* real = item.slot != Slot::none ? cached->content().find(item.id) : nullptr;
        if (real == nullptr) continue;
        ++compared;
        EXPECT_EQ(item.stackable, real->stackable) << item.name;
    }
    EXPECT_GT(compared, 4000);
}

TEST(Build237Packs, WornJewelleryTeleportsAndAGlorysLastChargeLeavesTheAmulet) {
    NEEDS_SHARED_DATA();
    const auto pack = modern_pack({"50,50", "48,54"}, {"reference/shortest-path"});
    EXPECT_THAT(play(R"-(start 3222 3218
                         wear "Amulet of glory(1)"
                         @0 travel 3087 3496 0
                         @10 expect position 3087 3496 0
                         @10 expect worn 1704 1)-",
                     pack)
                    .failures(),
                IsEmpty());
}

TEST(Build237Packs, EveryEncounterStarts) {
    NEEDS_SHARED_DATA();
    const auto base = modern_pack({"37,79"});
    for (const std::string& name : built_in_encounters()) {
        const auto pack = load_pack({.pack = base, .encounter = name});
        EXPECT_THAT(play(fmt::format("encounter {}\n@1 expect alive\n", name), pack).failures(), IsEmpty()) << name;
        EXPECT_EQ(pack->has_own_map(), name != "fight_caves") << name;
    }
}

TEST(Build237Packs, TheJourneysTheQuestsAndASubMenuReplay) {
    NEEDS_SHARED_DATA();
    const auto pack = modern_pack({}, {"reference"});
    for (const Path& path : files_under(in_source("fixtures/journeys"))) {
        // A hash is that of build 1.
        const std::string text = read_text_file(path);
        EXPECT_THAT(play(text.substr(0, text.rfind('@', text.find("expect hash"))), pack).failures(), IsEmpty())
            << path;
    }
    for (const char* name : {"cooks-assistant", "sheep-shearer", "dorics-quest", "imp-catcher", "rune-mysteries"}) {
        std::string text = read_text_file(in_source(fmt::format("fixtures/quests/{}.actions", name)));
        constexpr std::string_view kRenamed = "talk Sedridor";
        for (size_t at = 0; (at = text.find(kRenamed)) != std::string::npos;)
            text.replace(at, kRenamed.size(), "talk \"Archmage Sedridor\"");
        EXPECT_THAT(play(text, pack).failures(), IsEmpty()) << name;
    }
    EXPECT_THAT(play("start 3222 3218\ngive \"Amulet of glory(4)\"\n@0 interact \"Amulet of glory(4)\" \"Al Kharid\"\n"
                     "@9 expect position 3293 3163 0\n",
                     pack)
                    .failures(),
                IsEmpty());
}

TEST(Build237Packs, NoTransportEndsInTheOpenAir) {
    NEEDS_SHARED_DATA();
    const auto pack = modern_pack({"36,40:46,52"}, {"reference"});
    const auto ends_at = [&](Tile tile) {
        return std::ranges::count(activities_of(pack->content()).transports, tile, &Transport::to) > 0;
    };
    // A published gangplank leads to a ship that is not there. The one of Port Khazard leads to a deck with a rail.
    EXPECT_FALSE(ends_at({2591, 2851, 1}));
    EXPECT_TRUE(ends_at({2674, 3141, 1}));
}

TEST(Build237Packs, AConditionChangesOrHidesAnOption) {
    NEEDS_SHARED_DATA();
    const auto base = modern_pack({"48,54"});
    const TempFolder folder;
    const Path rules = folder.write("ring.json", R"json({"format": "rc-reference", "version": 1, "interactions": [
        {"loc": "Fairy ring", "option": "Last-destination", "effects": "give('Coins')"},
        {"loc": "Fairy ring", "option": "Configure", "effects": "set_varbit(20251, 64)"}]})json");
    const std::string_view actions = R"text(start 3128 3496
        @0 interact "Fairy ring" Last-destination
        @1 expect event refused no_such_choice
        @1 interact "Fairy ring" Configure
        @4 interact "Fairy ring" "Last-destination (AIS)"
        @5 expect event refused no_such_choice
        @5 interact "Fairy ring" "Last-destination (AIP)"
        @8 expect inventory Coins 1)text";
    EXPECT_THAT(play(actions, load_pack({.pack = base, .content = {rules}})).failures(), IsEmpty());
}

TEST(Build237Packs, UsedArtIsWhatTheSquaresShow) {
    NEEDS_SHARED_DATA();
    const TempFolder folder;
    PackOptions options{.art = Art::used};
    options.regions.add("50,53");
    const PackSummary summary = compile_pack(modern_cache(237), options, Jobs(), folder / "used.rcpack");
    EXPECT_LT(summary.bytes, 15'000'000);
    const auto pack = Pack::open(folder / "used.rcpack");
    const Library library(*pack);
    const Square square = pack->square({50 << 8 | 53});
    for (const Placement& placement : square.placements.value()) {
        for (const ModelId model : library.find(placement.loc)->models)
            EXPECT_TRUE(pack->record(Kind::model, model.value)) << model.value;
    }
    EXPECT_FALSE(pack->record(Kind::model, library.find(NpcId(14176))->models.front().value)) << "Yama is elsewhere";
}

}  // namespace
}  // namespace rc::test
