#pragma once

#include "sim/replay/replay.hpp"

namespace rc::test {

/// Runs up to so many ticks, and writes and saves the last state.
void play_on(Replay& replay, int ticks);

}  // namespace rc::test
