#include "common/comparison.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/ui/widgets.hpp"

namespace diptych {
namespace {

void showSteps(App& app) {
    constexpr std::array<std::string_view, comparisonStepNames.size()> names{"Matched", "Shadow", "Reflect", "Refract",
                                                                             "Indirect"};
    constexpr std::array<std::string_view, comparisonStepNames.size()> helps{
        "No secondary rays: the two panes agree.", "Adds shadows: a map of depths against exact rays.",
        "Adds mirrors: only the tracer's show the scene.", "Adds refraction: only the tracer's glass bends light.",
        "Adds light that has bounced, by path tracing. The rasterizer makes do with ambient occlusion."};
    PaneSettings& panes = app.workspace.panes();
    const std::optional<ComparisonStep> step = stepOf(panes[rasterPane], panes[tracedPane]);
    ui::heading("What tracing adds");
    if (const auto clicked = ui::segments(names, step ? static_cast<std::size_t>(*step) : names.size(), helps,
                                          ImGui::GetContentRegionAvail().x)) {
        applyStep(static_cast<ComparisonStep>(*clicked), panes[rasterPane], panes[tracedPane]);
        app.notice = {std::string(helps.at(*clicked))};
    }
}

void showPaneChoice(App& app) {
    const std::vector<Place>& places = app.panes.places();
    if (places.size() == 1) return;
    const std::vector<std::string_view> names = places.size() == 2 ? std::vector<std::string_view>{"Left", "Right"}
                                                                   : std::vector<std::string_view>{"1", "2", "3", "4"};
    constexpr std::array<std::string_view, 1> help{
        "The pane that the controls show, and that is exported. A click in a pane picks it too."};
    ui::beginRow("Pane", help.front());
    if (const auto clicked =
            ui::segments(names, app.activePane - places.front().pane, help, ImGui::CalcItemWidth() - em(5.4F)))
        app.activePane = places[*clicked].pane;
    ImGui::SameLine();
    ImGui::Checkbox("Linked", &app.panesAreLinked);
    ui::tooltip("Changes go to every pane, but for the renderer. Untick it to set one pane alone.");
    ui::endRow("", false);
}

/// The name without what the group's others share, where that saves room.
std::string shortLabel(std::string_view name) {
    constexpr std::string_view longest = "environment-";
    return name.starts_with(longest) ? "Env. " + std::string(name.substr(longest.size())) : ui::labelOf(name);
}

void showAllSettings(App& app) {
    ui::heading("All settings");
    const SettingGroup* group = nullptr;
    bool isOpen = false;
    ImGui::PushID("all");
    for (const Setting& setting : settingTable()) {
        if (std::exchange(group, setting.group) != setting.group)
            isOpen = ImGui::CollapsingHeader(std::string(group->title).c_str());
        if (!isOpen) continue;
        showSetting(app, setting.name, shortLabel(setting.name));
        if (setting.name == "focus-distance" &&
            ui::button("Click to focus", "The next click in the picture sets the focus distance", -em(1.2F))) {
            app.tool = Tool::Focus;
            app.notice = {"Click what should be sharp."};
        }
    }
    ImGui::PopID();
}

}  // namespace

void showLookPanel(App& app) {
    if (app.layout != Layout::Shadings) showSteps(app);
    ui::heading("Shading");
    showPaneChoice(app);
    for (const char* name : {"renderer", "shading", "draw", "pass", "shadows"}) showSetting(app, name);
    if (!app.workspace.scene().materials.empty()) {
        ui::heading("Material");
        showMaterialChoice(app);
        const bool isPbr = app.settings().shading == Shading::Pbr || app.settings().renderer == RendererKind::Path;
        for (const char* name : {"diffuse", "specular", isPbr ? "roughness" : "shininess"})
            showMaterialField(app, name);
    }
    ui::heading("Light");
    for (const char* name : {"environment", "key-light", "key-azimuth", "exposure"}) showSetting(app, name);
    showAllSettings(app);
}

}  // namespace diptych
