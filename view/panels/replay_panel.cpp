#include "libs/text/strings.hpp"
#include "view/panels/panels.hpp"

namespace rc::view {

void draw_replay(Ui& ui) {
    Session& session = ui.observer.session;
    const auto step_button = [&](const char* label, const char* help, i64 tick) {
        if (ImGui::Button(label, {em(2), 0})) {
            session.is_playing = false;
            session.start_seeking(tick);
        }
        tooltip(help);
        ImGui::SameLine();
    };
    step_button("|<", "To the start (Home)", 0);
    step_button("<", "One tick back (comma)", session.tick() - 1);
    if (ImGui::Button(session.is_playing ? "Pause###play" : "Play###play", {em(3.6F), 0}))
        session.is_playing = !session.is_playing;
    ImGui::SameLine();
    step_button(">", "One tick on (full stop)", session.tick() + 1);
    step_button(">|", "To the end (End)", session.last_tick());
    ImGui::SetNextItemWidth(em(4.6F));
    if (ImGui::BeginCombo("##speed", fmt::format("{}x", session.speed).c_str())) {
        for (const double speed : {0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0}) {
            if (selectable_text(fmt::format("{}x", speed), speed == session.speed)) session.speed = speed;
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-em(3.8F));
    if (text_field("##file", "Action file", ui.save_path)) ui.save();
    ImGui::SameLine();
    if (ImGui::Button("Save", {-1, 0})) ui.save();
    tooltip("Write all that was done as an action file (Ctrl+S)");

    ImS64 tick = session.tick();
    const ImS64 first = 0;
    const ImS64 last = session.last_tick();
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderScalar("##tick", ImGuiDataType_S64, &tick, &first, &last,
                            fmt::format("tick %lld of {}", last).c_str(), ImGuiSliderFlags_AlwaysClamp))
        session.start_seeking(tick);
    if (ImGui::IsItemActive()) session.is_playing = false;
}

void EventsPanel::draw(Ui& ui) {
    using Weight = Session::LogLine::Weight;
    Session& session = ui.observer.session;
    ImGui::SetNextItemWidth(-em(7));
    text_field("##filter", "Filter", filter_);
    ImGui::SameLine();
    ImGui::Checkbox("Routine", &shows_routine_);
    tooltip("Also wandering, experience, animations and sounds");
    const std::string wanted = lower_case(trim(filter_));
    std::vector<const Session::LogLine*> lines;
    size_t past = 0;
    for (const Session::LogLine& line : session.log()) {
        if ((line.weight == Weight::routine && !shows_routine_) ||
            (!wanted.empty() && lower_case(line.text).find(wanted) == std::string::npos))
            continue;
        lines.push_back(&line);
        if (line.tick <= session.tick()) past = lines.size();
    }
    ImGui::BeginChild("lines", {}, false, ImGuiWindowFlags_HorizontalScrollbar);
    for_each_row(lines.size(), [&](size_t row) {
        const Session::LogLine& line = *lines[row];
        const ImU32 colour = row >= past                      ? ImGui::GetColorU32(ImGuiCol_TextDisabled)
                             : line.weight == Weight::trouble ? kTroubleColour
                                                              : 0;
        if (!selectable_text(fmt::format("{:>5}  {}", line.tick, line.text), line.tick == session.tick(), colour))
            return;
        session.is_playing = false;
        session.start_seeking(line.tick);
        if (line.at.in_world() && !ui.observer.rig.follows) ui.observer.rig.go_to(line.at, ui.observer.land);
    });
    // The log keeps to the present, unless the pointer is reading it.
    if (std::exchange(shown_tick_, session.tick()) != session.tick() && !ImGui::IsWindowHovered())
        ImGui::SetScrollY(static_cast<float>(past + 1) * ImGui::GetTextLineHeightWithSpacing() -
                          ImGui::GetWindowHeight());
    ImGui::EndChild();
}

}  // namespace rc::view
