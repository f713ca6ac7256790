#include "viewer/panels/panels.hpp"
#include "viewer/widgets.hpp"

namespace diptych {
namespace {

struct Panel {
    std::string_view name;
    std::string_view help;
    void (*show)(App&);
};

/// In the order of `Tab`.
constexpr auto panels = std::to_array<Panel>({
    {"Look", "Renderers, shading and every setting", showLookPanel},
    {"Parts", "Hide, isolate, move, turn and scale", showPartsPanel},
    {"Material", "Colours, finish and maps", showMaterialPanel},
    {"Lights", "The environment and the lights", showLightsPanel},
    {"Inspect", "Why a pixel has its colour, and the matrices", showInspectPanel},
    {"Model", "What the file holds, and what was repaired", showModelPanel},
});

void showSidebar(App& app) {
    std::array<std::string_view, panels.size()> names;
    std::array<std::string_view, panels.size()> helps;
    std::ranges::transform(panels, names.begin(), &Panel::name);
    std::ranges::transform(panels, helps.begin(), &Panel::help);
    const auto current = static_cast<std::size_t>(app.tab);
    if (const auto clicked = ui::segments(names, current, helps, ImGui::GetContentRegionAvail().x))
        app.tab = static_cast<Tab>(*clicked);
    ImGui::BeginChild(std::string(names.at(current)).c_str(), {ImGui::GetContentRegionAvail().x + em(0.5F), 0}, false,
                      ImGuiWindowFlags_AlwaysVerticalScrollbar);
    panels.at(current).show(app);
    ImGui::EndChild();
}

}  // namespace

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
    const Edits& edits = app.workspace.edits();
    const bool wasActive = ImGui::IsAnyItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left);
    const Edits before = wasActive ? edits : Edits();
    showSidebar(app);
    // A slider that is being dragged gets the quick pictures that a camera drag does.
    if (wasActive && edits != before) app.isDragging = true;
    ImGui::End();
}

}  // namespace diptych
