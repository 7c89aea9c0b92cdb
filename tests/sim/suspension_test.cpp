// Scripts that wait, talk and are stopped.

#include "cmds/loading/loading.hpp"
#include "sim/replay/event_text.hpp"
#include "sim/world/script_state.hpp"
#include "sim/world/snapshot.hpp"
#include "tests/sim/allocations.hpp"
#include "tests/support/agents.hpp"
#include "tests/support/fights.hpp"

namespace rc::test {
namespace {

/// An arena from 100,100 with a wall at x = 104 that leaves a gap in the north. The player starts at 101,101.
Path write_arena(const TempFolder& folder, std::string_view script) {
    folder.write("trial.rcs", script);
    return folder.write("trial.json", R"({"format": "rc-encounter", "version": 2, "name": "trial",
        "script": "trial.rcs", "win": "false", "loadouts": [{"name": "main", "retaliate": false}],
        "arena": {"origin": [100, 100, 0], "start": [1, 1],
                  "map": [".........", "....#....", "....#....", "....#....", "....#...."]},
        "npcs": [{"name": "Dummy", "hitpoints": 10, "aggression": "none"},
                 {"name": "Walker", "hitpoints": 10, "attacks": [{"style": "crush", "max_hit": 0}]},
                 {"name": "Runner", "like": "Walker", "runs": true},
                 {"name": "Seeker", "like": "Walker", "routes": true}]})");
}

std::shared_ptr<const Pack> arena_with(std::string_view script) {
    const TempFolder folder;
    return load_pack({.encounter = write_arena(folder, script).string()});
}

/// The world is saved and loaded before each tick.
std::vector<std::string> failures_of(const std::shared_ptr<const Pack>& pack, const std::string& lines) {
    Replay replay(ActionFile::parse("trial", lines), pack);
    for (TickScratch scratch; !replay.is_done(); replay.step(scratch))
        replay.resume(load_snapshot(pack, save_snapshot(replay.world())));
    return replay.expectations_checked() == 0 ? std::vector<std::string>{"nothing is expected"} : replay.failures();
}

std::vector<std::string> failures_in_arena(std::string_view script, const std::string& lines) {
    return failures_of(arena_with(script), "encounter trial\n" + lines);
}

constexpr std::string_view kCounting = R"(
    var total
    proc add_slowly(n) {
        let digits = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
        wait 2
        total += n + digits[n]
    }
    on start {
        for i in 9..11 { add_slowly(i) }
        wait until total == 0 or now >= 10
        total = -total
    })";

TEST(Suspension, AWaitInsideACallInsideALoopKeepsAllTheirLocals) {
    EXPECT_THAT(failures_in_arena(kCounting,
                                  "@2 expect variable total 0\n@3 expect variable total 19\n"
                                  "@5 expect variable total 40\n@10 expect variable total 63\n"
                                  "@11 expect variable total -63"),
                IsEmpty());
}

TEST(Suspension, WaitingAndGoingOnAllocateNothing) {
    const Replay replay(ActionFile::parse("trial", "encounter trial"), arena_with(kCounting));
    World world = replay.world();
    TickScratch scratch;
    tick(world, scratch);
    const size_t before = allocations_so_far();
    for (int i = 0; i < 12; ++i) tick(world, scratch);
    EXPECT_EQ(allocations_so_far(), before);
    EXPECT_TRUE(world.all<ScriptFrame>().empty());
}

TEST(Suspension, AForkStartsNowAndAnAfterLaterEachWithACopyOfTheLocals) {
    EXPECT_THAT(failures_in_arena(R"(
        var order
        proc note(digit) { order = order * 10 + digit }
        npc Dummy on spawn {
            let n = 1
            after 2 as bell { note(9) }
            after 3 as bell { note(n + 3) }
            after 1 as gong { note(8) }
            fork { note(n); wait 1; note(n + 2) }
            n = 2
            note(n)
            cancel(gong)
        }
        on start { spawn(dummy, spot(2, 2)) })",
                                  "@1 expect variable order 12\n@9 expect variable order 1234"),
                IsEmpty());
}

TEST(Suspension, AScriptOfAnNpcEndsWithItUnlessItIsDetached) {
    for (const char* end : {"despawn", "hurt(10)"}) {
        const std::string script = fmt::format(R"(
            var ran
            npc Dummy on spawn {{
                after 9 {{ ran |= 1 }}
                after 9 detached {{ ran |= 2 }}
                fork {{ detach; wait 9; ran |= 4 }}
                after 1 {{ {} }}
                wait 3
                ran |= 8
            }}
            npc Walker on spawn {{ stun(99); wait 9; ran |= 16 }}
            on start {{ spawn(dummy, spot(2, 2)); wait 7; spawn(walker, spot(8, 0)) }})",
                                               end);
        EXPECT_THAT(failures_in_arena(script, "@20 expect variable ran 22"), IsEmpty()) << end;
    }
}

TEST(Suspension, WhatAProcedureWithoutSelfStartsOutlivesItsCaller) {
    EXPECT_THAT(failures_in_arena(R"(
        var ran
        proc later() {
            fork { wait 5; ran |= 1 }
            after 5 { ran |= 2 }
        }
        npc Dummy on spawn { later(); wait 1; despawn }
        on start { spawn(dummy, spot(2, 2)); spawn(walker, spot(8, 0)).stun(99) })",
                                  "@9 expect variable ran 3"),
                IsEmpty());
}

TEST(Suspension, ADialogueKeepsItsLocalsAndEndsWhenThePlayerWalksAway) {
    const auto pack = demo_with_script(R"(
        player var paid
        on talk("Cow") {
            let price = 3
            loop {
                say "Milk?"
                choice {
                    "Dearer." => price *= 2
                    "Cheaper." when price > 3 => price -= 1
                    "Yes." => break
                }
            }
            narrate "It nods."
            paid = price
        })");
    const std::string start = "spawns off\nstart 121 127 0\nspawn Cow 122 127 0 wander 0\n@0 talk Cow\n";
    EXPECT_THAT(failures_of(pack, start + "@2 expect choices 2\n@2 choose \"Dearer.\"\n@3 expect choices 3\n"
                                          "@3 choose \"Cheaper.\"\n@4 choose \"Yes.\"\n@5 expect variable paid 0\n"
                                          "@5 continue\n@6 expect variable paid 5\n@6 expect not talking"),
                IsEmpty());
    EXPECT_THAT(failures_of(pack, start + "@2 choose \"Yes.\"\n@3 walk 118 127\n@4 expect not talking\n"
                                          "@9 expect variable paid 0"),
                IsEmpty());
}

TEST(Suspension, AScriptThatIsStoppedGivesABacktrace) {
    const auto pack = arena_with(R"(var n
proc spin() { while n >= 0 { n = 1 } }
proc later() {
    wait 1
    spin()
}
on start { later() })");
    std::string text;
    play("encounter trial\n@5 expect alive", pack, [&](const World& world) {
        for (const Event& event : world.events()) text += event.is_script_fault() ? backtrace_of(world, event) : "";
    });
    EXPECT_THAT(text, testing::ContainsRegex("trial.rcs:2[^\n]*\n  called from [^\n]*trial.rcs:5[^\n]*\n"
                                             "  called from [^\n]*trial.rcs:7"));
}

TEST(Suspension, ATraceShowsTheLineThatQueuedAHit) {
    const TempFolder folder;
    write_arena(folder, "on start {\n    wait 1\n    first_player.hurt(4, delay = 2)\n}");
    const Path actions = folder.write("trial.actions", "encounter trial.json\n@6 expect hitpoints 95");
    ASSERT_EQ(run("rc-simulate", {"run", actions, "--trace", folder / "trace.jsonl", "--trace-lines"}).status, 0);
    EXPECT_THAT(read_text_file(folder / "trace.jsonl"), testing::ContainsRegex(R"("type":"hit"[^}]*trial.rcs:3)"));
}

TEST(Triggers, OneAboutAnyoneHasToSayWhomItsEffectsAreFor) {
    EXPECT_ERROR(arena_with("on healed { hurt(1) }"), "trial.rcs:1:13: self may be a player or an NPC here");
    EXPECT_ERROR(arena_with("on healed { self.hurt(1) }\non healed(player) { hurt(1) }"), "no error");
}

TEST(NpcMovement, OneThatRunsTakesTwoStepsAndOneThatRoutesGoesAroundAWall) {
    const auto from = [](std::string_view kind, std::string_view tile, const std::string& lines) {
        return failures_in_arena(fmt::format("on start {{ spawn({}, spot({})).attack(first_player) }}", kind, tile),
                                 lines);
    };
    EXPECT_THAT(from("walker", "8, 1", "@1 expect position npc 0 107 101\n@30 expect position npc 0 105 101"),
                IsEmpty());
    EXPECT_THAT(from("runner", "8, 1", "@1 expect position npc 0 106 101\n@30 expect position npc 0 105 101"),
                IsEmpty());
    EXPECT_THAT(from("seeker", "8, 1", "@5 expect position npc 0 103 104\n@30 expect position npc 0 101 102"),
                IsEmpty());
    EXPECT_THAT(failures_in_arena("npc Dummy on spawn { while step_around(spot(3, 0), 2) { wait 1 } }\n"
                                  "on start { spawn(dummy, spot(5, 0)) }",
                                  "@9 expect position npc 0 103 100"),
                IsEmpty());
}

TEST(Cues, AnAgentSeesTheirAmountAndSource) {
    const TempFolder folder;
    const Path arena = write_arena(folder, "on start { spawn(dummy, spot(7, 3)).cue(roar, 12) }");
    const Agents agents(fmt::format(R"("encounter": {}, "observation": {{"cues": ["roar"], "cue_details": true}})",
                                    json_text(arena.string())));
    EXPECT_EQ(agents.feature("cue.roar.amount"), 12);
    EXPECT_EQ(agents.feature("cue.roar.dx"), 6);
    EXPECT_EQ(agents.feature("cue.roar.dy"), 2);
}

}  // namespace
}  // namespace rc::test
