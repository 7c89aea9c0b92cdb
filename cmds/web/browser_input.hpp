#pragma once

#include <deque>
#include <string>

#include "libs/base/fields.hpp"

namespace rc::view {

/// One event of the page. It has the members that its type needs.
struct BrowserEvent {
    /// "pointer", "leave", "wheel", "key" or "blur".
    std::string type;
    /// In CSS pixels, or for the wheel in notches.
    float x = 0;
    float y = 0;
    /// As in a PointerEvent: 1 is the left one, 2 the right and 4 the middle.
    i32 buttons = 0;
    /// As in a KeyboardEvent.
    std::string key;
    bool down = false;
    bool control = false;
    bool shift = false;

    RC_FIELDS(BrowserEvent, type, x, y, buttons, key, down, control, shift);
};

/// Gives the page's events to Dear ImGui. That looks at keys and buttons once a frame, so each frame gets only the
/// events up to the next press or release.
class BrowserInput {
public:
    void add(BrowserEvent event) { waiting_.push_back(std::move(event)); }
    bool is_idle() const { return waiting_.empty(); }
    void next_frame();

private:
    std::deque<BrowserEvent> waiting_;
};

}  // namespace rc::view
