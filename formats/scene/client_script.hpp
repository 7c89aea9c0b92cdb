#pragma once

// ClientScript 1: the small programs with which old interfaces read the player's state.

#include "formats/assets/component.hpp"
#include "formats/scene/game_state.hpp"

namespace rc {

/// Fails if the program is malformed.
i32 run_program(std::span<const i32> program, const Library& library, const GameState& state);

/// A component's programs on one state. As in the game, one that is not there gives -2, and a malformed one -1, which
/// is also a gap.
class ComponentScripts {
public:
    ComponentScripts(ComponentId id, const Component& component, const Library& library, const GameState& state)
        : id_(id), component_(component), library_(library), state_(state) {}

    i32 value(size_t program) const;
    /// Whether it has conditions, and all of them hold.
    bool is_active() const;
    /// With the programs' values in place of %1 to %5.
    std::string fill_in(std::string_view text) const;

private:
    ComponentId id_;
    const Component& component_;
    const Library& library_;
    const GameState& state_;
};

}  // namespace rc
