#include "cmds/web/page_viewer.hpp"

/// In imports.js.
extern "C" void rc_page_copy(const char* text);

namespace rc::view {

void PageViewer::show(std::unique_ptr<Observer> observer, float density) {
    const std::string layout = desk_ ? desk_->layout() : "";
    desk_.reset();
    sound_.reset();
    observer_ = std::move(observer);
    density_ = density;
    sound_.emplace(observer_->library, Speakers::Output::device);
    desk_.emplace(*observer_, *sound_, 1, density);
    desk_->restore(layout);
    desk_->can_quit = false;
    desk_->ui.preferences.plays_songs = false;
    desk_->ui.save_path = "recording.actions";
    ImGui::GetIO().SetClipboardTextFn = [](void* /*unused*/, const char* text) { rc_page_copy(text); };
}

void PageViewer::open(Opening opening, const CanvasSize& canvas, const Notes& notes) {
    // A page's memory ends at a few GB.
    opening.limits = {.memory_bytes = size_t{512} << 20, .has_threads = false};
    opening.size = {canvas.width, canvas.height};
    show(open_observer(opening, notes), canvas.density);
    opening_ = std::move(opening);
    zones_.clear();
}

void PageViewer::widen(const Path& pack, const CanvasSize& canvas, const Notes& notes) {
    Session& session = ui().observer.session;
    Opening opening = opening_;
    opening.pack = pack;
    opening.at.reset();
    // Without its last line, which expects the hash of the world that ends here.
    opening.actions = session.action_file();
    opening.actions.erase(opening.actions.rfind('@'));
    opening.tick = session.tick();
    opening.phase = session.phase();
    auto wider = open_observer(opening, notes);
    wider->session.is_playing = session.is_playing;
    wider->session.speed = session.speed;
    wider->rig = observer_->rig;
    const std::optional<Thing> selected = ui().selected;
    show(std::move(wider), canvas.density);
    ui().selected = selected;
}

void PageViewer::frame(double seconds, const CanvasSize& canvas) {
    ui();
    // The window has gone to another display, or the page was zoomed.
    if (canvas.density != density_) show(std::move(observer_), canvas.density);
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {static_cast<float>(canvas.width), static_cast<float>(canvas.height)};
    io.DisplayFramebufferScale = {canvas.density, canvas.density};
    io.DeltaTime = static_cast<float>(std::max(seconds, 1e-4));
    input.next_frame();
    desk_->frame(std::min(seconds, 0.5));
    for (const Player& player : observer_->session.world().players()) zones_.emplace(player.at.x / 8, player.at.y / 8);
}

std::vector<Point> PageViewer::walked() const {
    std::vector<Point> tiles;
    tiles.reserve(zones_.size());
    for (const auto& [x, y] : zones_) tiles.emplace_back(x * 8, y * 8);
    return tiles;
}

Ui& PageViewer::ui() {
    if (!desk_) fail("nothing is open");
    return desk_->ui;
}

}  // namespace rc::view
