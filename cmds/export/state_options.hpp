#pragma once

#include "formats/scene/game_state.hpp"
#include "libs/cli/command.hpp"

namespace rc::exports {

/// The `--var` flags, which give the player's state.
struct StateOptions {
    std::vector<std::string> settings;

    void declare(Command& command);
    GameState state(const Source& source) const;
};

}  // namespace rc::exports
