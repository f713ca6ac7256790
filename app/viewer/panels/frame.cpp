#include "viewer/panels/panels.hpp"

namespace diptych {

void beginFixedWindow(const char* name, const Rect& rect, ImGuiWindowFlags flags) {
    ImGui::SetNextWindowPos(toImGui(rect.low));
    ImGui::SetNextWindowSize(toImGui(rect.size()));
    ImGui::Begin(
        name, nullptr,
        ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus | flags);
}

void showInterface(App& app) {
    const vec2 window = max(fromImGui(ImGui::GetIO().DisplaySize), vec2(em(30), em(12)));
    const float bar = std::round(em(2.25F));
    const float sidebar = app.showsSidebar ? std::round(em(22)) : 0;
    app.canvas = {{0, bar}, window - vec2(sidebar, bar)};
    if (app.panes.places().empty()) app.panes.place(arrange(app.layout, app.canvas, app.divider), 1);

    const ImVec2 barPadding(em(0.5F), std::floor((bar - ImGui::GetFrameHeight()) / 2));
    const auto showBar = [&](const char* name, const Rect& rect, void (*show)(App&)) {
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, barPadding);
        beginFixedWindow(name, rect, ImGuiWindowFlags_NoScrollWithMouse);
        ImGui::PopStyleVar();
        show(app);
        ImGui::End();
    };
    showBar("menus", {{0, 0}, {window.x, bar}}, showMenuBar);
    showBar("status", {{0, window.y - bar}, window}, showStatusBar);
    if (!app.showsSidebar) return;
    beginFixedWindow("sidebar", {{app.canvas.high.x, bar}, {window.x, app.canvas.high.y}},
                     ImGuiWindowFlags_NoScrollWithMouse);
    showSidebar(app);
    ImGui::End();
}

}  // namespace diptych
