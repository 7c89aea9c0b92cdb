#pragma once

// From what a user names to something to look at. The viewer's program and its web page share this.

#include "cmds/loading/loading.hpp"
#include "view/play/observer.hpp"

namespace rc::view {

struct Opening {
    /// None is the demo town.
    std::optional<Path> pack;
    std::vector<Path> content;
    /// An action file. Without a text, one player is free to roam.
    std::string name = "the set-up";
    std::string actions;
    /// Where that player starts, or else where the camera does.
    std::optional<std::string> at;
    /// It is paused this far into that tick.
    std::optional<i64> tick;
    double phase = 1;
    Observer::Limits limits;
    double brightness = kUsualBrightness;
    /// Of the picture that the first camera is chosen for.
    Point size;
};

/// The action file that only starts an encounter.
std::string encounter_line(std::string_view name_or_file);

std::unique_ptr<Observer> open_observer(const Opening& opening, const Notes& notes);

}  // namespace rc::view
