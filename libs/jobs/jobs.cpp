#include "libs/jobs/jobs.hpp"

#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

#include <sched.h>

namespace rc {
namespace {

int usable_cores() {
#ifdef __linux__
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void run_on_threads(size_t threads, FunctionRef<void()> worker) {
    std::vector<std::jthread> others;
    for (size_t i = 1; i < threads; ++i) others.emplace_back(worker);
    worker();
}

/// Keeps the exception of the lowest index, which is the one that a single thread would have met.
class FirstFailure {
public:
    void guard(size_t index, FunctionRef<void(size_t)> work) {
        try {
            work(index);
        } catch (...) {
            const std::scoped_lock lock(mutex_);
            if (index < index_) {
                index_ = index;
                error_ = std::current_exception();
            }
        }
    }

    /// Whether work at or after a failure is pointless.
    bool covers(size_t index) const { return index >= index_; }

    void rethrow() const {
        if (error_) std::rethrow_exception(error_);
    }

private:
    std::mutex mutex_;
    std::atomic<size_t> index_ = SIZE_MAX;
    std::exception_ptr error_;
};

}  // namespace

Jobs::Jobs(int threads, Progress progress)
    : threads_(threads > 0 ? threads : usable_cores()), progress_(std::move(progress)) {}

void Jobs::for_each(std::string_view task, size_t count, FunctionRef<void(size_t)> work) const {
    std::atomic<size_t> next = 0;
    FirstFailure failure;
    std::mutex progress_mutex;
    size_t done = 0;
    run_on_threads(std::min(static_cast<size_t>(threads_), count), [&] {
        for (size_t index = next++; index < count && !failure.covers(index); index = next++) {
            failure.guard(index, work);
            if (!progress_) continue;
            const std::scoped_lock lock(progress_mutex);
            progress_(task, ++done, count);
        }
    });
    failure.rethrow();
}

void Jobs::run_ordered(std::string_view task, size_t count, FunctionRef<void(size_t)> make,
                       FunctionRef<void(size_t)> use) const {
    FirstFailure failure;
    std::mutex mutex;
    std::condition_variable changed;
    std::vector<bool> ready(window());
    size_t next_to_make = 0;
    size_t next_to_use = 0;
    run_on_threads(std::min(static_cast<size_t>(threads_), count), [&] {
        std::unique_lock lock(mutex);
        const auto run_unlocked = [&](size_t index, FunctionRef<void(size_t)> work) {
            lock.unlock();
            failure.guard(index, work);
            lock.lock();
        };
        while (next_to_use < count && !failure.covers(next_to_use)) {
            if (ready[next_to_use % window()]) {
                ready[next_to_use % window()] = false;  // Only one thread takes it, and `next_to_use` waits for it.
                run_unlocked(next_to_use, use);
                ++next_to_use;
                if (progress_) progress_(task, next_to_use, count);
            } else if (next_to_make < std::min(count, next_to_use + window())) {
                const size_t index = next_to_make++;
                run_unlocked(index, make);
                ready[index % window()] = true;
            } else {
                changed.wait(lock);
                continue;
            }
            changed.notify_all();
        }
    });
    failure.rethrow();
}

}  // namespace rc
