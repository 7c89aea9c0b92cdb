#pragma once

#include "sim/agents/player/controls.hpp"
#include "sim/agents/player/starts.hpp"

namespace rc {

/// The options' formulas, compiled into the pack's content.
struct TaskFormulas {
    std::vector<Formula> features;
    std::vector<Formula> counts;
    std::vector<Formula> gains;
    Condition goal;
    Condition failure;
};

/// All that the worlds of an environment with the player interface share. It never changes, so any thread can read it.
struct PlayerTask {
    PlayerOptions options;
    std::shared_ptr<const Pack> pack;
    TaskFormulas formulas;
    std::shared_ptr<const Starts> starts;
    Supplies supplies;
    PlayerLayout layout;
    PlayerObserver observer;
    Controls controls;
    /// The players that are not scripted.
    std::vector<PlayerId> agents;
    /// For each player, as it is before an episode.
    std::vector<Seat> seats;
    bool has_rivals = false;

    /// The pack has to be loaded with the encounter, the content and the policy that the options name.
    PlayerTask(PlayerOptions given, std::shared_ptr<const Pack> loaded, TaskFormulas compiled);

    const World& start() const { return starts->fullest().front(); }
    size_t term_count() const { return Terms::kCount + options.formula_weights.size(); }

    /// JSON with the names of all features, choices, terms and kinds.
    std::string describe() const;
};

}  // namespace rc
