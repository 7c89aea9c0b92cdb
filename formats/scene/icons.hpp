#pragma once

#include "formats/scene/materials.hpp"

namespace rc {

inline constexpr int kIconWidth = 36;
inline constexpr int kIconHeight = 32;

/// The defaults are those of the inventory.
struct IconStyle {
    /// 1 is black, and 2 adds the white of a chosen item.
    int outline = 1;
    /// 0 for none.
    int shadow_rgb = 0x302020;
    bool shows_count = true;
};

/// None if the item or its model is a gap.
std::optional<Image> draw_icon(const Materials& materials, ItemId id, i32 count, const IconStyle& style = {});

/// Rings what is drawn with a line one pixel wide.
void add_outline(Image& image, int rgb);
/// One pixel down and to the right.
void add_shadow(Image& image, int rgb);

}  // namespace rc
