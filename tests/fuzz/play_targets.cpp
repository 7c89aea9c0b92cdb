#include "cmds/env/tasks.hpp"
#include "cmds/loading/loading.hpp"
#include "libs/codec/checksum.hpp"
#include "libs/text/encoding.hpp"
#include "sim/query/query.hpp"
#include "sim/recordings/audit.hpp"
#include "sim/replay/encounter_name.hpp"
#include "sim/replay/event_text.hpp"
#include "sim/tick/tick.hpp"
#include "sim/world/encounter_state.hpp"
#include "sim/world/holdings.hpp"
#include "sim/world/pursuits.hpp"
#include "sim/world/script_state.hpp"
#include "sim/world/snapshot.hpp"
#include "sim/world/story_state.hpp"
#include "tests/fuzz/field_changes.hpp"
#include "tests/fuzz/playing.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/agents.hpp"
#include "tests/support/fights.hpp"

// What the simulator reads: action files, snapshots, queries, traces and an environment's options.
namespace rc::test {
namespace {

constexpr std::array<std::string_view, 5> kFights = {"", "fight_caves", "zulrah", "vorkath", "inferno"};

/// Compiled once. Without a name it is the demo town.
std::shared_ptr<const Pack> pack_with(const std::string& encounter) {
    static std::map<std::string, std::shared_ptr<const Pack>> packs;
    if (is_encounter_path(encounter)) fail("it would read another file");
    if (!packs.contains(encounter)) packs[encounter] = load_pack({.encounter = encounter});
    return packs[encounter];
}

void describe(const World& world, const Tags& tags) {
    const JsonDocument line(trace_line(world, tags));
    for (const Event& event : world.events()) event_text(world, tags, event);
}

/// It may ask for gigabytes.
void expect_small(const Capacities& room) {
    if (std::max({room.players, room.npcs, room.events, room.hits, room.timers, room.ground_items, room.bank_entries,
                  room.loc_changes}) > 2000)
        fail("it is too large to try");
}

void read_actions(ByteSpan input) {
    ActionFile file = ActionFile::parse("fuzzed.actions", decode_text(input));
    expect_small(file.capacities);
    const auto pack = pack_with(file.encounter ? file.encounter->name : "");
    Replay replay(std::move(file), pack, [](const std::string& /*note*/) {});
    play_on(replay, 150);
}

std::vector<Bytes> action_seeds() {
    std::vector<Bytes> seeds = source_files("fixtures", ".actions");
    std::erase_if(seeds, [](const Bytes& seed) { return seed.size() > 2000; });
    return seeds;
}

Bytes with_checksum(ByteSpan unsealed) {
    ByteWriter out;
    out.write_bytes(unsealed);
    out.write_unsigned(8, static_cast<i64>(hash64(unsealed)));
    return out.take();
}

ByteSpan without_checksum(ByteSpan sealed) {
    return sealed.first(sealed.size() - 8);
}

void read_snapshot(ByteSpan input) {
    const auto pack = pack_with(std::string(kFights[take_choice(input, kFights.size())]));
    World world = load_snapshot(pack, with_checksum(input));
    expect_small(world.capacities());
    for (int i = 0; i < 12; ++i) {
        tick(world, shared_scratch());
        describe(world, {});
    }
}

template <class Part>
void change_part(World& world, Random& random) {
    if (Part::kPart.extent == Extent::list && (world.all<Part>().empty() || random.chance(1, 8))) world.append(Part());
    auto entries = world.all<Part>();
    change_field(entries, random);
}

template <class... Parts>
void change_world(World& world, Random& random) {
    int left = random.below(sizeof...(Parts) * 3 / 2);
    ((left-- == 0 ? change_part<Parts>(world, random) : void()), ...);
    auto players = world.players();
    auto npcs = world.npcs();
    if (left >= 0) left % 3 != 0 ? change_field(players, random) : change_field(npcs, random);
}

Bytes change_snapshot(ByteSpan input, Random& random) {
    const size_t fight = take_choice(input, kFights.size());
    World world = load_snapshot(pack_with(std::string(kFights[fight])), with_checksum(input));
    for (int left = random.between(1, 3); left > 0; --left) {
        change_world<PlayerFighter, NpcFighter, PendingHit, Prayers, Progress, Equipment, Inventory, BankEntry,
                     Appetite, GroundItem, ScriptFrame, WorldVariable, PlayerVariable, NpcVariable, EncounterState,
                     Hazard, LocChange, MapOverlay, ExtraPatch, Pursuit, Itinerary, PlayerVarp, Conversation,
                     StockChange, QuestProgress, SlayerProgress>(world, random);
    }
    return with_choices({fight}, without_checksum(save_snapshot(world)));
}

std::vector<Bytes> snapshot_seeds() {
    std::vector<Bytes> seeds;
    const auto add = [&](size_t fight, const ActionFile& file, int ticks) {
        Replay replay(file, pack_with(std::string(kFights[fight])));
        for (int i = 1; i <= ticks; ++i) {
            replay.step(shared_scratch());
            if (i % 11 == 0) seeds.push_back(with_choices({fight}, without_checksum(save_snapshot(replay.world()))));
        }
    };
    add(0, ActionFile::load(in_source("fixtures/demo/day.actions")), 300);
    add(0, ActionFile::load(in_source("fixtures/demo/skirmish.actions")), 60);
    for (size_t fight = 1; fight < kFights.size(); ++fight)
        add(fight, encounter_actions(std::string(kFights[fight])), 40);
    return seeds;
}

void step_at_random(Agents& agents, u64 steps) {
    for (u64 step = 0; step < steps; ++step) {
        agents.choose_at_random(0, step);
        agents.step();
        const std::vector<Feature>& features = agents.batch.task().observer.features();
        for (size_t i = 0; i < features.size(); ++i)
            require(agents.observations[i] >= features[i].low && agents.observations[i] <= features[i].high,
                    "each feature is within its bounds");
    }
}

void step_at_random(Players& players, u64 steps) {
    const std::vector<Feature>& features = players.batch.task().observer.features();
    for (u64 step = 0; step < steps; ++step) {
        players.choose_at_random(step);
        players.step();
        for (size_t i = 0; i < features.size(); ++i)
            require(players.observations[i] >= features[i].low && players.observations[i] <= features[i].high,
                    "each feature is within its bounds");
    }
}

Players& cave_players() {
    static Players players(R"("encounter": "fight_caves", "wave": [1, 63], "record": true, "latency": [0, 2],
        "players": [{}, {"scripted": true}], "gains": {"life": "hitpoints"})");
    return players;
}

Agents& cave_agents() {
    static Agents agents(R"("encounter": "fight_caves", "wave": 30, "record": true, "observation": {"grid": 2})");
    return agents;
}

/// The world's snapshot inside it has a checksum too.
Bytes with_both_checksums(ByteSpan input) {
    Bytes bytes = copy_of(input);
    const size_t inner = text_of(input).find(kSnapshotMagic);
    if (inner != std::string_view::npos && inner >= 2) {
        ByteReader length(input.subspan(inner - 2));
        if (const u64 size = length.read_varint(); size >= 8 && size <= input.size() - inner)
            std::ranges::copy(with_checksum(input.subspan(inner, size - 8)), &bytes[inner]);
    }
    return with_checksum(bytes);
}

void read_player_snapshot(ByteSpan input) {
    Players& players = cave_players();
    players.batch.restore(0, with_both_checksums(input), players.buffers);
    expect_small(players.world().capacities());
    step_at_random(players, 4);
}

std::vector<Bytes> player_snapshot_seeds() {
    std::vector<Bytes> seeds;
    Players& players = cave_players();
    for (int i = 0; i < 3; ++i) {
        step_at_random(players, 15);
        seeds.push_back(copy_of(without_checksum(players.batch.episode(0).snapshot(players.batch.task()))));
    }
    return seeds;
}

void read_player_options(ByteSpan input) {
    PlayerOptions options = PlayerOptions::parse(text_of(input));
    options.shared.worlds = options.shared.threads = 1;
    options.features = options.counts = options.gains = {};
    options.formula_weights.clear();
    if (options.needs_policy()) fail("it would compile a policy");
    const ActionFile file = options.shared.action_file();
    expect_small(file.capacities);
    const auto pack = pack_with(file.encounter ? file.encounter->name : "");
    Players players(std::make_shared<const PlayerTask>(std::move(options), pack, TaskFormulas()));
    step_at_random(players, 4);
}

std::vector<Bytes> player_option_seeds() {
    return texts({R"({"interface": "player", "set_up": ["start 121 127 0", "spawn Cow 122 129 0"], "misclicks": 0.5,
        "loadout": {"inventory": ["Bronze axe"]}, "observation": {"npcs": 2, "locs": 3, "privileged": true}})",
                  R"({"interface": "player", "encounter": "fight_caves", "wave": [3, 9], "latency": [1, 2],
        "loadout": ["bow", {"like": "melee", "levels": {"prayer": 43}, "worn": ["Abyssal whip"], "style": 2}],
        "supplies": {"Shark": [0, 0]}, "levels_now": {"hitpoints": [1, 50]}, "heads": ["move", "target"],
        "players": [{"at": [30, 31]}, {"team": 1, "loadout": "modest"}]})"});
}

void read_env_snapshot(ByteSpan input) {
    Agents& agents = cave_agents();
    agents.batch.restore(0, with_both_checksums(input), agents.buffers);
    expect_small(agents.world().capacities());
    step_at_random(agents, 8);
}

std::vector<Bytes> env_snapshot_seeds() {
    std::vector<Bytes> seeds;
    Agents& agents = cave_agents();
    for (int i = 0; i < 6; ++i) {
        step_at_random(agents, 15);
        seeds.push_back(copy_of(without_checksum(agents.batch.episode(0).snapshot(agents.batch.task()))));
    }
    return seeds;
}

void read_env_options(ByteSpan input) {
    EnvOptions options = EnvOptions::parse(text_of(input));
    options.worlds = options.threads = 1;
    if (is_encounter_path(options.encounter)) fail("it would read another file");
    const ActionFile file = options.action_file();
    expect_small(file.capacities);
    const auto pack = pack_with(file.encounter ? file.encounter->name : "");
    Agents agents(std::make_shared<const Task>(std::move(options), pack));
    agents.batch.task().describe();
    step_at_random(agents, 10);
}

std::vector<Bytes> env_option_seeds() {
    std::vector<Bytes> seeds = texts({R"({"set_up": ["start 121 127 0", "spawn Cow 122 129 0 as cow"], "record": true,
        "max_ticks": 5, "heads": ["move"], "own_heads": [{"name": "own", "choices": ["attack cow; walk 120 127"]}],
        "observation": {"npcs": 2, "range": 9, "grid": 1}})",
                                      R"({"encounter": "fight_caves", "wave": 63, "one_wave": true, "seed": 3})"});
    seeds.push_back(read_file(in_source("fixtures/environments/benchmark.json")));
    return seeds;
}

void read_query(ByteSpan input) {
    static QueryEngine engine(demo_pack());
    const JsonDocument answer(engine.answer(text_of(input)));
    if (const auto error = answer.root().find("error")) fail("{}", error->string());
}

std::vector<Bytes> query_seeds() {
    return texts({R"({"op":"route","level":0,"from":[121,127],"to":[111,137],"size":1})",
                  R"({"op":"line_of_sight","from":[121,127],"to":[111,137]})", R"({"op":"tile","at":[111,137]})",
                  R"({"op":"journey","from":[121,127],"to":[111,137],"set_up":["give Coins 30"]})",
                  R"({"op":"npc_vs_player","monster":{"name":"Cow"},"player":{"levels":{"defence":5}}})",
                  R"({"op":"player_vs_npc","monster":{"name":"Cow"},"player":{"levels":{"attack":75},"equipment":{},
    "style":{"type":"crush","stance":"accurate"}}})"});
}

void read_trace(ByteSpan input) {
    static const Path kSound =
        scratch_file("sound.jsonl", bytes_of(R"({"tick":1,"players":[{"x":1,"y":2,"level":0}]})"));
    const Path path = scratch_file("fuzzed.jsonl", input);
    first_difference(path, kSound);
    first_difference(path, path);
    read_player_paths(path);
}

void read_log(ByteSpan input) {
    audit(read_combat_log(scratch_file("fuzzed.txt", input)), pack_with("fight_caves"));
}

std::vector<Bytes> log_seeds() {
    return texts(
        {"1 x\tLogged in player is A\n1 x\tA\tEQUIPMENT\t[1, 2, 3, 20997]\n1 x\tA\tPOSITION\t(2400, 5088, 0)\n"
         "2 x\t<col=1>Wave: 31</col>\n2 x\t3125-1\tPOSITION\t(2405, 5088, 0)\n3 x\t3125-1 changes target to A\n"
         "3 x\tA attack animation 426\t3125-1\n6 x\tA\tDAMAGE_ME\t3125-1\t9\n6 x\t3125-1 dies\n9 "
         "x\t3125-1\tDESPAWNED\n"});
}

std::vector<Bytes> trace_seeds() {
    Replay replay(ActionFile::load(in_source("fixtures/demo/skirmish.actions")), demo_pack());
    replay.step(shared_scratch());
    return texts({trace_line(replay.world(), replay.tags())});
}

}  // namespace

void play_on(Replay& replay, int ticks) {
    for (int i = 0; i < ticks && !replay.is_done(); ++i) replay.step(shared_scratch());
    describe(replay.world(), replay.tags());
    save_snapshot(replay.world());
}

std::vector<FuzzTarget> play_targets() {
    return {
        {"actions", read_actions, action_seeds},
        {"snapshot", read_snapshot, snapshot_seeds, false, change_snapshot},
        {"env_snapshot", read_env_snapshot, env_snapshot_seeds},
        {"env_options", read_env_options, env_option_seeds, true},
        {"player_snapshot", read_player_snapshot, player_snapshot_seeds},
        {"player_options", read_player_options, player_option_seeds, true},
        {"query", read_query, query_seeds, true},
        {"trace", read_trace, trace_seeds, true},
        {"combat_log", read_log, log_seeds, true},
    };
}

}  // namespace rc::test
