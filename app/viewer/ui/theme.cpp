#include "viewer/ui/theme.hpp"

#include <initializer_list>

namespace diptych {

void applyTheme(float scale) {
    ImGui::StyleColorsDark();
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {8, 5};
    style.ItemInnerSpacing = {3, 4};
    style.IndentSpacing = 14;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 6;
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.TabRounding = style.ChildRounding = 4;
    style.PopupRounding = 6;
    style.ScaleAllSizes(scale);

    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> slots) {
        for (const ImGuiCol slot : slots) style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(color);
    };
    paint(colors::text, {ImGuiCol_Text});
    paint(colors::faint, {ImGuiCol_TextDisabled});
    paint(IM_COL32(31, 32, 36, 255), {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg});
    paint(IM_COL32(38, 40, 45, 255), {ImGuiCol_PopupBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint(IM_COL32(48, 50, 57, 255), {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_Tab});
    paint(IM_COL32(64, 67, 76, 255),
          {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
           ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
    paint(colors::accent, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_PlotHistogram});
    paint(IM_COL32(132, 178, 244, 255), {ImGuiCol_CheckMark});
    paint(IM_COL32(0, 0, 0, 0), {ImGuiCol_ScrollbarBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(IM_COL32(0, 0, 0, 130), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace diptych
