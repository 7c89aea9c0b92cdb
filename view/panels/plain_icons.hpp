#pragma once

// Icons of our own, for what a pack has no picture of.

#include "view/panels/ui.hpp"

namespace rc::view {

/// Its kind's shape, such as a flask or a helmet, in a colour of its own, and beside that its initials and its count.
void draw_plain_item(ImDrawList& list, ImVec2 corner, ImVec2 size, const Content& content, ItemStack stack,
                     std::string_view name);

/// `icon` is a frame of the game's prayer icons.
void draw_plain_prayer(ImDrawList& list, ImVec2 middle, float radius, int icon);

}  // namespace rc::view
