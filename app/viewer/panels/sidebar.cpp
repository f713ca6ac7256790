#include "viewer/panels/panels.hpp"
#include "viewer/ui/widgets.hpp"

namespace diptych {

void showSidebar(App& app) {
    if (const auto clicked = ui::segments(panels, app.panel, ImGui::GetContentRegionAvail().x)) app.panel = *clicked;
    const Panel& panel = panels.at(app.panel);
    ImGui::BeginChild(std::string(panel.name).c_str(), {ImGui::GetContentRegionAvail().x + em(0.5F), 0}, false,
                      ImGuiWindowFlags_AlwaysVerticalScrollbar);
    const bool wasActive = ImGui::IsAnyItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left);
    const EditStamp before = app.workspace.stamp();
    panel.show(app);
    // A slider that is being dragged gets the quick pictures that a camera drag does.
    if (wasActive && app.workspace.stamp() != before) app.isDragging = true;
    ImGui::EndChild();
}

}  // namespace diptych
