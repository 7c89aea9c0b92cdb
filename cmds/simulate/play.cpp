#include "cmds/common/options.hpp"
#include "cmds/loading/loading.hpp"
#include "cmds/simulate/commands.hpp"
#include "libs/cli/console.hpp"
#include "libs/text/encoding.hpp"
#include "libs/text/strings.hpp"
#include "sim/agents/policy/checks.hpp"
#include "sim/replay/event_text.hpp"
#include "sim/systems/levels/levels.hpp"

namespace rc::simulate {
namespace {

struct PlayArguments {
    PackRequest request;
    std::optional<Path> pack;
    PlayOptions play;
    std::optional<i32> ticks;
    int runs = 1;
    std::optional<Path> save;
    i64 soak = 0;
    bool check = false;
    bool tests = false;
    bool first_win = false;
    bool log = false;
    bool draw = false;
};

void log_tick(const World& world, bool draw) {
    using E = EventType;
    const Player& player = world.player(PlayerId(0));
    const Tile origin = encounter_of(world)->arena_at(player.at.point()).origin;
    say("tick {}: the player is at {},{} of the arena, with {} hitpoints and {} prayer", world.ticks() - 1,
        player.at.x - origin.x, player.at.y - origin.y, player.level(Skill::hitpoints), player.level(Skill::prayer));
    constexpr std::array kDull = {E::arrived,   E::experience, E::item_created, E::item_destroyed,
                                  E::animation, E::spotanim,   E::projectile,   E::sound};
    for (const Event& event : world.events()) {
        if (std::ranges::count(kDull, event.type) == 0) say("  {}", event_text(world, {}, event));
    }
    if (draw) write_output(printable(draw_arena(world)));
}

void print_tally(const Tally& tally) {
    say("Won {} of {}, lost {}, in {} ticks on average", tally.wins, tally.runs, tally.sum("loss"),
        tally.ticks / tally.runs);
    std::vector<std::pair<std::string, i64>> rows(tally.measures.begin(), tally.measures.end());
    std::stable_sort(rows.begin(), rows.end(),
                     [](const auto& one, const auto& other) { return one.second > other.second; });
    rows.insert(rows.end(), tally.outcomes.begin(), tally.outcomes.end());
    if (!rows.empty()) say("{:>10}  measure", "per run");
    for (const auto& [name, amount] : rows) say("{:10.1f}  {}", static_cast<double>(amount) / tally.runs, name);
}

int report(const std::vector<Verdict>& verdicts) {
    for (const Verdict& verdict : verdicts)
        say("{}  {}: {}", verdict.holds ? "ok    " : "FAILED", verdict.name, verdict.detail);
    return std::ranges::all_of(verdicts, &Verdict::holds) ? kSuccess : kFailure;
}

void play_runs(const std::shared_ptr<const Pack>& pack, PlayArguments& options) {
    const Policy& policy = *pack->content().encounters->policy;
    PlayOptions& first = options.play;
    if (options.first_win) first = first_win(pack);
    first.ticks = options.ticks.value_or(policy.wins.ticks);
    if (first.loadout.empty()) first.loadout = policy.loadout;
    if (const Path file = options.request.encounter; options.save && std::filesystem::is_regular_file(file))
        first.encounter =
            (Path(".") / std::filesystem::proximate(file, std::filesystem::absolute(*options.save).parent_path()))
                .string();
    const bool logs = options.log || options.draw;
    std::string actions;
    PlayListener listener;
    if (options.save || logs) {
        listener.on_line = [&](const std::string& line) {
            actions += line + "\n";
            if (logs) print_line(line);
        };
    }
    if (logs) listener.after_tick = [&](const World& world) { log_tick(world, options.draw); };
    Tally tally = play(pack, first, listener);
    if (options.save) write_file(*options.save, bytes_of(actions));
    ++first.seed;
    tally.add(play_many(pack, first, options.runs - 1));
    print_tally(tally);
}

int run_play(PlayArguments& options) {
    options.request.wants_policy = options.soak == 0 || options.check || options.tests;
    const PlayOptions& given = options.play;
    if (options.first_win && (given.seed != 0 || given.wave != 1 || given.one_wave || !given.loadout.empty() ||
                              !given.without.empty() || options.ticks || given.players != 0 || !given.set_up.empty()))
        throw UsageError(
            "--first-win does not go with --seed, --wave, --one-wave, --loadout, --players, --set-up, --without or "
            "--ticks");
    options.request.pack = pack_if_given(options.pack);
    const auto pack = load_pack(options.request, note);
    if (options.soak > 0) {
        const int runs = soak(pack, options.soak, options.play.seed);
        say("The invariants held for {} in {}", count_of(static_cast<size_t>(options.soak), "tick"),
            count_of(static_cast<size_t>(runs), "run"));
    }
    if (options.check) return report(check_policy(pack));
    if (options.tests) return report(check_mechanics(pack));
    if (options.soak == 0) play_runs(pack, options);
    return kSuccess;
}

}  // namespace

void declare_play(Command program) {
    constexpr i64 kMostRuns = 1'000'000;
    Command command = program.subcommand("play", "Let a policy play an encounter");
    auto& options = command.keep<PlayArguments>();
    command.option("encounter", options.request.encounter, "A built-in encounter's name, or a file")
        .label("ENCOUNTER")
        .required();
    command.option("--policy", options.request.policy, "The policy file (default: a built-in encounter's own)")
        .label("FILE");
    command.option("--pack", options.pack, "A pack with the arena's real squares").label("PACK");
    command.option("--content", options.request.content, "A reference file or folder to compile on top").label("PATH");
    command.number("--runs", options.runs, 1, kMostRuns, "How many seeds to play (default: 1)");
    command.number("--seed", options.play.seed, 0, INT64_MAX, "The first seed (default: 0)");
    command.number("--ticks", options.ticks, 1, World::kMostTicks,
                   "Give a run up after so many (default: the policy's)");
    command.number("--wave", options.play.wave, 1, UINT16_MAX, "The wave to start at");
    command.flag("--one-wave", options.play.one_wave, "Play only that wave");
    command.option("--loadout", options.play.loadout, "Instead of the policy's").label("NAME");
    constexpr int kMostPlayers = 16;
    command.number("--players", options.play.players, 1, kMostPlayers, "How many play (default: the policy's team)");
    command.option("--set-up", options.play.set_up, "A further set-up line of an action file").label("LINE");
    command.option("--without", options.play.without, "Leave out this response").label("RESPONSE");
    command.flag("--log", options.log, "Print the actions and events of the first run");
    command.flag("--draw", options.draw, "The same, with the arena after each tick");
    declare_output(command, "--save", options.save, "FILE.actions", "Save the first run as an action file");
    command.flag("--check", options.check,
                 "Check the wins, the comparison with attacking alone, and the policy's tests");
    command.flag("--tests", options.tests, "Check only the policy's tests");
    command.flag("--first-win", options.first_win,
                 "Start with the first of the policy's seeds that it wins; at the last wave if it plays wave by wave");
    command.number("--soak", options.soak, 1, INT64_MAX, "Check invariants over so many ticks of random actions");
    command.examples({"rc-simulate play golem.json --policy golem-policy.json --runs 20",
                      "rc-simulate play golem.json --policy golem-policy.json --save golem.actions",
                      "rc-simulate play golem.json --soak 100000"});
    command.on_run([&] { return run_play(options); });
}

}  // namespace rc::simulate
