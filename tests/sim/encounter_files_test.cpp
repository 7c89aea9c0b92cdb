// What is asked of every folder in sim/content/bosses/.

#include <set>

#include "cmds/loading/loading.hpp"
#include "formats/compile/content/reading.hpp"
#include "formats/compile/encounter/encounter_compiler.hpp"
#include "libs/text/strings.hpp"
#include "sim/agents/policy/checks.hpp"
#include "tests/support/agents.hpp"
#include "tests/support/data.hpp"

namespace rc::test {
namespace {

std::shared_ptr<const Pack> with_policy(const std::string& name) {
    return load_pack({.encounter = name, .wants_policy = true});
}

std::vector<Path> drills_of(const std::string& name) {
    const Path folder = in_source("sim/content/bosses/" + name + "/drills");
    return is_there(folder) ? files_under(folder) : std::vector<Path>();
}

std::vector<std::string> full_encounters() {
    std::vector<std::string> names = built_in_encounters();
    std::erase_if(names, [](const std::string& name) {
        return JsonDocument(built_in_encounter(name).text).root().get("depth", Depth::defining) != Depth::full;
    });
    return names;
}

std::string name_of_case(const testing::TestParamInfo<std::string>& one) {
    return one.param;
}

class BuiltInEncounter : public testing::TestWithParam<std::string> {};

TEST_P(BuiltInEncounter, IsWonByItsPolicyAndEachMechanicMatters) {
#ifdef RC_SANITIZED
    GTEST_SKIP() << "it counts wins over many runs, and the other tests play the same code";
#endif
    const auto pack = with_policy(GetParam());
    const Encounter& encounter = pack->content().encounters->encounter;
    const Policy& policy = *pack->content().encounters->policy;
    EXPECT_EQ(encounter.name, GetParam());
    EXPECT_THAT(encounter.sources, Not(IsEmpty()));
    EXPECT_THAT(encounter.mechanics, Not(IsEmpty()));
    EXPECT_THAT(policy.tests, Not(IsEmpty()));
    if (encounter.depth == Depth::full) {
        EXPECT_GE(policy.wins.seeds, 20);
        EXPECT_GE(2 * policy.wins.at_least, policy.wins.seeds);
    }
    for (const Verdict& verdict : check_policy(pack))
        EXPECT_TRUE(verdict.holds) << verdict.name << ": " << verdict.detail;
}

TEST_P(BuiltInEncounter, KeepsItsInvariantsAndReplaysWithoutThePolicy) {
    const auto pack = with_policy(GetParam());
    // A million ticks in `make test-long`.
    const auto ticks = static_cast<i64>(random_cases() >= 3000 ? random_cases() * 1000 / 3 : random_cases() * 50);
    EXPECT_EQ(error_of([&] { soak(pack, ticks, 0); }), "no error");

    std::string text;
    const PlayListener listener{.on_line = [&](const std::string& line) { text += line + "\n"; }};
    play(pack, {.seed = 7, .loadout = pack->content().encounters->policy->loadout, .ticks = 400}, listener);
    const ActionFile file = ActionFile::parse("saved", text);
    Replay replay(file, load_pack({}, file));
    for (TickScratch scratch; !replay.is_done();) replay.step(scratch);
    EXPECT_THAT(replay.failures(), IsEmpty());
    EXPECT_GT(replay.expectations_checked(), 0);
}

TEST_P(BuiltInEncounter, HasAnExampleReplayThatEndsInAWin) {
    if (!is_among_encounters(GetParam())) GTEST_SKIP() << "it needs more cases";
    const auto pack = with_policy(GetParam());
    std::string text;
    play(pack, first_win(pack), {.on_line = [&](const std::string& line) { text += line + "\n"; }});
    const ActionFile file = ActionFile::parse("saved", text);
    Replay replay(file, load_pack({}, file));
    for (TickScratch scratch; !replay.is_done();) replay.step(scratch);
    EXPECT_THAT(replay.failures(), IsEmpty());
    EXPECT_EQ(encounter_state(replay.world()).ending, Ending::won);
}

TEST_P(BuiltInEncounter, PassesItsDrills) {
    if (!is_among_encounters(GetParam())) GTEST_SKIP() << "it needs more cases";
    constexpr u64 kSeeds = 20;
    TickScratch scratch;
    for (const Path& path : drills_of(GetParam())) {
        if (rcs::is_script_path(path)) continue;
        if (path.extension() == ".json") {
            for (const Verdict& verdict : check_mechanics(load_pack({.encounter = GetParam(), .policy = path})))
                EXPECT_TRUE(verdict.holds) << verdict.name << ": " << verdict.detail;
            continue;
        }
        const ActionFile file = ActionFile::load(path);
        Replay replay(file, load_pack({}, file));
        for (u64 seed = 0; seed < kSeeds; ++seed) {
            for (replay.restart(seed, scratch); !replay.is_done();) replay.step(scratch);
            EXPECT_THAT(replay.failures(), IsEmpty()) << "with the seed " << seed;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(All, BuiltInEncounter, testing::ValuesIn(built_in_encounters()), name_of_case);

class FullEncounter : public testing::TestWithParam<std::string> {};

// A test's name starts with some words of its mechanic, and a colon. So does the first comment of an action file.
TEST_P(FullEncounter, HasATestThatPunishesAndSparesForEachMechanic) {
    std::vector<Path> files = drills_of(GetParam());
    files.push_back(in_source("sim/content/bosses/" + GetParam() + "/policy.json"));
    std::vector<std::string> names;
    for (const Path& path : files) {
        if (rcs::is_script_path(path)) continue;
        const std::string text = read_text_file(path);
        if (path.extension() == ".actions") {
            EXPECT_THAT(text, testing::ContainsRegex("expect [^\n]*# Punished")) << path;
            EXPECT_THAT(text, testing::ContainsRegex("expect [^\n]*# Spared")) << path;
            names.push_back(text.substr(2, text.find('\n') - 2));
            continue;
        }
        const JsonDocument policy(text);
        for (const JsonView test : policy.root().items_of("tests")) names.push_back(test.at("name").string());
    }
    const auto mechanics =
        JsonDocument(built_in_encounter(GetParam()).text).root().get("mechanics", std::vector<std::string>());
    std::set<std::string> untested(mechanics.begin(), mechanics.end());
    for (const std::string& name : names) {
        std::vector<std::string> meant = mechanics;
        const std::string words = lower_case(name.substr(0, name.find(':')));
        std::erase_if(meant, [&](const std::string& one) { return lower_case(one).find(words) == std::string::npos; });
        EXPECT_THAT(meant, testing::SizeIs(1)) << name;
        if (meant.size() == 1) untested.erase(meant.front());
    }
    EXPECT_THAT(untested, IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(All, FullEncounter, testing::ValuesIn(full_encounters()), name_of_case);

TEST(BuiltInEncounters, TheirListInTheManualIsCurrent) {
    EXPECT_EQ(read_text_file(in_source("docs/encounter-list.md")), run("rc-simulate", {"encounters", "--markdown"}).out)
        << "run: rc-simulate encounters --markdown > docs/encounter-list.md";
}

TEST(BuiltInEncounters, TheirActionFilesHold) {
    TickScratch scratch;
    for (const Path& path : files_under(in_source("sim/content/bosses"))) {
        if (path.extension() != ".actions") continue;
        const ActionFile file = ActionFile::load(path);
        Replay replay(file, load_pack({}, file));
        while (!replay.is_done()) replay.step(scratch);
        EXPECT_THAT(replay.failures(), IsEmpty());
        EXPECT_GT(replay.expectations_checked(), 0) << path;
    }
}

TEST(OwnBoss, TheGuidesFilesPassTheirChecks) {
    const auto pack = load_pack({.encounter = in_source("fixtures/own-boss/golem.json").string(),
                                 .policy = in_source("fixtures/own-boss/golem-policy.json")});
    for (const Verdict& verdict : check_policy(pack))
        EXPECT_TRUE(verdict.holds) << verdict.name << ": " << verdict.detail;
}

/// Its statements and signs, without any name or figure.
void add_form(const rcs::Node& node, std::string& form) {
    form += fmt::format("{}(", static_cast<int>(node.form));
    for (const rcs::Node& part : node.parts) add_form(part, form);
    form += ')';
}

void add_form(const rcs::Section& section, std::string& form) {
    for (const rcs::Handler& handler : section.handlers) add_form(handler.body, form += handler.event);
    for (const rcs::Section& inner : section.inner) add_form(inner, form);
}

TEST(BuiltInEncounters, DifferInMoreThanNamesAndFigures) {
    std::map<std::string, std::string> forms;
    for (const std::string& name : built_in_encounters()) {
        const auto program = rcs::load_program(in_source("sim/content/bosses/" + name + "/encounter.rcs"));
        const rcs::ScriptFile& file = program->files.back();
        std::string form;
        for (const rcs::Procedure& procedure : file.procedures) add_form(procedure.body, form);
        for (const rcs::Handler& handler : file.handlers) add_form(handler.body, form += handler.event);
        for (const rcs::Section& section : file.sections) add_form(section, form);
        EXPECT_EQ(forms.emplace(form, name).first->second, name);
    }
}

TEST(BuiltInEncounters, AreNotNamedInTheEngine) {
    for (const char* folder : {"libs", "formats", "sim", "view", "cmds"}) {
        for (const Path& file : files_under(in_source(folder))) {
            if (file.extension() != ".cpp" && file.extension() != ".hpp") continue;
            std::string words = " " + name_key(read_text_file(file));
            std::replace_if(
                words.begin(), words.end(), [](char one) { return one < 'a' || one > 'z'; }, ' ');
            for (const std::string& name : built_in_encounters())
                EXPECT_EQ(words.find(" " + name_key(name) + " "), std::string::npos) << file << " names " << name;
        }
    }
}

TEST(BuiltInEncounters, AreWonOnTheRealSquaresThatAnOldCacheHas) {
    NEEDS_SHARED_DATA();
    std::vector<std::string> played;
    for (const std::string& name : built_in_encounters()) {
        const auto own = with_policy(name);
        const Arena& arena = encounter_in(own->content())->arena;
        if (!arena.real) continue;
        const SquareId first = SquareId::of(arena.origin.point());
        const SquareId last = SquareId::of(arena.spot(arena.width - 1, arena.height - 1).point());
        std::shared_ptr<const Pack> squares;
        const std::string error = error_of([&] {
            squares = pack_of(real_cache(), fmt::format("{},{}:{},{}", first.x(), first.y(), last.x(), last.y()));
        });
        if (!squares) {
            EXPECT_THAT(error, testing::HasSubstr("no square")) << name;
            continue;
        }
        const auto real = load_pack({.pack = squares, .encounter = name, .wants_policy = true});
        if (real->has_own_map()) continue;
        played.push_back(name);
        // An arena that was built after the cache would be solid rock in it.
        int differing = 0;
        for (size_t i = 0; i < arena.tiles.size(); ++i) {
            const Tile at = arena.spot(static_cast<int>(i) % arena.width, static_cast<int>(i) / arena.width);
            const bool is_solid = real->collision().has_any(at.x, at.y, at.level, kSolid);
            differing += is_solid == (arena.tiles[i] == Arena::kFloor) ? 1 : 0;
        }
        EXPECT_LT(differing * 5, std::ssize(arena.tiles)) << name;
        const Policy& policy = *real->content().encounters->policy;
        EXPECT_GE(play_many(real, {.loadout = policy.loadout, .ticks = policy.wins.ticks}, 6).wins, 3) << name;
        EXPECT_EQ(error_of([&] { soak(real, 2000, 0); }), "no error");
    }
    EXPECT_THAT(played, ElementsAre("dagannoth_kings", "fight_caves", "kalphite_queen", "king_black_dragon"));
}

TEST(FightCaves, JadComesWhereTheSecondMagerOfTheWaveBeforeDid) {
    const auto pack = load_pack({.encounter = "fight_caves"});
    const auto spawns = [&](int wave, u64 seed) {
        const Replay replay(ActionFile::parse("run", fmt::format("encounter fight_caves wave {}\nseed {}", wave, seed)),
                            pack);
        std::vector<i32> tiles;
        for (const NpcState& npc : replay.world().npcs()) tiles.push_back(tile_value(npc.at));
        return tiles;
    };
    std::set<std::vector<i32>> rotations;
    for (u64 seed = 0; seed < 100; ++seed) {
        EXPECT_THAT(spawns(63, seed), ElementsAre(spawns(62, seed).at(1)));
        rotations.insert(spawns(58, seed));
    }
    EXPECT_EQ(rotations.size(), 15);
    EXPECT_EQ(rotations.begin()->size(), 6);
}

TEST(FightCaves, ItsGridHasTheFloorOfTheRealCave) {
    NEEDS_SHARED_DATA();
    const auto own = load_pack({.encounter = "fight_caves"});
    const auto real =
        load_pack({.pack = pack_of(real_cache(), "37,79"), .encounter = "fight_caves", .wants_policy = true});
    ASSERT_TRUE(own->has_own_map());
    ASSERT_FALSE(real->has_own_map());
    const Arena& arena = encounter_in(own->content())->arena;
    for (size_t i = 0; i < arena.tiles.size(); ++i) {
        const Tile at = arena.spot(static_cast<int>(i) % arena.width, static_cast<int>(i) / arena.width);
        EXPECT_TRUE(arena.tiles[i] != Arena::kFloor || !real->collision().has_any(at.x, at.y, 0, kSolid))
            << to_string(at);
    }
    EXPECT_GE(play_many(real, {.wave = 60, .ticks = 2000}, 4).wins, 2);
}

}  // namespace
}  // namespace rc::test
