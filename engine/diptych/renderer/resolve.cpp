#include "diptych/renderer/resolve.hpp"

#include "diptych/renderer/guides.hpp"
#include "diptych/scene/rig_axes.hpp"

namespace diptych {
namespace {

/// A room needs a wider view than an object does.
constexpr double indoorFov = 60;

/// A camera off to the side that sees both `inspected` and the scene.
Camera observerOf(const Camera& inspected, const Settings& settings, DBox bounds, double aspect) {
    for (const dvec3& corner : frustumCorners(inspected)) bounds.add(corner);
    bounds.add(inspected.eye);
    const Settings outside{
        .azimuth = rigAngles(settings.up, inspected.axes[2]).x + 60, .elevation = 25, .up = settings.up};
    return makeCamera(outside, bounds, aspect);
}

bool showsNumbers(Pass pass) {
    return pass == Pass::Material || pass == Pass::Object || pass == Pass::Triangle || pass == Pass::Overdraw ||
           pass == Pass::Cost;
}

}  // namespace

Camera resolveCamera(const PackedScene& scene, Settings settings, ivec2 size) {
    if (settings.inside && !settings.cameraPosition) {
        if (const auto view = scene.insideView(settings.up)) {
            settings.cameraPosition = view->eye;
            settings.cameraTarget = settings.cameraTarget.value_or(view->target);
            if (settings.fov == Settings().fov) settings.fov = indoorFov;
        }
    }
    return makeCamera(settings, scene.stage.bounds, static_cast<double>(size.x) / size.y, scene.stage.extent);
}

Shot resolveShot(const PackedScene& scene, Settings settings, const Region& region) {
    const Camera own = resolveCamera(scene, settings, region.picture);
    const DBox& bounds = scene.stage.bounds;
    if (settings.indoorLight > 0 && own.perspective && bounds.distanceTo(own.eye) == 0 &&
        scene.enclosure()->surrounds(own.eye)) {
        settings.headlight += settings.indoorLight;
    }
    // Numbers cannot be averaged, and only a tracer has a cost to show.
    if (showsNumbers(settings.pass)) {
        settings.antialias = Antialias::None;
        settings.samples = 1;
        if (settings.renderer == RendererKind::Path || settings.pass == Pass::Cost)
            settings.renderer = RendererKind::Whitted;
    }
    // With no surfaces there is nothing to trace, or to cast a shadow.
    if (!drawsSurfaces(settings)) {
        settings.renderer = RendererKind::Raster;
        settings.shadows = false;
    }
    if (settings.renderer == RendererKind::Path) settings.shading = Shading::Pbr;
    settings.ground = settings.ground && settings.shadows && settings.pass == Pass::Color;

    const double aspect = static_cast<double>(region.picture.x) / region.picture.y;
    if (!settings.frustumView) return {settings, own, region, own};
    Camera inspected = own;
    // The automatic far plane lies well beyond the scene, where it would dwarf it.
    const double farthest = -bounds.transformed(own.viewFromWorld()).low.z;
    if (!settings.farPlane) inspected.farPlane = std::max(1.02 * farthest, own.nearPlane + 0.1 * scene.stage.radius());
    return {settings, observerOf(inspected, settings, bounds, aspect), region, inspected};
}

}  // namespace diptych
