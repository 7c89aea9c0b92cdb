#include "view/panels/panels.hpp"

namespace rc::view {
namespace {

constexpr double kTurnPerSecond = 600;
constexpr double kTurnPerEm = 22;
constexpr double kTurnPerNotch = -40;
constexpr double kCrossSeconds = 0.4;
constexpr const char* kMenu = "Choose";

double axis(int less, int more) {
    const ImGuiIO& io = ImGui::GetIO();
    return io.WantTextInput || io.KeyCtrl ? 0 : (ImGui::IsKeyDown(more) ? 1 : 0) - (ImGui::IsKeyDown(less) ? 1 : 0);
}

/// What a click would do, in the top left corner.
void draw_hint(const std::string& verb, std::string_view target, ThingType type) {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const ImVec2 corner(em(0.6F), ImGui::GetFrameHeight() + em(0.3F));
    draw_label(list, corner, verb, IM_COL32_WHITE, {0, 0});
    draw_label(list, corner + ImVec2(ImGui::CalcTextSize(verb.c_str()).x + em(0.3F), 0), target, colour_of(type),
               {0, 0});
}

}  // namespace

void SceneInput::steer(Ui& ui, double seconds) {
    const ImGuiIO& io = ImGui::GetIO();
    Rig& rig = ui.observer.rig;
    const auto arrows = [](ImGuiKey less, ImGuiKey more) {
        return axis(ImGui::GetKeyIndex(less), ImGui::GetKeyIndex(more));
    };
    const double turn = kTurnPerSecond * seconds * (rig.is_flying ? -1 : 1);
    rig.turn(arrows(ImGuiKey_LeftArrow, ImGuiKey_RightArrow) * turn,
             arrows(ImGuiKey_DownArrow, ImGuiKey_UpArrow) * turn / 2);
    const Vec step(axis('A', 'D'), axis('S', 'W'), axis('Q', 'E'));
    if (step != Vec(0)) rig.move(step * seconds * (io.KeyShift ? 4.0 : 1.0) * std::max(rig.distance, 1500.0));
    if (!io.WantCaptureMouse && io.MouseWheel != 0) rig.zoom(io.MouseWheel);
    if (!io.WantCaptureMouse) rig.turn(io.MouseWheelH * kTurnPerNotch, 0);

    if (ImGui::IsMouseClicked(0) || ImGui::IsMouseClicked(1) || ImGui::IsMouseClicked(2)) {
        is_held_ = !io.WantCaptureMouse;
        is_dragged_ = false;
    }
    for (int button = 0; button < 3; ++button) is_dragged_ = is_dragged_ || ImGui::IsMouseDragging(button, em(0.5F));
    if (is_held_ && is_dragged_ && ImGui::IsAnyMouseDown())
        rig.turn(-io.MouseDelta.x / em(1) * kTurnPerEm, io.MouseDelta.y / em(1) * kTurnPerEm);
}

void SceneInput::choose(Ui& ui, const Choice& choice) {
    ui.act(choice.offer.action);
    click_time_ = ImGui::GetTime();
    click_was_walk_ = choice.type == ThingType::tile;
}

void SceneInput::hover(Ui& ui) {
    const ImGuiIO& io = ImGui::GetIO();
    Observer& observer = ui.observer;
    picked_ = pick(observer.list, observer.shot, observer.land,
                   {io.MousePos.x * io.DisplayFramebufferScale.x, io.MousePos.y * io.DisplayFramebufferScale.y});
    choices_ = choices_for(observer, picked_, ui.preferences.runs != io.KeyCtrl, ui.aimed);
    if (picked_.empty()) return;
    ui.hovered = observer.walked_tile(picked_.back().thing);
    const auto was_clicked = [&](int button) { return is_held_ && !is_dragged_ && ImGui::IsMouseReleased(button); };
    const bool is_clicked = was_clicked(0);
    if (is_clicked || was_clicked(1)) click_ = io.MousePos;
    if (was_clicked(1)) ImGui::OpenPopup(kMenu);
    if (io.KeyShift) {
        draw_hint("Inspect", observer.name_of(picked_.front().thing), picked_.front().thing.type);
        if (is_clicked) ui.select(picked_.front().thing);
    } else if (ui.probe && !ui.probe->to) {
        draw_hint("Probe to here", "", ThingType::tile);
        if (is_clicked) ui.probe->to = ui.hovered->point();
    } else if (!choices_.empty()) {
        draw_hint(choices_.front().offer.verb, choices_.front().target, choices_.front().type);
        if (is_clicked) choose(ui, choices_.front());
    } else if (ui.aimed) {
        draw_hint(ui.aimed->verb, "", ThingType::tile);
        if (is_clicked) ui.aimed.reset();
    }
}

void SceneInput::point(Ui& ui) {
    if (const double age = (ImGui::GetTime() - click_time_) / kCrossSeconds; age < 1) {
        const float arm = em(0.5F) * static_cast<float>(1 - age);
        const ImU32 colour = click_was_walk_ ? IM_COL32(255, 240, 0, 255) : IM_COL32(255, 40, 30, 255);
        for (const float way : {-arm, arm})
            ImGui::GetBackgroundDrawList()->AddLine(click_ - ImVec2(arm, way), click_ + ImVec2(arm, way), colour,
                                                    em(0.18F));
    }
    ui.hovered.reset();
    if (!ImGui::GetIO().WantCaptureMouse && ImGui::IsMousePosValid() && !ImGui::IsPopupOpen(kMenu)) {
        hover(ui);
    } else if (ui.aimed) {
        draw_hint(ui.aimed->verb, "", ThingType::tile);
    }
    draw_menu(ui);
}

void SceneInput::draw_menu(Ui& ui) {
    if (!ImGui::BeginPopup(kMenu)) return;
    for (const Choice& choice : choices_) {
        if (menu_entry(choice.offer.verb, choice.target, choice.type)) choose(ui, choice);
    }
    ImGui::Separator();
    for (const Picked& one : picked_) {
        if (menu_entry("Inspect", ui.observer.name_of(one.thing), one.thing.type)) ui.select(one.thing);
    }
    ImGui::Separator();
    const Tile tile = ui.observer.walked_tile(picked_.back().thing);
    if (menu_entry("Look here", "", ThingType::tile)) ui.observer.rig.go_to(tile, ui.observer.land);
    if (menu_entry("Probe from here", "", ThingType::tile)) ui.probe = Probe{tile, {}, ui.probe ? ui.probe->size : 1};
    if (menu_entry("Probe to here", "", ThingType::tile)) {
        if (!ui.probe) ui.probe = Probe{ui.observer.session.world().player(ui.observer.player).at};
        ui.probe->to = tile.point();
    }
    if (ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape))) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace rc::view
