// A snapshot keeps its meaning when content is edited, and says what has changed when it cannot.

#include "sim/world/snapshot.hpp"

#include "cmds/loading/loading.hpp"
#include "formats/pack/encounter_map.hpp"
#include "formats/rules/legend.hpp"
#include "libs/base/tagged.hpp"
#include "libs/codec/checksum.hpp"
#include "sim/agents/env/episode.hpp"
#include "sim/world/holdings.hpp"
#include "sim/world/script_state.hpp"
#include "tests/support/fights.hpp"
#include "tests/support/support.hpp"

namespace rc::test {
namespace {

using SharedPack = std::shared_ptr<const Pack>;

Bytes saved_at(int tick, std::string_view actions, const SharedPack& pack) {
    Replay replay(ActionFile::parse("saved.actions", actions), pack);
    TickScratch scratch;
    while (replay.world().ticks() < tick) replay.step(scratch);
    return save_snapshot(replay.world());
}

/// Gives the failed expectations. Some have to be left to check.
std::vector<std::string> resume(ByteSpan saved, std::string_view actions, const SharedPack& pack) {
    Replay replay(ActionFile::parse("resumed.actions", actions), pack);
    replay.resume(load_snapshot(pack, saved));
    EXPECT_GT(replay.expectations_left(), 0);
    for (TickScratch scratch; !replay.is_done();) replay.step(scratch);
    return replay.failures();
}

/// An encounter with these members in its file.
SharedPack arena_with(std::string_view members) {
    const TempFolder folder;
    const Path file = folder.write("fuse.json", fmt::format(R"({{"format": "rc-encounter", "version": 1, "name": "fuse",
        "arena": {{"size": [9, 9], "start": [1, 1]}}, "loadouts": [{{"name": "main"}}], {}}})",
                                                            members));
    SharedPack pack = load_pack({.encounter = file.string()});
    pack->as_released();  // It reads the file again.
    return pack;
}

TEST(Snapshots, ItemsVariablesAndRowsAreFoundByName) {
    constexpr std::string_view kBefore =
        R"("items": [{"name": "Ruby of kings"}, {"name": "Dust", "stackable": true}],
        "variables": [{"name": "gold", "scope": "player"}, {"name": "debt", "scope": "player"}, {"name": "day"}],
        "prayers": [{"name": "Hope", "drain": 1}, {"name": "Zeal", "drain": 1}],
        "quests": [{"name": "One", "stages": [{"journal": "a"}]}, {"name": "Two", "stages": [{"journal": "b"}, {"journal": "c"}]}])";
    constexpr std::string_view kAfter = R"("items": [{"name": "Ash"}, {"name": "Dust", "stackable": true}],
        "variables": [{"name": "night"}, {"name": "day"}, {"name": "debt", "scope": "player"}],
        "prayers": [{"name": "Zeal", "drain": 1}],
        "quests": [{"name": "Two", "stages": [{"journal": "b"}, {"journal": "c"}, {"journal": "d"}]}])";
    constexpr std::string_view kActions =
        "spawns off\nskill prayer 50\ngive Dust 500\nvariable debt 7\nvariable day 3\nquest Two 2\n"
        "start 123 124 as bob\nvariable debt 9\n@0 pray Zeal\n"
        "@5 expect inventory Dust 500\n@5 expect variable debt 7\n@5 bob: expect variable debt 9\n"
        "@5 expect variable day 3\n@5 expect praying Zeal\n@5 expect stage Two 2\n";
    const std::string actions = "start 122 124\n" + std::string(kActions);
    const Bytes saved = saved_at(2, actions, demo_with(kBefore));
    EXPECT_THAT(resume(saved, actions, demo_with(kAfter)), IsEmpty());
    const std::string error = error_of([&] { load_snapshot(demo_pack(), saved); });
    for (const char* gone : {R"(the item "Dust" is gone)", R"(the player variable "debt" is gone)",
                             R"(the prayer "Zeal" is gone)", R"(the quest "Two" is gone)"})
        EXPECT_THAT(error, HasSubstr(gone));
}

constexpr std::string_view kBomb = R"json({"name": "Bomb", "hitpoints": 50, "moves": false, "aggression": "none",
    "on_spawn": ["self.fuse = 40", {"after": 10, "name": "bang", "do": ["player.harm(self.fuse, blast)", "player.give('Gem')", "spawn('Spark', spot(2, 6))"]}]})json";

TEST(Snapshots, ATimerGoesOnAfterAllAroundItsScriptHasMoved) {
    std::string bomb(kBomb);
    const SharedPack before =
        arena_with(fmt::format(R"json("items": [{{"name": "Gem"}}], "variables": [{{"name": "fuse", "scope": "npc"}}],
        "npcs": [{}, {{"name": "Spark"}}], "start": "spawn('Bomb', spot(6, 6))")json",
                               bomb));
    const SharedPack after = arena_with(fmt::format(R"json("items": [{{"name": "Ash"}}, {{"name": "Gem"}}],
        "variables": [{{"name": "heat", "scope": "npc"}}, {{"name": "fuse", "scope": "npc"}}],
        "routines": [{{"name": "unused", "do": ["cue(other)", "heal(2)"]}}],
        "npcs": [{{"name": "Spark"}}, {}], "start": "spawn('Bomb', spot(6, 6))")json",
                                                    bomb));
    constexpr std::string_view kActions =
        "encounter any\n@20 expect hitpoints 59\n@20 expect inventory Gem 1\n@20 expect position npc 1 67 71\n";
    const Bytes saved = saved_at(3, kActions, before);
    EXPECT_THAT(resume(saved, kActions, after), IsEmpty());
    EXPECT_EQ(load_snapshot(after, saved).shared_pack(), after);

    bomb.replace(bomb.find("spot(2, 6)"), 10, "spot(3, 6)");
    const SharedPack changed =
        arena_with(fmt::format(R"json("items": [{{"name": "Gem"}}], "variables": [{{"name": "fuse", "scope": "npc"}}],
        "npcs": [{}, {{"name": "Spark"}}], "start": "spawn('Bomb', spot(6, 6))")json",
                               bomb));
    EXPECT_ERROR(load_snapshot(changed, saved), R"(the script "npcs/Bomb/on_spawn/timer 1" has changed)");
}

TEST(Snapshots, KindsInLocalsAndVariablesAreRenumberedAndPlainNumbersAreNot) {
    const auto arena = [](std::string_view npcs) {
        return arena_with(fmt::format(
            R"json("npcs": [{}], "variables": [{{"name": "next"}}, {{"name": "score"}}], "tables": {{"kinds": ["Rat", "Bat"]}},
            "start": ["let kind = entry(kinds, 0)", "next = entry(kinds, 1)", "score = 100000",
                      {{"after": 5, "do": ["spawn(kind, spot(2, 2))", "spawn(next, spot(5, 5))"]}}])json",
            npcs));
    };
    constexpr std::string_view kRat = R"({"name": "Rat", "hitpoints": 3, "aggression": "none"})";
    constexpr std::string_view kBat = R"({"name": "Bat", "hitpoints": 8, "aggression": "none"})";
    constexpr std::string_view kActions =
        "encounter any\n@9 expect hitpoints npc 0 3\n@9 expect hitpoints npc 1 8\n@9 expect variable score 100000\n";
    const Bytes saved = saved_at(2, kActions, arena(fmt::format("{}, {}", kRat, kBat)));
    EXPECT_THAT(resume(saved, kActions, arena(fmt::format("{}, {}", kBat, kRat))), IsEmpty());
}

TEST(Snapshots, PhasesHazardsAndSpentTriggersAreFoundByName) {
    constexpr std::string_view kFire = R"json({"name": "fire", "warning": 8, "effects": "hurt(10)"})json";
    constexpr std::string_view kIce = R"json({"name": "ice", "effects": "hurt(1)"})json";
    constexpr std::string_view kOnce = R"json({"every": 2, "once": true, "do": "hurt(20)"})json";
    constexpr std::string_view kAdded = R"json({"first": 7, "once": true, "do": "hurt(3)"})json";
    constexpr std::string_view kCalm = R"json({"name": "calm", "enter": "go(angry)"})json";
    constexpr std::string_view kAngry = R"json({"name": "angry", "triggers": [{"first": 12, "do": "hurt(5)"}]})json";
    const auto arena = [](const std::string& hazards, const std::string& triggers, const std::string& phases) {
        return arena_with(fmt::format(
            R"json("hazards": [{}], "triggers": [{}], "phases": [{}], "win": "false", "start": "place(fire, player)")json",
            hazards, triggers, phases));
    };
    const Bytes saved = saved_at(5, "encounter any",
                                 arena(std::string(kFire), std::string(kOnce), fmt::format("{}, {}", kCalm, kAngry)));
    const SharedPack after =
        arena(fmt::format("{}, {}", kIce, kFire), fmt::format("{}, {}", kAdded, kOnce),
              fmt::format(R"json({{"name": "asleep", "enter": "go(calm)"}}, {}, {})json", kCalm, kAngry));
    EXPECT_THAT(resume(saved, "encounter any\n@20 expect hitpoints 61\n", after), IsEmpty());
}

TEST(Snapshots, WornGearGetsTheEffectsThatItHasNow) {
    constexpr std::string_view kRing = R"("items": [{"name": "Odd ring", "slot": "ring"}])";
    const Bytes saved = saved_at(1, "wear \"Odd ring\"", demo_with(kRing));
    const World world =
        load_snapshot(demo_with(std::string(kRing) +
                                R"(, "gear_effects": [{"name": "Odd", "worn": ["Odd ring"], "restores_energy": 30}])"),
                      saved);
    EXPECT_EQ(world.part<Equipment>(PlayerId(0)).restores_energy, 30);
}

Bytes stored_snapshot(const std::string& name) {
    return read_file(in_source(fmt::format("fixtures/snapshots/{}-1.rcsnap", name)));
}

TEST(Snapshots, VersionOneOfEachBuiltInEncounterResumes) {
    u64 numbering = 0;
    u64 entry = 0;
    for (const Path& file : files_under(in_source("fixtures/snapshots"))) {
        const std::string name = file.stem().string().substr(0, file.stem().string().rfind('-'));
        if (name.starts_with("demo") || !is_among_cases(entry++)) continue;
        const SharedPack pack = load_pack({.encounter = name});
        World world = load_snapshot(pack, read_file(file));
        EXPECT_EQ(world.ticks(), 23) << name;
        for (const ScriptFrame& frame : world.all<ScriptFrame>())
            EXPECT_TRUE(!frame.effects ||
                        meaning_in(world.pack().legend().table(nouns::kScript), frame.effects.address))
                << name;
        EXPECT_EQ(hash_of(load_snapshot(pack, save_snapshot(world))), hash_of(world)) << name;
        Content released = pack->as_released()->content();
        if (released.graphs_from != 0) released.code.resize(static_cast<size_t>(released.graphs_from));
        numbering = hash64(to_tagged(std::array{numbering, hash64(to_tagged(released.code))}));
    }
    if (random_cases() < 100) return;
    EXPECT_EQ(numbering, 16869973834526671975U)
        << "the released content no longer compiles to the addresses that those snapshots hold";
}

TEST(Snapshots, VersionOneOfTheDemoTownResumesAlsoInTheMiddleOfADialogue) {
    const std::string actions = read_text_file(in_source("fixtures/quests/a-light-for-the-ferry.actions"));
    for (const char* name : {"demo", "demo-talking"})
        EXPECT_THAT(resume(stored_snapshot(name), actions, load_pack({})), IsEmpty()) << name;
}

/// Zulrah as if a release had rewritten it from the ground up.
SharedPack rewritten_zulrah() {
    const SharedPack today = load_pack({.encounter = "zulrah"});
    auto content = std::make_shared<Content>(today->content());
    for (Variable& variable : content->variables) variable.name += "_rewritten";
    return pack_for_encounter(*today, content, [today] { return today->as_released(); });
}

TEST(Snapshots, AFightGoesOnWithTheReleasedContentIfTodaysCannotTakeIt) {
    const SharedPack pack = rewritten_zulrah();
    EXPECT_EQ(load_snapshot(pack, stored_snapshot("zulrah")).shared_pack(), pack->as_released());
    EXPECT_THAT(resume(stored_snapshot("zulrah"),
                       "encounter zulrah\n@24 drop 2550\n@25 expect event dropped\n@60 expect hitpoints < 230\n", pack),
                IsEmpty());
}

TEST(Snapshots, AnEpisodeGoesOnWithTheReleasedContentUntilTheNextBegins) {
    EnvOptions options;
    options.encounter = "zulrah";
    const Task released(options, load_pack({.encounter = "zulrah"})->as_released());
    const Task today(options, rewritten_zulrah());
    TickScratch scratch;
    std::vector<float> observation(today.observer.features().size());
    Episode old(released);
    Episode episode(today);
    old.begin(released, 1, scratch);
    episode.restore(today, old.snapshot(released));
    for (int i = 0; i < 40; ++i) {
        Terms terms;
        old.advance(released, scratch, terms, observation.data());
        episode.advance(today, scratch, terms, observation.data());
    }
    EXPECT_EQ(hash_of(episode.world()), hash_of(old.world()));
    episode.begin(today, 1, scratch);
    EXPECT_EQ(episode.world().shared_pack(), today.pack);
}

TEST(Snapshots, VersionOneIsNotTakenToBeOfAPackThatWasExportedSince) {
    EXPECT_ERROR(load_snapshot(demo_pack(), stored_snapshot("demo")), "resume it on the pack that it was saved with");
}

TEST(Snapshots, AHashThatNoLongerHoldsSaysThatTheRulesWereCorrected) {
    EXPECT_THAT(failures_in("@1 expect hash 0123456789abcdef"),
                ElementsAre(HasSubstr("the rules were corrected since")));
}

}  // namespace
}  // namespace rc::test
