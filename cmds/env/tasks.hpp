#pragma once

#include "sim/agents/env/task.hpp"
#include "sim/agents/player/player_task.hpp"

namespace rc {

/// Loads all that an environment's options name. With `pack`, their own is not opened.
std::shared_ptr<const Task> load_task(EnvOptions options, std::shared_ptr<const Pack> pack = {});
std::shared_ptr<const PlayerTask> load_task(PlayerOptions options, std::shared_ptr<const Pack> pack = {});

}  // namespace rc
