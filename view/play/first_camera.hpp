#pragma once

#include "view/play/observer.hpp"

namespace rc::view {

/// Turns and zooms the rig so that a picture of this size shows both the player and the encounter's boss, with nothing
/// in front of them. If there is no such view, it looks straight down. It does nothing outside an encounter.
void aim_at_fight(Observer& observer, Point size);

}  // namespace rc::view
