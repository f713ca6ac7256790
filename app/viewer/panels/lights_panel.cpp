#include "diptych/core/limits.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/ui/color_control.hpp"
#include "viewer/ui/widgets.hpp"

namespace diptych {
namespace {

void showLight(Light& light, const Light& original, double step) {
    using enum LightType;
    ui::row("Intensity",
            "A white surface shows 1 under a directional light of 1, or a point light of 1 at distance 1. A "
            "rectangle's is its radiance.",
            light.intensity, original.intensity, [](vec3& color) { ui::color(color, limits::coordinate, 0); });
    if (light.hasPosition())
        ui::row("Position", "Or drag its dot in the picture", light.position, original.position,
                [&](dvec3& v) { ui::drag(v, step); });
    if (light.type != Point) {
        ui::row("Direction", "The way the light travels", light.direction, original.direction, [](dvec3& direction) {
            dvec3 edited = direction;
            ui::drag(edited, 0.005 * length(direction));
            if (length(edited) > 1e-6) direction = edited;
        });
    }
    if (light.type == Rect) {
        ui::row("Size", "Its width and height", light.size, original.size,
                [&](dvec2& size) { ui::drag(std::span(&size.x, 2), step, 1e-9, limits::coordinate); });
    } else {
        ui::row("Radius", "Softens shadows. A directional light's is in degrees.", light.radius, original.radius,
                [&](double& radius) {
                    ui::drag(std::span(&radius, 1), light.hasPosition() ? step / 4 : 0.05, 0,
                             light.hasPosition() ? limits::coordinate : 45);
                });
    }
    if (light.type != Spot) return;
    ui::row("Angle", "From its axis to its edge, in degrees", light.angle, original.angle,
            [](double& v) { ui::slider(v, 1, 180, 90); });
    ui::row("Softness", "The share of the angle over which it fades", light.softness, original.softness,
            [](double& v) { ui::slider(v, 0, 1, 1); });
}

void showSceneLights(App& app) {
    const std::vector<Light>& lights = app.workspace.scene().lights;
    const Stage& stage = app.renderer.stage();
    constexpr std::array<std::string_view, lightTypeNames.size()> names{"+ Point", "+ Directional", "+ Spot", "+ Rect"};
    const auto added = ui::segments(names, names.size(), std::array<std::string_view, 1>{"Adds a light"},
                                    ImGui::GetContentRegionAvail().x);
    if (added && lights.size() < limits::lights) {
        app.light = lights.size();
        changeLight(app.workspace, app.light,
                    newLight(static_cast<LightType>(*added), stage.bounds, app.settings().up));
    }
    if (lights.empty())
        return ui::wrappedText("Drag a light's dot in the picture to move it. The key light has one too.");

    std::vector<std::string> labels;
    for (const Light& light : lights)
        labels.push_back(
            fmt::format("{}: {}", labels.size() + 1, lightTypeNames.at(static_cast<std::size_t>(light.type))));
    ui::row("Editing", "A click on a light's dot picks it too", app.light, app.light, [&](std::size_t& index) {
        ui::choice(index, std::vector<std::string_view>(labels.begin(), labels.end()));
    });
    if (app.light >= lights.size()) return;
    Light light = lights[app.light];
    const std::vector<Light>& opened = app.workspace.original().scene.lights;
    const bool wasOpened = app.light < opened.size() && opened[app.light].type == light.type;
    showLight(light, wasOpened ? opened[app.light] : newLight(light.type, stage.bounds, app.settings().up),
              stage.radius() / 200);
    if (light != lights[app.light]) changeLight(app.workspace, app.light, light);
    if (ui::button("Remove this light", "Ctrl+Z brings it back", -em(1.2F))) {
        removeLight(app.workspace, app.light);
        app.light = 0;
    }
}

}  // namespace

void showLightsPanel(App& app) {
    ui::heading("Lights");
    showSceneLights(app);
    ui::heading("Environment");
    showSetting(app, "environment");
    showSetting(app, "environment-strength", "Strength");
    showSetting(app, "environment-rotation", "Rotation");
    showSetting(app, "background-blur");
    ui::heading("Rig");
    for (const char* name : {"key-light", "key-azimuth", "key-elevation", "headlight", "ambient", "ground"})
        showSetting(app, name);
}

}  // namespace diptych
