// What encounters with several arenas and players need, and the audit of recordings.

#include "cmds/loading/loading.hpp"
#include "sim/agents/policy/play.hpp"
#include "sim/recordings/audit.hpp"
#include "sim/systems/encounter/encounter.hpp"
#include "tests/support/agents.hpp"
#include "tests/support/data.hpp"
#include "tests/support/fights.hpp"

namespace rc::test {
namespace {

std::string tile_words(JsonView tile) {
    return fmt::format("{} {}", tile[0].as<i32>(), tile[1].as<i32>());
}

/// The turns of a recorded stretch of the Colosseum that differ here.
size_t wrong_turns(JsonView stretch, std::string_view minotaur, const std::shared_ptr<const Pack>& pack) {
    constexpr i32 kGateRow = 3120;
    const JsonView path = stretch.at("player");
    const JsonView npcs = stretch.at("npcs");
    const i32 wave_tick = stretch.at("wave_tick").as<i32>();
    std::string text =
        fmt::format("encounter colosseum\ncapacity npcs {}\nstart {}\nlevel hitpoints 255\nlevel defence 255\n",
                    npcs.size(), tile_words(path[0]));
    std::string ticks = "@0 pray \"Protect from Missiles\"\n";
    int newcomers = 0;
    for (size_t i = 0; i < npcs.size(); ++i) {
        const JsonView tiles = npcs[i].at("tiles");
        const std::string& name = npcs[i].at("name").string();
        if (wave_tick == 0 || (wave_tick == 66 && tiles[0][1].as<i32>() == kGateRow)) newcomers |= 1 << i;
        text += fmt::format("spawn \"{}\" {} wander 0 as n{}\n", name == "Minotaur" ? minotaur : name,
                            tile_words(tiles[0]), i);
        for (size_t tick = 1; tick < path.size(); ++tick)
            ticks += fmt::format("@{} expect position n{} {}\n", tick, i, tile_words(tiles[tick]));
    }
    for (size_t tick = 1; tick < path.size(); ++tick)
        ticks += fmt::format("@{} teleport {}\n", tick, tile_words(path[tick]));
    return play(fmt::format("{}variable newcomers {}\n{}", text, newcomers, ticks), pack).failures().size();
}

TEST(Recordings, TheColosseumsStepsAreOurs) {
    NEEDS_SHARED_DATA();
    const auto pack = load_pack({.encounter = "colosseum"});
    // docs/recordings.md has these figures.
    for (const auto& [file, all, equal] : {std::tuple("cases", 260, 256), {"special", 173, 155}}) {
        const std::vector<JsonDocument> cases = json_lines(shared(fmt::format("live/colosseum-steps/{}.jsonl", file)));
        EXPECT_EQ(std::ssize(cases), all);
        // The modifiers were not recorded.
        const auto is_ours = [&](const JsonDocument& one) {
            return wrong_turns(one.root(), "Minotaur", pack) == 0 ||
                   wrong_turns(one.root(), "Minotaur (Red Flag)", pack) == 0;
        };
        EXPECT_EQ(std::ranges::count_if(cases, is_ours), equal) << file;
    }
}

class Rooms : public testing::Test {
protected:
    /// A hall on level 0 and a loft on level 1, with a dummy in each wave.
    std::string write(std::string_view script, std::string_view loft = R"("origin": [300, 300, 1])") const {
        write_file(folder_ / "rooms.rcs",
                   bytes_of(fmt::format("waves on spawn {{ spawn(kind, first_player.moved(1, 0)) }}\n{}", script)));
        write_file(folder_ / "rooms.json", bytes_of(fmt::format(R"({{
            "format": "rc-encounter", "version": 2, "name": "rooms", "script": "rooms.rcs",
            "arena": {{"origin": [100, 100, 0], "size": [20, 9], "start": [1, 1]}},
            "more_arenas": [{{"name": "loft", {}, "size": [5, 5], "start": [2, 2]}}],
            "waves": [["Dummy"], {{"npcs": ["Dummy"], "arena": "loft"}}],
            "loadouts": [{{"name": "main", "like": "ranged"}}], "subsystems": ["loot"],
            "hazards": [{{"name": "fire", "warning": 1}}],
            "npcs": [{{"name": "Dummy", "hitpoints": 1000, "regenerates": true, "moves": false}}]}})",
                                                                loft)));
        return (folder_ / "rooms.json").string();
    }

    std::vector<std::string> failures(std::string_view script, std::string_view lines) const {
        const std::string file = write(script);
        return play(fmt::format("encounter \"{}\"\n{}", file, lines), load_pack({.encounter = file})).failures();
    }

private:
    TempFolder folder_;
};

TEST_F(Rooms, AWaveGathersAllPlayersInItsArenaWhereHazardsAndColumnsWork) {
    EXPECT_THAT(failures(R"(
        var column_seen
        on tick(1) { teammate(1).hurt(99); find("Dummy").despawn }
        wave 2 on start { column_seen = first_player.column; place(fire, first_player); after 3 { teammate(1).revive } }
        hazard fire on strike when here.floor == 1 { target.hurt(7) })",
                         R"(start 101 101
        start 102 102 as second
        @2 expect position 302 302 1
        @2 expect position second 302 302 1
        @2 expect variable column_seen 2
        @3 expect hitpoints 92
        @4 second: expect dead
        @5 second: expect hitpoints 99)"),
                IsEmpty());
}

TEST_F(Rooms, ArenasThatOverlapAreRefused) {
    const std::string file = write("", R"("origin": [110, 98, 1])");
    EXPECT_THAT(error_of([&] { load_pack({.encounter = file}); }),
                HasSubstr("more_arenas[0]: it overlaps the arena at 100,100,0"));
}

TEST_F(Rooms, AScaledNpcKeepsItsMaximum) {
    EXPECT_THAT(failures(R"(npc Dummy on spawn { set_max_hitpoints(750); hurt(10); wait 250; heal(500) })",
                         "@0 expect hitpoints npc 0 750\n@5 expect hitpoints npc 0 740\n"
                         "@240 expect hitpoints npc 0 742\n@260 expect hitpoints npc 0 750"),
                IsEmpty());
}

TEST_F(Rooms, PinnedGearStaysOnAndDestroyedGearIsGone) {
    EXPECT_THAT(failures("on start { first_player.pin_gear(2); after 4 { first_player.destroy_worn(feet) } }", R"(unpack
        @0 unequip "Twisted bow"
        @1 expect wearing "Twisted bow"
        @2 unequip "Twisted bow"
        @3 expect inventory "Twisted bow" 1
        @6 expect not wearing "Pegasian boots"
        @6 expect free_slots 27)"),
                IsEmpty());
}

TEST_F(Rooms, ATeammateCanTakeWhatIsDroppedAtOnce) {
    EXPECT_THAT(failures("", R"(start 101 101
        start 101 101 as second
        unpack
        @0 drop Anglerfish
        @1 second: take Anglerfish
        @3 second: expect inventory Anglerfish 1)"),
                IsEmpty());
}

TEST(Teams, APolicyPlaysAsManyAsAreAskedForAndItsRunReplays) {
    const auto pack = load_pack({.encounter = "theatre_of_blood", .wants_policy = true});
    std::string text;
    const PlayOptions options{.wave = 2, .one_wave = true, .players = 2, .set_up = {"variable entry_mode 1"}};
    EXPECT_EQ(rc::play(pack, options, {.on_line = [&](const std::string& line) { text += line + "\n"; }}).wins, 1);
    EXPECT_THAT(text, HasSubstr("as player1\nkit \"main\"\nvariable entry_mode 1"));
    const Replay replay = play(text, load_pack({.encounter = "theatre_of_blood"}));
    EXPECT_THAT(replay.failures(), IsEmpty());
    EXPECT_EQ(replay.world().players().size(), 2u);
}

/// A shaman comes toward a player who shoots it once.
std::string log_with(std::string_view second_step, int hit_tick) {
    std::string text;
    const auto line = [&](int tick, std::string_view rest) {
        text += fmt::format("{} 01-02-2025 10:00:00\t{} \r\n", tick, rest);
    };
    line(10, "Logged in player is Some One");
    line(10, "Some One\tEQUIPMENT\t[-1, -1, -1, 20997]");
    line(10, "Some One\tPOSITION\t(1822, 3108, 0)");
    line(20, "<col=ff3045>Wave: 1</col>");
    line(20, "12811-7\tPOSITION\t(1834, 3108, 0)");
    line(21, "12811-7\tPOSITION\t(1833, 3108, 0)");
    line(22, fmt::format("12811-7\tPOSITION\t({}, 0)", second_step));
    line(23, "Some One attack animation 426\t12811-7");
    line(27, "Unknown\tBLOCK_ME\tSome One\t0");
    line(hit_tick, "Some One\tDAMAGE_ME\t12811-7\t30");
    return text;
}

TEST(Audit, CountsWhatAgreesAndNamesWhatDiffers) {
    const TempFolder folder;
    write_file(folder / "same.txt", bytes_of(log_with("1832, 3108", 27)));
    const Audit same = audit(read_combat_log(folder / "same.txt"), load_pack({.encounter = "colosseum"}));
    EXPECT_THAT(same.differences, IsEmpty());
    EXPECT_EQ(same.steps.at("Serpent shaman").equal, 2);
    EXPECT_EQ(same.attacks.equal, 1);
    EXPECT_EQ(same.delays.at("Twisted bow").equal, 1);

    write_file(folder / "other.txt", bytes_of(log_with("1832, 3109", 28)));
    const std::string report = run("rc-simulate", {"audit", (folder / "other.txt").string()}).out;
    EXPECT_THAT(
        report,
        HasSubstr(
            "line 7, tick 22, wave 1: Serpent shaman went from 1833,3108,0 to 1832,3109,0, and here to 1832,3108,0"));
    EXPECT_THAT(report, HasSubstr("a hit of Twisted bow lands after 4 ticks here, and the next came after 5"));
}

TEST(Audit, SaysWhyALogWillNotDo) {
    const TempFolder folder;
    const auto error_for = [&](std::string_view text) {
        write_file(folder / "log.txt", bytes_of(text));
        return run("rc-simulate", {"audit", (folder / "log.txt").string()}).err;
    };
    EXPECT_THAT(error_for("Dear diary\n"), HasSubstr("log.txt: line 1: expected a tick, a time and a tab"));
    EXPECT_THAT(error_for("1 x\t1-2\tPOSITION\t(1, two, 3)\n"), HasSubstr("line 1: expected a list of numbers"));
    EXPECT_THAT(error_for("1 x\tLog Version 1.1.1\n"), HasSubstr("it has no tiles"));
    EXPECT_THAT(error_for("1 x\t1-2\tPOSITION\t(1, 2, 3)\n"), HasSubstr("no built-in encounter"));
}

}  // namespace
}  // namespace rc::test
