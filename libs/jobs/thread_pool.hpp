#pragma once

#include <algorithm>
#include <atomic>
#include <exception>
#include <functional>
#include <thread>
#include <vector>

#include "libs/base/bytes.hpp"

namespace rc {

/// Threads that stay, for work that is too short to start threads for. Between two rounds they spin for a moment, and
/// then sleep.
class ThreadPool {
public:
    /// The caller's own thread is one of them.
    explicit ThreadPool(size_t threads);
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool();

    size_t size() const { return failures_.size(); }

    /// Calls `work` once on each thread, with that thread's number, and waits for all. If some throw, the lowest one's
    /// exception is thrown again here.
    void run(const std::function<void(size_t)>& work);

    /// Calls `work(thread, first, end)` for runs of the numbers below `count`. A thread begins with the same share each
    /// time, which so stays in its cache, and then helps the others with theirs.
    template <class Work>
    void share_out(size_t count, Work&& work) {
        if (size() == 1) return work(size_t{0}, size_t{0}, count);
        share_among_threads(count, work);
    }

private:
    /// It takes a copy, so that one thread alone need not put `work` into memory.
    template <class Work>
    [[gnu::noinline]] void share_among_threads(size_t count, Work work) {
        const size_t run_length = std::clamp<size_t>(count / size() / 32, 1, 64);
        for (size_t i = 0; i < size(); ++i) shares_[i].next.store(count * i / size(), std::memory_order_relaxed);
        const auto help_all = [&](size_t thread) {
            for (size_t i = 0; i < size(); ++i) {
                const size_t owner = (thread + i) % size();
                const size_t end = count * (owner + 1) / size();
                std::atomic<size_t>& next = shares_[owner].next;
                for (size_t first = next.fetch_add(run_length); first < end; first = next.fetch_add(run_length))
                    work(thread, first, std::min(first + run_length, end));
            }
        };
        run(std::ref(help_all));
    }

    struct alignas(64) Share {
        std::atomic<size_t> next = 0;
    };

    void serve(size_t number);
    void work_as(size_t number);
    void dismiss();

    /// Null ends the threads.
    const std::function<void(size_t)>* work_ = nullptr;
    std::vector<std::exception_ptr> failures_;
    std::vector<Share> shares_;
    alignas(64) std::atomic<u32> round_ = 0;
    alignas(64) std::atomic<u32> at_work_ = 0;
    std::vector<std::jthread> others_;
};

}  // namespace rc
