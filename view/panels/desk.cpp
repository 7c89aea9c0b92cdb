#include "view/panels/desk.hpp"

#include <backends/imgui_impl_opengl3.h>

#include "libs/text/strings.hpp"
#include "view/panels/panel_places.hpp"
#include "view/panels/theme.hpp"
#include "view/stage/camera_file.hpp"

namespace rc::view {
namespace {

constexpr i64 kTicksOfAdvice = 50;

bool is_same(ImVec2 a, ImVec2 b) {
    return a.x == b.x && a.y == b.y;
}

constexpr std::array kOverlayTitles = {"Walk flags",     "Projectile flags",         "Bridges",
                                       "Square borders", "Spawns and wander ranges", "True tiles and routes",
                                       "Names"};

}  // namespace

Desk::Desk(Observer& observer, Soundscape& sound, float scale, float density)
    : ui(observer, sound),
      renderer_(observer.materials),

      songs_(observer.pack->ids(Kind::song)) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigWindowsMoveFromTitleBarOnly = true;
    set_theme(scale, density);
    ImGui_ImplOpenGL3_Init(std::string(shader_version()).c_str());
}

Desk::~Desk() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui::DestroyContext();
}

std::string Desk::layout() const {
    std::string text = "[rc-view][Settings]\n";
    const auto write = [&](std::string_view name, auto value) {
        text += fmt::format("{}={}\n", name, number_in(value));
    };
    for_each_field(ui.preferences, write);
    for_each_field(ui.observer.settings, write);
    return text + "\n" + ImGui::SaveIniSettingsToMemory();
}

void Desk::restore(const std::string& text) {
    ImGui::LoadIniSettingsFromMemory(text.c_str());
    for (const std::string_view line : split(text, '\n')) {
        const auto parts = split(line, '=');
        const auto number = parts.size() == 2 ? parse_integer(trim(parts[1])) : std::nullopt;
        if (!number || *number < -1 || *number > UINT16_MAX) continue;
        const auto read = [&]<class T>(std::string_view name, T& value) {
            if (name == trim(parts[0])) value = static_cast<T>(*number);
        };
        for_each_field(ui.preferences, read);
        for_each_field(ui.observer.settings, read);
    }
}

void Desk::draw_menu_bar() {
    if (!ImGui::BeginMainMenuBar()) return;
    Observer& observer = ui.observer;
    if (ImGui::BeginMenu("File")) {
        if (ImGui::MenuItem("Save actions", "Ctrl+S")) ui.save();
        if (ImGui::MenuItem("Copy the camera as JSON"))
            ImGui::SetClipboardText(
                CameraFile{observer.shot, kUsualBrightness, observer.rig.level, observer.rig.distance}.text().c_str());
        resets_layout_ = ImGui::MenuItem("Reset the layout");
        if (can_quit && ImGui::MenuItem("Quit", "Ctrl+Q")) ui.wants_to_quit = true;
        ImGui::EndMenu();
    }
    if (ImGui::BeginMenu("Overlays")) {
        for (size_t i = 0; i < kOverlayTitles.size(); ++i) {
            if (ImGui::MenuItem(kOverlayTitles[i], std::to_string(i + 1).c_str(), ui.shows(static_cast<Marks>(i))))
                ui.preferences.overlays ^= 1 << i;
        }
        if (ImGui::MenuItem("Clear the probe", "Esc", false, ui.probe.has_value())) ui.probe.reset();
        ImGui::EndMenu();
    }
    ImGui::Separator();
    for (size_t i = 0; i < enum_names(Panel()).size(); ++i) {
        const auto panel = static_cast<Panel>(i);
        if (ImGui::MenuItem(title_of(panel), nullptr, ui.is_open(panel))) ui.preferences.panels ^= bit_of(panel);
    }
    ImGui::Separator();
    const Streamer::Status status = observer.streamer.status();
    if (!observer.session.is_playing) text("Paused (Space plays)", kAccentColour);
    if (status.pending > 0) text(fmt::format("Loading {}", count_of(status.pending, "square")), kAccentColour);
    if (status.over_budget > 0)
        text(fmt::format("{} left out: raise --memory", count_of(status.over_budget, "square")), kTroubleColour);
    if (observer.session.tick() < kTicksOfAdvice && !ui.is_open(Panel::help)) faint_text("H shows the controls");
    if (!observer.rig.follows)
        text(observer.rig.is_flying ? "Flying (C returns)" : "Free camera (C returns)", kAccentColour);
    ImGui::EndMainMenuBar();
}

void Desk::draw_panel(Panel panel) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const PanelPlace place = usual_place_of(panel, display, em(1), ImGui::GetFrameHeight());
    const bool follows = (unmoved_panels_ & bit_of(panel)) != 0 && !is_same(display, last_display_);
    const ImGuiCond when = resets_layout_ || follows ? ImGuiCond_Always : ImGuiCond_FirstUseEver;
    ImGui::SetNextWindowPos(place.corner, when);
    ImGui::SetNextWindowSize(place.size, when);
    bool is_open = true;
    if (ImGui::Begin(title_of(panel), &is_open,
                     panel == Panel::map ? ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse : 0)) {
        switch (panel) {
            case Panel::replay: draw_replay(ui); break;
            case Panel::map: map_.draw(ui); break;
            case Panel::player: draw_player(ui); break;
            case Panel::inspector: inspector_.draw(ui); break;
            case Panel::find: find_.draw(ui); break;
            case Panel::assets: assets_.draw(ui); break;
            case Panel::events: events_.draw(ui); break;
            case Panel::settings: settings_.draw(ui); break;
            case Panel::help: draw_help(); break;
        }
    }
    const bool is_unmoved = is_same(ImGui::GetWindowPos(), place.corner) &&
                            (ImGui::IsWindowCollapsed() || is_same(ImGui::GetWindowSize(), place.size));
    unmoved_panels_ = is_unmoved ? unmoved_panels_ | bit_of(panel) : unmoved_panels_ & ~bit_of(panel);
    ImGui::End();
    if (!is_open) ui.preferences.panels &= ~bit_of(panel);
}

void Desk::draw_messages() const {
    ImVec2 at(ImGui::GetIO().DisplaySize.x / 2,
              ImGui::GetIO().DisplaySize.y - em(7.2F + 1.3F * static_cast<float>(ui.messages.lines().size())));
    for (const Messages::Line& message : ui.messages.lines()) {
        draw_label(*ImGui::GetForegroundDrawList(), at, message.text,
                   message.is_trouble ? kTroubleColour : IM_COL32_WHITE, {0.5F, 0});
        at.y += em(1.3F);
    }
}

void Desk::mix_sound(double seconds) {
    Soundscape& sound = ui.sound;
    const Observer& observer = ui.observer;
    if (!sound.speakers().is_open()) return;
    std::vector<StagedSquare::Emitter> emitters;
    for (const auto& square : observer.squares)
        emitters.insert(emitters.end(), square->emitters.begin(), square->emitters.end());
    const auto share = [](i32 percent) { return static_cast<float>(std::clamp(percent, 0, 100)) / 100; };
    const Preferences& options = ui.preferences;
    sound.update({observer.rig.focus, observer.rig.level, observer.rig.yaw},
                 {share(options.music), share(options.effects), share(options.ambience)}, emitters, seconds);
    for (const Noise& noise : observer.staged.noises)
        sound.play(noise.sound, Soundscape::Origin{noise.at, {1, 1}, noise.range});
    if (options.plays_songs && options.music > 0 && !songs_.empty() && !sound.song() && sound.song_error().empty())
        sound.play_song(Kind::song, songs_[next_song_++ % songs_.size()]);
}

void Desk::frame(double seconds, const std::optional<CameraShot>& still) {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
    const ImGuiIO& io = ImGui::GetIO();
    Observer& observer = ui.observer;
    ui.pictures.next_frame();
    ui.pictures.is_patient = still.has_value();
    take_keys(ui, find_);
    input_.steer(ui, seconds);
    if (!still) observer.advance(seconds);
    const ImVec2 pixels(io.DisplaySize.x * io.DisplayFramebufferScale.x,
                        io.DisplaySize.y * io.DisplayFramebufferScale.y);
    observer.compose(still ? *still : observer.aim(static_cast<int>(pixels.x), static_cast<int>(pixels.y)),
                     still.has_value());
    ui.counts = renderer_.draw(observer.list, observer.shot);

    draw_arena(ui);
    overlays_.draw(ui);
    draw_overheads(ui);
    input_.point(ui);
    if (has_menu_bar) draw_menu_bar();
    if (ui.browsed) ui.open(Panel::assets);
    for (size_t i = 0; i < enum_names(Panel()).size(); ++i) {
        if (ui.is_open(static_cast<Panel>(i))) draw_panel(static_cast<Panel>(i));
    }
    draw_screen(ui);
    resets_layout_ = false;
    last_display_ = io.DisplaySize;
    ui.messages.follow(observer.session, seconds);
    draw_messages();
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    mix_sound(seconds);
}

}  // namespace rc::view
