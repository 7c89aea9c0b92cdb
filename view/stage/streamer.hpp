#pragma once

#include <condition_variable>
#include <set>
#include <thread>

#include "view/stage/staged_square.hpp"

namespace rc::view {

/// Stages squares on background threads, nearest first, and keeps those that fit a budget.
class Streamer {
public:
    using Squares = std::vector<std::shared_ptr<const StagedSquare>>;

    struct Status {
        size_t kept = 0;
        size_t bytes = 0;
        /// Of the squares that are wanted: those still to come, and those that the budget has no room for.
        size_t pending = 0;
        size_t over_budget = 0;
    };

    /// With no threads, as in a browser, each call of `around` stages one square.
    Streamer(const Materials& materials, size_t budget_bytes, int threads);
    Streamer(const Streamer&) = delete;
    Streamer& operator=(const Streamer&) = delete;
    ~Streamer();

    /// Asks for the squares within `reach` of a place, and gives those that are ready, in order of id. The nearest one
    /// is staged whatever the budget.
    Squares around(Vec2 middle, double reach);
    /// Until all that was asked for last is ready.
    void wait();
    Status status() const;

private:
    void work();
    std::shared_ptr<const StagedSquare> stage(SquareId id) const;
    void stage_next(std::unique_lock<std::mutex>& lock);
    /// These three need the lock.
    size_t affordable() const;
    std::optional<SquareId> next() const;
    void trim();

    const Materials& materials_;
    const size_t budget_;
    const GameState state_;
    const SquareCache terrain_;

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    Vec2 middle_{};
    /// Nearest first.
    std::vector<SquareId> wanted_;
    std::set<SquareId> in_progress_;
    std::map<SquareId, std::shared_ptr<const StagedSquare>> kept_;
    /// Of every square that was ever staged, so that one which does not fit is not built again and again.
    std::map<SquareId, size_t> sizes_;
    size_t bytes_ = 0;
    bool is_closing_ = false;
    std::vector<std::thread> workers_;
};

}  // namespace rc::view
