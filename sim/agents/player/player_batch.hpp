#pragma once

#include "libs/jobs/thread_pool.hpp"
#include "sim/agents/player/player_episode.hpp"

namespace rc {

/// What Batch is for the compact interface. The buffers have a row for each agent of each world.
class PlayerBatch {
public:
    explicit PlayerBatch(std::shared_ptr<const PlayerTask> task);

    const PlayerTask& task() const { return *task_; }
    size_t size() const { return episodes_.size(); }
    const PlayerEpisode& episode(size_t world) const;

    void reset(const u8* which, const u64* seeds, const RcEnvBuffers& buffers);
    void step(const i64* actions, const RcEnvBuffers& buffers);
    void set_start(const u8* which, std::string_view json);

    /// Gives how many actions the heads cannot express.
    i64 advise(i64* choices);
    void follow(size_t world, const Path& path, const RcEnvBuffers& buffers);

    void restore(size_t world, ByteSpan bytes, const RcEnvBuffers& buffers);
    void copy(size_t from, size_t to, const RcEnvBuffers& buffers);

    /// The text of an action file.
    std::string episode_file(size_t world, bool previous) const;

private:
    /// An episode that is over.
    struct Past {
        PlayerRecording recording;
        i64 ticks = 0;
        u64 hash = 0;
    };

    template <class Work>
    void for_each_world(Work&& work);
    /// The part of a buffer that is for a world, or null.
    template <class T>
    T* rows_of(size_t world, T* buffer, size_t width = 1) const {
        return buffer != nullptr ? buffer + world * task_->agents.size() * width : nullptr;
    }
    void keep_past(size_t world);
    void begin(size_t world, u64 seed, StepScratch& scratch, const RcEnvBuffers& buffers);
    void show(size_t world, StepScratch& scratch, const RcEnvBuffers& buffers);
    void step_world(size_t world, const i64* choices, StepScratch& scratch, const RcEnvBuffers& buffers);

    std::shared_ptr<const PlayerTask> task_;
    std::vector<PlayerEpisode> episodes_;
    /// For each world. The second is empty unless the task records.
    std::vector<std::shared_ptr<const Starts>> starts_;
    std::vector<std::optional<Past>> past_;
    bool has_begun_ = false;
    ThreadPool pool_;
    /// For each thread.
    std::vector<StepScratch> scratch_;
};

}  // namespace rc
