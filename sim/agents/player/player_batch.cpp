#include "sim/agents/player/player_batch.hpp"

#include <atomic>

#include "libs/jobs/jobs.hpp"
#include "sim/agents/env/choices.hpp"
#include "sim/world/snapshot.hpp"

namespace rc {

PlayerBatch::PlayerBatch(std::shared_ptr<const PlayerTask> task)
    : task_(std::move(task)),
      episodes_(static_cast<size_t>(task_->options.shared.worlds), PlayerEpisode(*task_)),
      starts_(size(), task_->starts),
      past_(task_->options.shared.record ? size() : 0),
      pool_(std::min(static_cast<size_t>(Jobs(task_->options.shared.threads).threads()), size())),
      scratch_(pool_.size()) {}

const PlayerEpisode& PlayerBatch::episode(size_t world) const {
    if (world >= size()) fail("there is no world {}: they count from 0 to {}", world, size() - 1);
    if (!has_begun_) fail("all worlds have to be reset first");
    return episodes_[world];
}

template <class Work>
void PlayerBatch::for_each_world(Work&& work) {
    pool_.share_out(size(), [&](size_t thread, size_t first, size_t end) {
        for (size_t world = first; world < end; ++world) work(world, scratch_[thread]);
    });
}

void PlayerBatch::show(size_t world, StepScratch& scratch, const RcEnvBuffers& buffers) {
    episodes_[world].observe(*task_, scratch, rows_of(world, buffers.observations, task_->observer.features().size()),
                             rows_of(world, buffers.masks, task_->controls.choice_count));
}

void PlayerBatch::keep_past(size_t world) {
    const PlayerEpisode& episode = episodes_[world];
    if (!past_.empty() && episode.world().ticks() > 0)
        past_[world] = {episode.recording(), episode.world().ticks(), hash_of(episode.world())};
}

void PlayerBatch::begin(size_t world, u64 seed, StepScratch& scratch, const RcEnvBuffers& buffers) {
    keep_past(world);
    episodes_[world].begin(*task_, *starts_[world], seed, scratch);
    show(world, scratch, buffers);
}

void PlayerBatch::reset(const u8* which, const u64* seeds, const RcEnvBuffers& buffers) {
    if (which != nullptr && std::count(which, which + size(), 0) > 0) episode(0);
    for_each_world([&](size_t world, StepScratch& scratch) {
        if (which != nullptr && which[world] == 0) return;
        const u64 own =
            has_begun_ ? Random{episodes_[world].seed()}.next() : static_cast<u64>(task_->options.shared.seed) + world;
        begin(world, seeds != nullptr ? seeds[world] : own, scratch, buffers);
    });
    has_begun_ = true;
}

void PlayerBatch::set_start(const u8* which, std::string_view json) {
    const auto starts = within("options", [&] {
        const StartOptions wanted = task_->options.start.with(json);
        return wanted == task_->options.start ? task_->starts
                                              : std::make_shared<const Starts>(task_->options, wanted, task_->pack);
    });
    for (size_t world = 0; world < size(); ++world) {
        if (which == nullptr || which[world] != 0) starts_[world] = starts;
    }
}

void PlayerBatch::step(const i64* actions, const RcEnvBuffers& buffers) {
    episode(0);
    const std::vector<i64>& sizes = task_->controls.sizes;
    const size_t agents = task_->agents.size();
    check_choices(actions, size() * agents, agents, sizes, task_->controls.names);
    for_each_world([&](size_t world, StepScratch& scratch) {
        step_world(world, rows_of(world, actions, sizes.size()), scratch, buffers);
    });
}

void PlayerBatch::step_world(size_t world, const i64* choices, StepScratch& scratch, const RcEnvBuffers& buffers) {
    const PlayerTask& task = *task_;
    PlayerEpisode& episode = episodes_[world];
    const size_t agents = task.agents.size();
    const auto fill = [&]<class T>(T* buffer, T value, size_t width = 1) {
        if (buffer != nullptr) std::fill_n(rows_of(world, buffer, width), agents * width, value);
    };
    if (episode.is_over()) {
        show(world, scratch, buffers);
        fill(buffers.rewards, 0.0F);
        fill(buffers.terms, 0.0F, task.term_count());
    } else {
        episode.advance(task, choices, scratch);
        show(world, scratch, buffers);
        episode.pay(task, scratch, rows_of(world, buffers.rewards), rows_of(world, buffers.terms, task.term_count()));
    }
    fill(buffers.terminated, static_cast<u8>(episode.is_over() && !episode.is_truncated()));
    fill(buffers.truncated, static_cast<u8>(episode.is_truncated()));
    if (!episode.is_over()) return;
    const size_t features = task.observer.features().size();
    if (buffers.final_observations != nullptr)
        std::copy_n(rows_of(world, buffers.observations, features), agents * features,
                    rows_of(world, buffers.final_observations, features));
    for (size_t i = 0; i < agents && buffers.episodes != nullptr; ++i)
        rows_of(world, buffers.episodes)[i] = episode.summary(task.agents[i]);
    if (task.options.shared.auto_reset) begin(world, Random{episode.seed()}.next(), scratch, buffers);
}

i64 PlayerBatch::advise(i64* choices) {
    episode(0);
    if (!task_->options.expert && !std::ranges::all_of(episodes_, &PlayerEpisode::is_followed))
        fail("there is nobody to ask; open the environment with \"expert\": true");
    const size_t heads = task_->controls.sizes.size();
    std::atomic<i64> lost = 0;
    for_each_world([&](size_t world, StepScratch& scratch) {
        const PlayerEpisode& episode = episodes_[world];
        i64* row = rows_of(world, choices, heads);
        for (const PlayerId id : task_->agents) {
            const Seat& seat = episode.seats()[static_cast<size_t>(id.value)];
            if (const int count = choices_of(episode.world(), scratch.tick, task_->layout, task_->controls, seat,
                                             std::exchange(row, row + heads)))
                lost += count;
        }
    });
    return lost;
}

void PlayerBatch::follow(size_t world, const Path& path, const RcEnvBuffers& buffers) {
    episode(world);
    auto demonstration = std::make_shared<const Demonstration>(Demonstration::load(*task_, path));
    keep_past(world);
    episodes_[world].begin(*task_, std::move(demonstration), scratch_.front());
    show(world, scratch_.front(), buffers);
}

void PlayerBatch::restore(size_t world, ByteSpan bytes, const RcEnvBuffers& buffers) {
    episode(world);
    within("the snapshot", [&] { episodes_[world].restore(*task_, bytes); });
    show(world, scratch_.front(), buffers);
}

void PlayerBatch::copy(size_t from, size_t to, const RcEnvBuffers& buffers) {
    episode(to);
    episodes_[to] = episode(from);
    show(to, scratch_.front(), buffers);
}

std::string PlayerBatch::episode_file(size_t world, bool previous) const {
    const PlayerEpisode& present = episode(world);
    if (past_.empty()) fail("episodes are not recorded; open the environment with \"record\": true");
    if (previous && !past_[world]) fail("world {} is in its first episode", world);
    const Past past =
        previous ? *past_[world] : Past{present.recording(), present.world().ticks(), hash_of(present.world())};
    return within(fmt::format("world {}", world), [&] { return past.recording.lines(*task_, past.ticks, past.hash); });
}

}  // namespace rc
