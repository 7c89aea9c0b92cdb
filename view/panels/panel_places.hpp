#pragma once

#include "view/panels/ui.hpp"

namespace rc::view {

struct PanelPlace {
    ImVec2 corner;
    ImVec2 size;
};

const char* title_of(Panel panel);

/// Where a panel is until the user moves it, in whole units. `font_size` is an em, and `top` the menu bar's height. The
/// map, the player, the replay, the inspector and the events tile the window's edges. The rest open over the middle.
PanelPlace usual_place_of(Panel panel, ImVec2 display, float font_size, float top);

}  // namespace rc::view
