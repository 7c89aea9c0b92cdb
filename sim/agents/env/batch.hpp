#pragma once

#include "libs/jobs/thread_pool.hpp"
#include "sim/agents/env/episode.hpp"

namespace rc {

/// The worlds of an environment, and the threads that step them. This is what rc_env.h shows, and that file says what
/// each call does. No result depends on the number of threads, or on the other worlds.
class Batch {
public:
    explicit Batch(std::shared_ptr<const Task> task);

    const Task& task() const { return *task_; }
    size_t size() const { return episodes_.size(); }
    size_t threads() const { return pool_.size(); }
    const Episode& episode(size_t world) const;

    void reset(const u8* which, const u64* seeds, const RcEnvBuffers& buffers);
    void step(const i64* actions, const RcEnvBuffers& buffers);

    void restore(size_t world, ByteSpan bytes, const RcEnvBuffers& buffers);
    void copy(size_t from, size_t to, const RcEnvBuffers& buffers);

    /// The text of an action file.
    std::string episode_file(size_t world, bool previous) const;

private:
    /// An episode that is over.
    struct Past {
        Recording recording;
        u64 hash = 0;
    };

    template <class Work>
    void for_each_world(Work&& work);
    void expect_begun() const;
    void begin(size_t world, u64 seed, TickScratch& scratch, const RcEnvBuffers& buffers);
    void show(size_t world, const RcEnvBuffers& buffers);
    void step_world(size_t world, const i64* choices, TickScratch& scratch, const RcEnvBuffers& buffers);
    void end_episode(size_t world, TickScratch& scratch, const RcEnvBuffers& buffers);

    std::shared_ptr<const Task> task_;
    size_t features_;
    std::vector<Episode> episodes_;
    /// For each world, if the task records.
    std::vector<std::optional<Past>> past_;
    bool has_begun_ = false;
    ThreadPool pool_;
    /// For each thread.
    std::vector<TickScratch> scratch_;
};

}  // namespace rc
