#pragma once

#include "view/panels/panels.hpp"

namespace rc::view {

/// The whole picture: the scene, and the panels over it. It owns Dear ImGui's context, and needs one of OpenGL.
class Desk {
public:
    /// `scale` enlarges all text and panels. The font is drawn `density` times as finely, for displays that have more
    /// pixels than window units.
    Desk(Observer& observer, Soundscape& sound, float scale = 1, float density = 1);
    Desk(const Desk&) = delete;
    Desk& operator=(const Desk&) = delete;
    ~Desk();

    /// Draws on the current framebuffer, after the input and the display's size were given to Dear ImGui. A `still`
    /// stands in for the camera: then no time passes, and all is loaded first.
    void frame(double seconds, const std::optional<CameraShot>& still = {});

    /// The settings and the places of the panels, as text. What cannot be read keeps its default.
    std::string layout() const;
    void restore(const std::string& text);

    Ui ui;
    bool has_menu_bar = true;
    bool can_quit = true;

private:
    void draw_menu_bar();
    void draw_panel(Panel panel);
    void draw_messages() const;
    void mix_sound(double seconds);

    Renderer renderer_;
    SceneInput input_;
    Overlays overlays_;
    MapPanel map_;
    InspectorPanel inspector_;
    FindPanel find_;
    AssetsPanel assets_;
    EventsPanel events_;
    SettingsPanel settings_;
    bool resets_layout_ = false;
    /// The panels that are where they are by default. They follow the window's size.
    i32 unmoved_panels_ = 0;
    ImVec2 last_display_;
    std::vector<i32> songs_;
    size_t next_song_ = 0;
};

}  // namespace rc::view
