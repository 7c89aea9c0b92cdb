// An episode as a snapshot, and to and from an action file.

#include "sim/agents/player/player_episode.hpp"
#include "sim/replay/replay.hpp"
#include "sim/replay/schedule.hpp"
#include "sim/replay/set_up.hpp"
#include "sim/world/sealed.hpp"
#include "sim/world/snapshot.hpp"

namespace rc {
namespace {

constexpr std::string_view kPlayerEpisodeMagic = "RCPLAY\r\n";
constexpr u32 kPlayerEpisodeVersion = 1;

struct SavedSeat {
    EpisodeMemory memory;
    std::vector<NpcHandle> npcs;
    std::vector<DelayedAction> delayed;
    std::vector<i32> gains;
    /// The bits of a double.
    u64 reward = 0;
    i32 kills = 0;
    bool is_out = false;
    i8 outcome = 0;
    /// Empty if no policy played it or advised on it.
    std::string policy;
    std::vector<Action> wishes;

    RC_FIELDS(SavedSeat, memory, npcs, delayed, gains, reward, kills, is_out, outcome, policy, wishes);
};

struct SavedPlayerEpisode {
    std::string encounter;
    std::string world;
    u64 seed = 0;
    Random random;
    Standing standing = Standing::running;
    std::vector<SavedSeat> seats;
    PlayerRecording recording;
    /// The names of the cues that the memories are of, and of the `gains`.
    std::vector<std::string> cues;
    std::vector<std::string> gains;

    RC_FIELDS(SavedPlayerEpisode, encounter, world, seed, random, standing, seats, recording, cues, gains);
};

std::string name_of_encounter(const World& world) {
    return encounter_of(world) != nullptr ? encounter_of(world)->name : "";
}

std::vector<std::string> names_of_cues(const PlayerTask& task) {
    std::vector<std::string> names;
    for (const TagId cue : task.observer.cues())
        names.push_back(task.start().content().tags[static_cast<size_t>(cue.value)]);
    return names;
}

std::vector<std::string> names_of_gains(const PlayerTask& task) {
    std::vector<std::string> names;
    for (const auto& entry : task.options.gains.entries) names.push_back(entry.first);
    return names;
}

/// Of a list that goes by the `old` names, the entries for the `wanted` ones.
template <class T>
void rearrange(std::vector<T>& list, const std::vector<std::string>& old, const std::vector<std::string>& wanted,
               T unknown) {
    const std::vector<T> known = std::exchange(list, {});
    for (const std::string& name : wanted) {
        const auto place = static_cast<size_t>(std::ranges::find(old, name) - old.begin());
        list.push_back(place < std::min(old.size(), known.size()) ? known[place] : unknown);
    }
}

void expect_alike(const PlayerTask& task, const World& world) {
    if (world.rules() != task.start().rules() || world.players().size() != task.seats.size())
        fail("its rules or players differ from this environment's");
}

Seat seat_from(const PlayerTask& task, const World& world, const SavedPlayerEpisode& episode, size_t number) {
    const SavedSeat& saved = episode.seats[number];
    Seat seat = task.seats[number];
    seat.memory = saved.memory;
    const std::vector<std::string> cues = names_of_cues(task);
    rearrange(seat.memory.cues, episode.cues, cues, Fighter::kLongAgo);
    rearrange(seat.memory.cue_amounts, episode.cues, cues, 0);
    rearrange(seat.memory.cue_sources, episode.cues, cues, Actor());
    seat.memory.fit(world, cues.size());
    if (seat.memory.progress < 0 || seat.memory.progress > world.now())
        fail("it remembers a tick that is out of range");
    if (const Encounter* encounter = encounter_of(world);
        encounter != nullptr && seat.memory.net.slain.size() != encounter->roles.size())
        seat.memory.net.begin(world);
    for (const NpcHandle npc : saved.npcs)
        seat.around.npcs.push_back(
            world.find(npc) != nullptr && std::ranges::count(seat.around.npcs, npc) == 0 ? npc : NpcHandle());
    seat.delayed = saved.delayed;
    if (episode.gains != names_of_gains(task) || saved.gains.size() != episode.gains.size())
        fail("its \"gains\" differ from this environment's");
    seat.gains = saved.gains;
    seat.reward = std::bit_cast<double>(saved.reward);
    seat.kills = std::clamp<i32>(saved.kills, 0, World::kMostTicks);
    seat.is_out = saved.is_out || !world.player(seat.id).is_alive();
    seat.outcome = std::clamp<i8>(saved.outcome, -1, 1);
    if (!seat.policy) return seat;
    if (saved.policy.empty()) fail("no policy played or advised its player {}", number);
    seat.policy->restore(world, bytes_of(saved.policy));
    if (saved.wishes.size() > Player::kActionsPerTick) fail("its policy wants more than a tick's actions");
    seat.wishes = saved.wishes;
    return seat;
}

}  // namespace

Bytes PlayerEpisode::snapshot(const PlayerTask& task) const {
    if (demonstration_) fail("an episode that follows an action file has no snapshot");
    SavedPlayerEpisode saved{name_of_encounter(world_),
                             std::string(text_of(save_snapshot(world_))),
                             seed_,
                             random_,
                             standing_,
                             {},
                             recording_,
                             names_of_cues(task),
                             names_of_gains(task)};
    for (const Seat& seat : seats_) {
        saved.seats.push_back({seat.memory, seat.around.npcs, seat.delayed, seat.gains, std::bit_cast<u64>(seat.reward),
                               seat.kills, seat.is_out, seat.outcome,
                               seat.policy ? std::string(text_of(seat.policy->save())) : "", seat.wishes});
    }
    return seal(kPlayerEpisodeMagic, kPlayerEpisodeVersion, saved);
}

void PlayerEpisode::restore(const PlayerTask& task, ByteSpan bytes) {
    if (!text_of(bytes).starts_with(kPlayerEpisodeMagic))
        fail("is not the snapshot of an environment with the player interface");
    auto saved = unseal<SavedPlayerEpisode>(bytes, kPlayerEpisodeMagic, kPlayerEpisodeVersion);
    if (saved.encounter != name_of_encounter(world_))
        fail(R"(is of the encounter "{}", not of "{}")", saved.encounter, name_of_encounter(world_));
    World world = load_snapshot(task.pack, bytes_of(saved.world));
    if (world.shared_pack() != task.pack) fail("it needs other content than this environment has");
    expect_alike(task, world);
    if (saved.seats.size() != task.seats.size()) fail("its players differ from this environment's");
    std::vector<Seat> seats;
    seats.reserve(saved.seats.size());
    for (size_t number = 0; number < saved.seats.size(); ++number)
        seats.push_back(seat_from(task, world, saved, number));

    world_ = std::move(world);
    seed_ = saved.seed;
    random_ = saved.random;
    standing_ = saved.standing;
    seats_ = std::move(seats);
    recording_ = std::move(saved.recording);
    demonstration_.reset();
}

std::string PlayerRecording::lines(const PlayerTask& task, i64 ticks, u64 hash) const {
    const auto give_up = [] {
        fail(
            "the episode cannot be played again, since it follows a file or comes from a snapshot that was not "
            "recorded, or the rules were corrected since it was saved");
    };
    if (set_up.empty()) give_up();
    std::string text = task.options.shared.flags_comment() + set_up;
    Replay replay(ActionFile::parse("the episode", set_up), task.pack);
    const World& world = replay.world();
    ContentNames names(world.content());
    TickScratch scratch;
    for (auto next = actions.begin(); world.ticks() < ticks; replay.step(scratch)) {
        for (; next != actions.end() && next->tick == world.now(); ++next) {
            if (static_cast<size_t>(next->player.value) >= world.players().size()) give_up();
            text += action_line(world, names, replay.tags(), next->player, next->action) + '\n';
            replay.submit(next->player, next->action);
        }
    }
    if (hash_of(world) != hash) give_up();
    if (const Ending ending = encounter_state(world).ending; ending != Ending::none)
        text += fmt::format("@{} expect {}\n", ticks, name_of(ending));
    return text + fmt::format("@{} expect hash {}\n", ticks, hash_text(world));
}

Demonstration Demonstration::load(const PlayerTask& task, const Path& path) {
    ActionFile file = ActionFile::load(path);
    const auto stem_of = [](const std::string& name) { return name_key(Path(name).filename().string()); };
    if (const std::string name = file.encounter ? file.encounter->name : "";
        stem_of(name) != stem_of(task.options.shared.encounter) &&
        stem_of(name) != name_key(name_of_encounter(task.start())))
        fail(R"({}: is of the encounter "{}", not of "{}")", file.name, name, name_of_encounter(task.start()));
    Tags tags;
    World start = set_up(file, task.pack, tags, {});
    within(file.name, [&] { expect_alike(task, start); });
    if (!file.relative_lines.empty()) {
        const auto scratch = std::make_unique<TickScratch>();
        World opened = start;
        begin_run(opened, start, file, file.seed, *scratch);
        schedule(file, std::move(opened), *scratch);
    }
    const i64 ticks = std::max(file.actions.empty() ? 0 : file.actions.back().tick + 1,
                               file.expectations.empty() ? 0 : file.expectations.back().tick);
    return {std::move(file), std::move(start), ticks};
}

}  // namespace rc
