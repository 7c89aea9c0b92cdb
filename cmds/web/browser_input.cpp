#include "cmds/web/browser_input.hpp"

#include <algorithm>
#include <array>

#include <imgui.h>

#include "libs/text/encoding.hpp"

namespace rc::view {
namespace {

/// A key with a character has the code of its capital, and these have codes from here on.
constexpr int kFirstNamedKey = 256;
constexpr std::array<std::pair<std::string_view, ImGuiKey>, 13> kNamedKeys = {{{"Tab", ImGuiKey_Tab},
                                                                               {"ArrowLeft", ImGuiKey_LeftArrow},
                                                                               {"ArrowRight", ImGuiKey_RightArrow},
                                                                               {"ArrowUp", ImGuiKey_UpArrow},
                                                                               {"ArrowDown", ImGuiKey_DownArrow},
                                                                               {"PageUp", ImGuiKey_PageUp},
                                                                               {"PageDown", ImGuiKey_PageDown},
                                                                               {"Home", ImGuiKey_Home},
                                                                               {"End", ImGuiKey_End},
                                                                               {"Delete", ImGuiKey_Delete},
                                                                               {"Backspace", ImGuiKey_Backspace},
                                                                               {"Enter", ImGuiKey_Enter},
                                                                               {"Escape", ImGuiKey_Escape}}};

void map_keys(ImGuiIO& io) {
    for (const auto& [name, key] : kNamedKeys) io.KeyMap[key] = kFirstNamedKey + key;
    constexpr std::array<std::pair<ImGuiKey, char>, 7> kLetters = {{{ImGuiKey_Space, ' '},
                                                                    {ImGuiKey_A, 'A'},
                                                                    {ImGuiKey_C, 'C'},
                                                                    {ImGuiKey_V, 'V'},
                                                                    {ImGuiKey_X, 'X'},
                                                                    {ImGuiKey_Y, 'Y'},
                                                                    {ImGuiKey_Z, 'Z'}}};
    for (const auto& [key, letter] : kLetters) io.KeyMap[key] = letter;
}

void take_key(ImGuiIO& io, const BrowserEvent& event) {
    for (const auto& [name, key] : kNamedKeys) {
        if (name == event.key) io.KeysDown[kFirstNamedKey + key] = event.down;
    }
    std::string_view rest = event.key;
    const char32_t character = rest.empty() ? 0 : take_character(rest);
    if (character == 0 || !rest.empty()) return;
    if (character < 0x80) io.KeysDown[std::toupper(static_cast<int>(character))] = event.down;
    if (event.down && !event.control) io.AddInputCharacter(character);
}

/// Gives whether a key or a button has changed.
bool take(ImGuiIO& io, const BrowserEvent& event) {
    io.KeyCtrl = event.control;
    io.KeyShift = event.shift;
    if (event.type == "wheel") {
        io.MouseWheelH += event.x;
        io.MouseWheel += event.y;
    } else if (event.type == "leave") {
        io.MousePos = {-FLT_MAX, -FLT_MAX};
    } else if (event.type == "blur") {
        std::ranges::fill(io.KeysDown, false);
    } else if (event.type == "key") {
        take_key(io, event);
        return true;
    } else {
        io.MousePos = {event.x, event.y};
        bool has_changed = false;
        for (int button = 0; button < 3; ++button) {
            const bool is_down = (event.buttons >> button & 1) != 0;
            has_changed = std::exchange(io.MouseDown[button], is_down) != is_down || has_changed;
        }
        return has_changed;
    }
    return false;
}

}  // namespace

void BrowserInput::next_frame() {
    ImGuiIO& io = ImGui::GetIO();
    map_keys(io);
    for (bool has_changed = false; !has_changed && !waiting_.empty(); waiting_.pop_front())
        has_changed = take(io, waiting_.front());
}

}  // namespace rc::view
