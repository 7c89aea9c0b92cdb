// An episode as a snapshot, and as an action file.

#include "formats/pack/pack.hpp"
#include "formats/rules/content_names.hpp"
#include "sim/agents/env/episode.hpp"
#include "sim/systems/encounter/encounter.hpp"
#include "sim/world/sealed.hpp"
#include "sim/world/snapshot.hpp"

namespace rc {
namespace {

constexpr std::string_view kEpisodeMagic = "RCENV\r\n\x1A";
constexpr u32 kEpisodeVersion = 2;

struct SavedEpisode {
    std::string encounter;
    std::string world;
    Standing standing = Standing::running;
    i32 kills = 0;
    /// The bits of a double.
    u64 reward = 0;
    EpisodeMemory memory;
    Recording recording;
    /// The heads that the recording is of.
    std::vector<HeadNames> heads;
    /// The names of the cues that `memory` is of. Version 1 has none, and goes by their order.
    std::vector<std::string> cues;

    RC_FIELDS(SavedEpisode, encounter, world, standing, kills, reward, memory, recording, heads, cues);
};

std::string encounter_name(const Task& task) {
    const Encounter* encounter = encounter_of(task.start);
    return encounter != nullptr ? encounter->name : "";
}

SavedEpisode decode_episode(ByteSpan bytes) {
    if (!text_of(bytes).starts_with(kEpisodeMagic)) fail("is not the snapshot of an environment");
    return unseal<SavedEpisode>(bytes, kEpisodeMagic, kEpisodeVersion);
}

std::vector<Action> submitted_actions(const World& world) {
    std::vector<Action> actions(world.player(kAgent).actions.begin(), world.player(kAgent).actions.end());
    for (const WaitingAction& waiting : world.all<WaitingAction>()) {
        if (waiting.player == kAgent) actions.push_back(waiting.action);
    }
    return actions;
}

/// Of one of the memory's lists about cues, the entries for those that the task watches.
template <class T>
std::vector<T> for_watched_cues(const Task& task, const SavedEpisode& saved, const std::vector<T>& known, T unseen) {
    const std::vector<std::string>& wanted = task.options.observation.cues;
    std::vector<T> entries(wanted.size(), unseen);
    for (size_t i = 0; i < wanted.size(); ++i) {
        const size_t place =
            saved.cues.empty() ? i : static_cast<size_t>(std::ranges::find(saved.cues, wanted[i]) - saved.cues.begin());
        if (place < known.size()) entries[i] = known[place];
    }
    return entries;
}

/// Null if the world is on the task's own pack.
std::shared_ptr<const Task> task_of(const World& world, const Task& task) {
    if (world.shared_pack() == task.pack) return nullptr;
    auto own = std::make_shared<const Task>(task.options, world.shared_pack());
    if (own->observer.features() != task.observer.features() || own->heads.names() != task.heads.names())
        fail(
            "it needs the built-in content as it was when it was saved, with which this environment has other features "
            "or choices");
    return own;
}

bool fits_heads(const std::string& choices, std::span<const i64> sizes) {
    for (size_t i = 0; i < choices.size(); ++i) {
        if (static_cast<u8>(choices[i]) >= sizes[i % sizes.size()]) return false;
    }
    return choices.size() % sizes.size() == 0;
}

}  // namespace

Bytes Episode::snapshot(const Task& task) const {
    return seal(kEpisodeMagic, kEpisodeVersion,
                SavedEpisode{encounter_name(task), std::string(text_of(save_snapshot(world_))), standing_, kills_,
                             std::bit_cast<u64>(reward_), memory_, recording_,
                             recording_.choices.empty() ? std::vector<HeadNames>() : task.heads.names(),
                             task.options.observation.cues});
}

void Episode::restore(const Task& task, ByteSpan bytes) {
    SavedEpisode saved = decode_episode(bytes);
    if (saved.encounter != encounter_name(task))
        fail("is of the encounter \"{}\", not of \"{}\"", saved.encounter, encounter_name(task));
    World world = load_snapshot(task.pack, bytes_of(saved.world));
    auto own_task = task_of(world, task);
    const World& start = own_task ? own_task->start : task.start;
    if (world.rules() != start.rules() || world.players().size() != start.players().size())
        fail("its rules or players differ from this environment's");
    if (saved.memory.progress < Fighter::kLongAgo || saved.memory.progress > world.now())
        fail("it remembers a tick that is out of range");
    saved.memory.cues = for_watched_cues(task, saved, saved.memory.cues, Fighter::kLongAgo);
    saved.memory.cue_amounts = for_watched_cues(task, saved, saved.memory.cue_amounts, 0);
    saved.memory.cue_sources = for_watched_cues(task, saved, saved.memory.cue_sources, Actor());
    saved.memory.fit(world, task.options.observation.cues.size());
    // Version 1 has none, and an edit may have changed the encounter's NPCs.
    if (const Encounter* encounter = encounter_of(world);
        encounter != nullptr && saved.memory.net.slain.size() != encounter->roles.size())
        saved.memory.net.begin(world);
    if (saved.heads != task.heads.names() || !fits_heads(saved.recording.choices, task.heads.sizes()))
        saved.recording.choices.clear();

    world_ = std::move(world);
    own_task_ = std::move(own_task);
    standing_ = saved.standing;
    kills_ = std::clamp<i32>(saved.kills, 0, World::kMostTicks);
    reward_ = std::bit_cast<double>(saved.reward);
    memory_ = std::move(saved.memory);
    recording_ = std::move(saved.recording);
    situation_.provisions = task_for(task).supplies.provisions_of(world_);
}

std::string episode_lines(const Task& task, const Recording& recording) {
    std::string text =
        fmt::format("{}{}seed {}\n", task.options.flags_comment(), task.options.set_up_lines(), recording.seed);

    TickScratch scratch;
    ContentNames names(task.start.content());
    std::vector<float> observation(task.observer.features().size());
    std::vector<i64> choices(task.heads.sizes().size());
    Episode episode(task);
    const World& world = episode.world();
    episode.begin(task, recording.seed, scratch);
    episode.observe(task, observation.data());
    for (size_t next = 0; next < recording.choices.size();) {
        for (i64& choice : choices) choice = static_cast<u8>(recording.choices[next++]);
        Terms terms;
        const size_t earlier = submitted_actions(world).size();
        episode.choose(task, choices.data(), terms);
        const std::vector<Action> actions = submitted_actions(world);
        for (const Action& action : std::span(actions).subspan(earlier))
            text += action_line(world, names, task.tags, kAgent, action) + '\n';
        episode.advance(task, scratch, terms, observation.data());
    }
    if (const Ending ending = encounter_state(world).ending; ending != Ending::none)
        text += fmt::format("@{} expect {}\n", world.ticks(), name_of(ending));
    return text + fmt::format("@{} expect hash {}\n", world.ticks(), hash_text(world));
}

}  // namespace rc
