#pragma once

#include <algorithm>
#include <functional>
#include <optional>

#include "libs/base/bytes.hpp"
#include "libs/base/function_ref.hpp"

namespace rc {

/// Runs independent pieces of work on several threads. Results never depend on how many.
class Jobs {
public:
    /// Called on one thread at a time.
    using Progress = std::function<void(std::string_view task, size_t done, size_t total)>;

    /// 0 threads means one for each core that the process may use.
    explicit Jobs(int threads = 0, Progress progress = {});

    int threads() const { return threads_; }

    /// Calls `work` for each index below `count`. If some throw, the lowest one's exception is thrown again here.
    void for_each(std::string_view task, size_t count, FunctionRef<void(size_t)> work) const;

    /// The results of `make(index)`, in order.
    template <class Make>
    auto map(std::string_view task, size_t count, Make&& make) const {
        std::vector<decltype(make(count))> results(count);
        for_each(task, count, [&](size_t index) { results[index] = make(index); });
        return results;
    }

    /// Passes each `make(index)` to `use`, in order and one at a time, holding only a few results at once.
    template <class Make, class Use>
    void stream(std::string_view task, size_t count, Make&& make, Use&& use) const {
        std::vector<std::optional<decltype(make(count))>> slots(window());
        run_ordered(
            task, count, [&](size_t index) { slots[index % slots.size()].emplace(make(index)); },
            [&](size_t index) {
                auto& slot = slots[index % slots.size()];
                use(std::move(*slot));
                slot.reset();
            });
    }

private:
    size_t window() const { return static_cast<size_t>(threads_) * 4; }
    void run_ordered(std::string_view task, size_t count, FunctionRef<void(size_t)> make,
                     FunctionRef<void(size_t)> use) const;

    int threads_;
    Progress progress_;
};

}  // namespace rc
