#include "view/panels/panel_places.hpp"

#include <algorithm>
#include <cmath>

namespace rc::view {

const char* title_of(Panel panel) {
    constexpr std::array kTitles = {"Replay", "Map",    "Player",   "Inspector", "Find",
                                    "Assets", "Events", "Settings", "Help"};
    return kTitles.at(static_cast<size_t>(panel));
}

PanelPlace usual_place_of(Panel panel, ImVec2 display, float font_size, float top) {
    // All lengths are in ems here.
    constexpr float kGap = 0.4F;
    constexpr float kRight = 19.5F;
    constexpr float kPlayer = 29;
    constexpr float kReplay = 6;
    const float first = top / font_size + kGap;
    const ImVec2 end = display * (1 / font_size) - ImVec2(kGap, kGap);
    const float right = end.x - kRight;
    const float map = std::clamp(end.y - first - kPlayer - kGap, 9.0F, 18.0F);
    // The first line under the menu bar says what a click would do.
    const float left_top = first + 1.5F;
    const float left = std::clamp(right - 24, 16.0F, 24.0F);
    const float left_height = end.y - kReplay - kGap - left_top;
    const float events = std::min(left_height * 0.33F, 15.0F);
    const auto box = [&](float x, float y, float width, float height) {
        const auto whole = [&](float length) { return std::floor(length * font_size); };
        return PanelPlace{{whole(x), whole(y)}, {whole(std::max(width, 4.0F)), whole(std::max(height, 3.0F))}};
    };
    const auto beside_right = [&](float width, float height) {
        width = std::min(width, right - 2 * kGap);
        return box(right - kGap - width, left_top, width, std::min(height, left_height));
    };
    switch (panel) {
        case Panel::replay: {
            const float width = std::min(36.0F, right - 2 * kGap);
            return box(std::min((end.x + kGap - width) / 2, right - kGap - width), end.y - kReplay, width, kReplay);
        }
        case Panel::map: return box(right, first, kRight, map);
        case Panel::player: return box(right, first + map + kGap, kRight, std::min(31.0F, end.y - first - map - kGap));
        case Panel::inspector: return box(kGap, left_top, left, std::min(32.0F, left_height - events - kGap));
        case Panel::events: return box(kGap, left_top + left_height - events, left, events);
        case Panel::find: return beside_right(23, 20);
        case Panel::assets: return beside_right(46, 32);
        case Panel::settings: return beside_right(22, 31);
        case Panel::help: return beside_right(31, 25);
    }
    return {};
}

}  // namespace rc::view
