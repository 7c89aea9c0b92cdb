#include "view/panels/theme.hpp"

#include "view/panels/ui.hpp"

namespace rc::view {
namespace {

void set_font(float scale, float density) {
    ImGuiIO& io = ImGui::GetIO();
    io.FontGlobalScale = 1 / density;
    for (const char* path : {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf",
                             "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf"}) {
        std::error_code ignored;
        if (std::filesystem::is_regular_file(path, ignored) &&
            io.Fonts->AddFontFromFileTTF(path, std::round(15 * scale * density)) != nullptr)
            return;
    }
    ImFontConfig built_in;
    built_in.SizePixels = std::round(13 * scale * density);
    io.Fonts->AddFontDefault(&built_in);
}

void set_style(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 5;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 3;
    style.ItemSpacing = {6, 4};
    style.ScaleAllSizes(scale);
    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImU32 colour) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(colour);
    };
    paint({ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_MenuBarBg}, IM_COL32(30, 28, 26, 242));
    paint({ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_FrameBg, ImGuiCol_Tab}, IM_COL32(56, 51, 44, 255));
    paint({ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_ResizeGrip}, IM_COL32(78, 69, 56, 255));
    paint({ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_FrameBgHovered, ImGuiCol_TabHovered,
           ImGuiCol_TabActive},
          IM_COL32(112, 94, 62, 255));
    paint({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_FrameBgActive, ImGuiCol_SliderGrab},
          IM_COL32(150, 120, 64, 255));
    paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive}, kAccentColour);
    paint({ImGuiCol_TextDisabled}, IM_COL32(165, 158, 146, 255));
}

}  // namespace

void set_theme(float scale, float density) {
    set_font(scale, density);
    set_style(scale);
}

}  // namespace rc::view
