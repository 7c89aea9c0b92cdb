#pragma once

namespace rc::view {

/// Gives Dear ImGui's current context its font, sizes and colours. The arguments are those of a Desk.
void set_theme(float scale, float density);

}  // namespace rc::view
