#pragma once

// The built-in heads of the player interface.

#include "formats/rules/terms.hpp"

namespace rc {

/// The heads `wear.head` and so on follow `wear`, in the order of Slot.
enum class Control : u8 {
    move,
    far_x,
    far_y,
    pace,
    target,
    spell,
    option,
    use,
    overhead,
    prayer,
    prayer2,
    prayer_off,
    flick,
    eat,
    drink,
    eat_too,
    special,
    style,
    autocast,
    retaliate,
    click,
    drop,
    screen,
    amount,
    wear,
};
RC_ENUM_NAMES(Control, "move", "far_x", "far_y", "pace", "target", "spell", "option", "use", "overhead", "prayer",
              "prayer2", "prayer_off", "flick", "eat", "drink", "eat_too", "special", "style", "autocast", "retaliate",
              "click", "drop", "screen", "amount", "wear");
inline constexpr size_t kControlCount = static_cast<size_t>(Control::wear) + kSlotCount;

constexpr Control control_of(Slot slot) {
    return static_cast<Control>(static_cast<int>(Control::wear) + static_cast<int>(slot));
}

}  // namespace rc
