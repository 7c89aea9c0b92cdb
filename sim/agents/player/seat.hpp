#pragma once

#include "sim/agents/env/knowledge.hpp"
#include "sim/agents/player/nearby.hpp"
#include "sim/agents/policy/agent.hpp"

namespace rc {

/// An action that an agent has chosen, and that latency holds back.
struct DelayedAction {
    i32 due = 0;
    Action action;

    RC_FIELDS(DelayedAction, due, action);
};

/// What an episode keeps for one of its players.
struct Seat {
    PlayerId id;
    EpisodeMemory memory;
    Nearby around;
    std::vector<DelayedAction> delayed;
    /// The values of the options' `gains` after the last tick.
    std::vector<i32> gains;
    double reward = 0;
    i32 kills = 0;
    /// Whether it has died. It then does nothing more, but shares in its team's end.
    bool is_out = false;
    /// 1 once it has won, and -1 once it has lost.
    i8 outcome = 0;

    /// The policy that plays it or advises on it, and what that wants done in the coming tick.
    std::optional<Agent> policy;
    std::vector<Action> wishes;

    /// These follow from the rest. A choice is 0 if it is masked, 1 if it works, and 2 if it only works together with
    /// another.
    std::vector<u8> allowed;
    Situation situation;
};

}  // namespace rc
