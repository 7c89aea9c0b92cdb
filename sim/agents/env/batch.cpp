#include "sim/agents/env/batch.hpp"

#include "libs/jobs/jobs.hpp"
#include "sim/agents/env/choices.hpp"
#include "sim/world/snapshot.hpp"

namespace rc {
namespace {

u64 seed_after(const Episode& episode) {
    return Random{episode.recording().seed}.next();
}

void write_mask(const Task& task, const Episode& episode, size_t world, const RcEnvBuffers& buffers) {
    if (buffers.masks != nullptr)
        task.heads.write_mask(episode.allowed(), buffers.masks + world * task.heads.choice_count());
}

}  // namespace

Batch::Batch(std::shared_ptr<const Task> task)
    : task_(std::move(task)),
      features_(task_->observer.features().size()),
      episodes_(static_cast<size_t>(task_->options.worlds), Episode(*task_)),
      past_(task_->options.record ? size() : 0),
      pool_(std::min(static_cast<size_t>(Jobs(task_->options.threads).threads()), size())),
      scratch_(pool_.size()) {}

const Episode& Batch::episode(size_t world) const {
    if (world >= size()) fail("there is no world {}: they count from 0 to {}", world, size() - 1);
    expect_begun();
    return episodes_[world];
}

void Batch::expect_begun() const {
    if (!has_begun_) fail("all worlds have to be reset first");
}

template <class Work>
void Batch::for_each_world(Work&& work) {
    pool_.share_out(size(), [this, work](size_t thread, size_t first, size_t end) {
        for (size_t world = first; world < end; ++world) {
            if (world + 1 < end) episodes_[world + 1].world().prefetch();
            work(world, scratch_[thread]);
        }
    });
}

[[gnu::noinline]] void Batch::show(size_t world, const RcEnvBuffers& buffers) {
    episodes_[world].observe(*task_, buffers.observations + world * features_);
    write_mask(*task_, episodes_[world], world, buffers);
}

void Batch::begin(size_t world, u64 seed, TickScratch& scratch, const RcEnvBuffers& buffers) {
    Episode& episode = episodes_[world];
    if (!past_.empty() && episode.world().ticks() > 0) past_[world] = {episode.recording(), hash_of(episode.world())};
    episode.begin(*task_, seed, scratch);
    show(world, buffers);
}

void Batch::reset(const u8* which, const u64* seeds, const RcEnvBuffers& buffers) {
    if (which != nullptr && std::count(which, which + size(), 0) > 0) expect_begun();
    for_each_world([&](size_t world, TickScratch& scratch) {
        if (which != nullptr && which[world] == 0) return;
        const u64 own = has_begun_ ? seed_after(episodes_[world]) : static_cast<u64>(task_->options.seed) + world;
        begin(world, seeds != nullptr ? seeds[world] : own, scratch, buffers);
    });
    has_begun_ = true;
}

void Batch::step(const i64* actions, const RcEnvBuffers& buffers) {
    expect_begun();
    check_choices(actions, size(), 1, task_->heads.sizes(), task_->heads.names());
    const size_t heads = task_->heads.sizes().size();
    for_each_world([this, actions, heads, &buffers](size_t world, TickScratch& scratch) {
        step_world(world, actions + world * heads, scratch, buffers);
    });
}

[[gnu::flatten]] void Batch::step_world(size_t world, const i64* choices, TickScratch& scratch,
                                        const RcEnvBuffers& buffers) {
    const Task& task = *task_;
    Episode& episode = episodes_[world];
    float* observation = buffers.observations + world * features_;
    const bool runs = episode.standing() == Standing::running;
    Terms terms;
    float reward = 0;
    if (runs) {
        episode.choose(task, choices, terms);
        reward = episode.advance(task, scratch, terms, observation);
    } else {
        show(world, buffers);
    }
    const Standing standing = episode.standing();
    write_mask(task, episode, world, buffers);
    if (buffers.rewards != nullptr) buffers.rewards[world] = reward;
    if (buffers.terminated != nullptr)
        buffers.terminated[world] = standing == Standing::won || standing == Standing::lost;
    if (buffers.truncated != nullptr) buffers.truncated[world] = standing == Standing::truncated;
    if (buffers.terms != nullptr) std::ranges::copy(terms.values, buffers.terms + world * Terms::kCount);
    if (standing != Standing::running) end_episode(world, scratch, buffers);
}

[[gnu::noinline]] void Batch::end_episode(size_t world, TickScratch& scratch, const RcEnvBuffers& buffers) {
    if (buffers.final_observations != nullptr)
        std::copy_n(buffers.observations + world * features_, features_,
                    buffers.final_observations + world * features_);
    if (buffers.episodes != nullptr) buffers.episodes[world] = episodes_[world].summary();
    if (task_->options.auto_reset) begin(world, seed_after(episodes_[world]), scratch, buffers);
}

void Batch::restore(size_t world, ByteSpan bytes, const RcEnvBuffers& buffers) {
    episode(world);
    within("the snapshot", [&] { episodes_[world].restore(*task_, bytes); });
    show(world, buffers);
}

void Batch::copy(size_t from, size_t to, const RcEnvBuffers& buffers) {
    episode(to);
    episodes_[to] = episode(from);
    show(to, buffers);
}

std::string Batch::episode_file(size_t world, bool previous) const {
    const Episode& present = episode(world);
    if (past_.empty()) fail("episodes are not recorded; open the environment with \"record\": true");
    if (previous && !past_[world]) fail("world {} is in its first episode", world);
    const Past past = previous ? *past_[world] : Past{present.recording(), hash_of(present.world())};
    std::string text = episode_lines(*task_, past.recording);
    if (!text.ends_with(fmt::format("{:016x}\n", past.hash)))
        fail(
            "world {}: the episode cannot be played again, since it comes from a snapshot that was not recorded with "
            "these options, or the rules were corrected since it was saved",
            world);
    return text;
}

}  // namespace rc
