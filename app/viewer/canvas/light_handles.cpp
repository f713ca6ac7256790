#include "viewer/canvas/light_handles.hpp"

#include "diptych/scene/rig_axes.hpp"
#include "viewer/ui/theme.hpp"

namespace diptych {
namespace {

/// A light with no place is shown on a sphere around the scene.
std::vector<dvec3> gripPositions(App& app) {
    const Stage& stage = app.renderer.stage();
    const auto onSphere = [&](const dvec3& outwards) {
        return stage.bounds.center() + 0.6 * stage.radius() * normalize(outwards);
    };
    std::vector<dvec3> grips;
    for (const Light& light : app.workspace.scene().lights)
        grips.push_back(light.hasPosition() ? light.position : onSphere(-light.direction));
    const Settings& settings = app.settings();
    if (settings.keyLight > 0)
        grips.push_back(onSphere(rigDirection(settings.up, settings.keyAzimuth, settings.keyElevation)));
    return grips;
}

}  // namespace

void markLights(App& app, const Projector& projector) {
    const std::vector<Light>& lights = app.workspace.scene().lights;
    const Stage& stage = app.renderer.stage();
    for (std::size_t index = 0; const dvec3& grip : gripPositions(app)) {
        const ImU32 color = index == app.light ? colors::marker : colors::text;
        const bool isKey = index == lights.size();
        const dvec3 direction = isKey ? stage.bounds.center() - grip : lights[index].direction;
        if (isKey || lights[index].type != LightType::Point)
            projector.line(grip, grip + 0.25 * stage.radius() * normalize(direction), color, 1.5F);
        projector.spot(grip, em(0.42F), color);
        ++index;
    }
}

std::optional<std::size_t> lightAt(App& app, const Projector& projector, vec2 point) {
    const std::vector<dvec3> grips = gripPositions(app);
    // The last is drawn on top.
    for (std::size_t index = grips.size(); index-- > 0;) {
        const std::optional<vec2> at = projector.point(grips[index]);
        if (at && distance(*at, point) <= em(0.8F)) return index;
    }
    return std::nullopt;
}

void dragLight(App& app, const Projector& projector, vec2 motion) {
    const std::vector<dvec3> grips = gripPositions(app);
    if (app.light >= grips.size()) return;
    const dvec3 moved = grips[app.light] + projector.inViewPlane(motion, projector.camera().depthOf(grips[app.light]));
    const dvec3 outwards = moved - app.renderer.stage().bounds.center();
    const std::vector<Light>& lights = app.workspace.scene().lights;
    if (app.light >= lights.size()) {
        return app.changeSettings([&](Settings& settings) {
            settings.keyAzimuth = rigAngles(settings.up, outwards).x;
            settings.keyElevation = rigAngles(settings.up, outwards).y;
        });
    }
    Light light = lights[app.light];
    if (light.hasPosition()) {
        light.position = moved;
    } else if (length(outwards) > 0) {
        light.direction = -normalize(outwards);
    }
    changeLight(app.workspace, app.light, light);
}

}  // namespace diptych
