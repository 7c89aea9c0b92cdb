#include "sim/agents/env/episode.hpp"

#include "sim/agents/env/scoring.hpp"
#include "sim/replay/replay.hpp"
#include "sim/systems/encounter/encounter.hpp"

namespace rc {

void Episode::begin(const Task& task, u64 seed, TickScratch& scratch) {
    own_task_.reset();
    begin_run(world_, task.start, task.file, seed, scratch);
    standing_ = Standing::running;
    kills_ = 0;
    reward_ = 0;
    recording_.seed = seed;
    recording_.choices.clear();
    memory_.reset(world_, task.observer.cues().size());
    memory_.progress = 0;
    // The start can have cues too.
    Terms unpaid;
    score_events(task.supplies, task.observer.cues(), world_, kAgent, {}, memory_, unpaid);
    memory_.net.begin(world_);
    situation_.provisions = task.supplies.provisions_of(world_);
}

void Episode::observe(const Task& given, float* observation) {
    const Task& task = task_for(given);
    task.observer.observe(world_, memory_, situation_, observation);
    situation_.allowed = task.heads.allowed(world_, situation_);
}

void Episode::choose(const Task& given, const i64* choices, Terms& terms) {
    const Task& task = task_for(given);
    terms[Term::invalid] = static_cast<float>(task.heads.submit(world_, situation_, choices));
    if (task.options.record) record({choices, task.heads.sizes().size()});
}

void Episode::record(std::span<const i64> choices) {
    for (const i64 choice : choices) recording_.choices += static_cast<char>(choice);
}

float Episode::advance(const Task& given, TickScratch& scratch, Terms& terms, float* observation) {
    const Task& task = task_for(given);
    const Supplies::Gain room = room_of(world_.player(kAgent));
    tick(world_, scratch);
    const TickSummary summary = score_events(task.supplies, task.observer.cues(), world_, kAgent, room, memory_, terms);
    if (summary.supplies_changed) situation_.provisions = task.supplies.provisions_of(world_);
    if (summary.foes_changed) terms[Term::progress] = memory_.net.advance(world_);
    const Player& player = world_.player(kAgent);
    if (const int gained = room.hitpoints - room_of(player).hitpoints; gained != 0)
        terms[Term::health] =
            static_cast<float>(gained) / static_cast<float>(std::max(player.base_level(Skill::hitpoints), 1));
    standing_ = judge(task);
    if (standing_ == Standing::won) terms[Term::win] = 1;
    if (standing_ == Standing::lost) terms[Term::loss] = 1;
    observe(task, observation);
    score_position(world_, kAgent, memory_, situation_, summary.has_attacked, terms);
    const float reward = weighted_sum(terms, task.options.rewards);
    reward_ += reward;
    kills_ += static_cast<i32>(terms[Term::kills]);
    return reward;
}

Standing Episode::judge(const Task& task) const {
    const Ending ending = encounter_state(world_).ending;
    if (ending == Ending::won) return Standing::won;
    if (ending == Ending::lost || world_.player(kAgent).level(Skill::hitpoints) == 0) return Standing::lost;
    if (memory_.has_won_wave && task.options.one_wave) return Standing::won;
    return world_.ticks() >= task.options.max_ticks ? Standing::truncated : Standing::running;
}

RcEnvEpisode Episode::summary() const {
    const int outcome = static_cast<int>(standing_ == Standing::won) - static_cast<int>(standing_ == Standing::lost);
    // Without a pause, the next wave has begun in the tick that won this one.
    const EncounterState& state = encounter_state(world_);
    const bool is_past = outcome == 1 && state.ending == Ending::none && state.next_wave == EncounterState::kNever;
    return {recording_.seed, reward_, world_.now(), state.wave - (is_past ? 1 : 0), outcome, kills_};
}

}  // namespace rc
