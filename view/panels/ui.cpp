#include "view/panels/ui.hpp"

#include <imgui_stdlib.h>

#include "libs/files/output.hpp"

namespace rc::view {

void Ui::select(const Thing& thing) {
    selected = thing;
    open(Panel::inspector);
}

void Ui::visit(const Thing& thing) {
    observer.rig.go_to(observer.walked_tile(thing), observer.land);
    select(thing);
}

void Ui::act(const Action& action) {
    aimed.reset();
    try {
        observer.session.act(observer.player, action);
    } catch (const Error& error) {
        tell(error.what(), true);
    }
}

void Ui::tell(std::string text, bool is_trouble) {
    messages.add(std::move(text), is_trouble);
}

void Ui::save() {
    try {
        if (save_path.empty()) fail("Give the action file a name in the Replay panel");
        write_file(save_path, bytes_of(observer.session.action_file()));
        tell(fmt::format("Saved {}", save_path));
    } catch (const Error& error) {
        tell(error.what(), true);
    }
}

std::optional<ImVec2> Ui::on_screen(Vec place) const {
    const auto pixel = observer.shot.camera.pixel_of(place);
    if (!pixel) return std::nullopt;
    const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
    return ImVec2(static_cast<float>(pixel->x) / scale.x, static_cast<float>(pixel->y) / scale.y);
}

ImU32 colour_of(ThingType type) {
    switch (type) {
        case ThingType::loc: return IM_COL32(90, 235, 235, 255);
        case ThingType::npc: return IM_COL32(255, 240, 70, 255);
        case ThingType::item: return IM_COL32(255, 150, 70, 255);
        default: return IM_COL32_WHITE;
    }
}

float em(float count) {
    return ImGui::GetFontSize() * count;
}

void text(std::string_view words, ImU32 colour) {
    if (colour != 0) ImGui::PushStyleColor(ImGuiCol_Text, colour);
    words.empty() ? ImGui::TextUnformatted("") : ImGui::TextUnformatted(words.data(), words.data() + words.size());
    if (colour != 0) ImGui::PopStyleColor();
}

void wrapped_text(std::string_view words, ImU32 colour) {
    ImGui::PushTextWrapPos(0);
    text(words, colour);
    ImGui::PopTextWrapPos();
}

void faint_text(std::string_view words) {
    wrapped_text(words, ImGui::GetColorU32(ImGuiCol_TextDisabled));
}

void tooltip(std::string_view words) {
    if (!ImGui::IsItemHovered()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(26));
    text(words);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool selectable_text(std::string_view words, bool is_selected, ImU32 colour) {
    const ImVec2 start = ImGui::GetCursorPos();
    ImGui::PushID(static_cast<int>(start.y));
    const bool is_chosen = ImGui::Selectable("##row", is_selected);
    ImGui::PopID();
    ImGui::SetCursorPos(start);
    text(words, colour);
    return is_chosen;
}

bool menu_entry(std::string_view verb, std::string_view target, ThingType type) {
    const bool is_chosen = selectable_text(verb);
    if (target.empty()) return is_chosen;
    ImGui::SameLine(0, em(0.3F));
    text(target, colour_of(type));
    return is_chosen;
}

void draw_label(ImDrawList& list, ImVec2 at, std::string_view words, ImU32 colour, ImVec2 anchor) {
    if (words.empty()) return;
    const char* end = words.data() + words.size();
    const ImVec2 size = ImGui::CalcTextSize(words.data(), end);
    const ImVec2 corner(at.x - size.x * anchor.x, at.y - size.y * anchor.y);
    list.AddText(corner + ImVec2(1, 1), IM_COL32_BLACK, words.data(), end);
    list.AddText(corner, colour, words.data(), end);
}

bool text_field(const char* label, const char* hint, std::string& value) {
    return ImGui::InputTextWithHint(label, hint, &value,
                                    ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
}

void for_each_row(size_t count, FunctionRef<void(size_t)> draw_row, float height) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), height > 0 ? height : ImGui::GetTextLineHeightWithSpacing());
    while (clipper.Step()) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) draw_row(static_cast<size_t>(row));
    }
}

bool is_pressed(int key, bool with_control) {
    const ImGuiIO& io = ImGui::GetIO();
    return !io.WantTextInput && io.KeyCtrl == with_control && ImGui::IsKeyPressed(key, false);
}

}  // namespace rc::view
