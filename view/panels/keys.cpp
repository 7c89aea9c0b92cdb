// The keyboard's shortcuts, and the panel that lists them.

#include "view/panels/panels.hpp"

namespace rc::view {
namespace {

bool is_key_pressed(ImGuiKey key) {
    return is_pressed(ImGui::GetKeyIndex(key));
}

void take_replay_keys(Session& session) {
    const auto seek_on = [&](bool is_asked, i64 tick) {
        if (!is_asked) return;
        session.is_playing = false;
        session.start_seeking(tick);
    };
    const auto repeats = [](int key) { return !ImGui::GetIO().WantTextInput && ImGui::IsKeyPressed(key); };
    if (is_pressed(' ')) session.is_playing = !session.is_playing;
    seek_on(repeats(','), session.tick() - 1);
    seek_on(repeats('.'), session.tick() + 1);
    seek_on(is_key_pressed(ImGuiKey_Home), 0);
    seek_on(is_key_pressed(ImGuiKey_End), session.last_tick());
    if (is_pressed('-')) session.speed = std::max(session.speed / 2, 0.125);
    if (is_pressed('=')) session.speed = std::min(session.speed * 2, 16.0);
}

}  // namespace

void take_keys(Ui& ui, FindPanel& find) {
    Observer& observer = ui.observer;
    take_replay_keys(observer.session);
    if (is_pressed('F')) observer.rig.set_flying(!observer.rig.is_flying);
    if (is_pressed('C')) observer.follow_player();
    if (is_pressed('R')) observer.settings.roofs = !observer.settings.roofs;
    if (is_pressed('H')) ui.preferences.panels ^= bit_of(Panel::help);
    for (size_t i = 0; i < enum_names(Marks()).size(); ++i) {
        if (is_pressed('1' + static_cast<int>(i))) ui.preferences.overlays ^= 1 << i;
    }
    const int top = observer.shot.top_level;
    if (is_key_pressed(ImGuiKey_PageDown)) observer.settings.top_level = std::max(top - 1, 0);
    if (is_key_pressed(ImGuiKey_PageUp))
        observer.settings.top_level = top < kLevels - 1 ? top + 1 : SceneSettings::kAutomatic;
    if (is_key_pressed(ImGuiKey_Escape)) {
        ui.probe.reset();
        ui.aimed.reset();
        ui.selected.reset();
    }
    if (is_pressed('F', true)) {
        ui.open(Panel::find);
        find.wants_focus = true;
    }
    if (is_pressed('S', true)) ui.save();
    if (is_pressed('Q', true)) ui.wants_to_quit = true;
}

void draw_help() {
    constexpr std::array<std::array<std::string_view, 2>, 17> kKeys = {{
        {"Click", "Walk, or do the first option. With Ctrl, run"},
        {"Right-click", "All options, inspection and probes"},
        {"Shift+click", "Inspect"},
        {"Drag, arrows", "Turn the camera"},
        {"Wheel", "Zoom. Two fingers sideways turn"},
        {"W A S D", "Move the camera. Shift is faster"},
        {"F, Q, E", "Fly or orbit; down, up"},
        {"C", "Back to the player"},
        {"Page Up, Down", "The highest level drawn"},
        {"R", "Roofs"},
        {"1 to 7", "Overlays"},
        {"Space", "Play or pause"},
        {", . Home End", "Step and scrub"},
        {"- =", "Slower, faster"},
        {"Ctrl+F", "Find a place or a name"},
        {"Ctrl+S", "Save what you did as an action file"},
        {"H", "This help"},
    }};
    for (const auto& [key, meaning] : kKeys) {
        text(key, kAccentColour);
        ImGui::SameLine(em(8));
        text(meaning);
    }
}

}  // namespace rc::view
