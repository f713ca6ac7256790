#include "diptych/gpu/sun_windows.hpp"

#include <glm/ext/matrix_transform.hpp>

#include "diptych/scene/rig_axes.hpp"

namespace diptych {
namespace {

/// A map must be this many times finer than the one around it to be worth drawing.
constexpr double leastGain = 4;

/// How far ahead the camera looks at things. One that skims a floor sees that close by, however far off its target is.
double focusDepth(const Stage& stage, const Shot& shot) {
    const Camera& camera = shot.camera;
    const double height =
        dot(camera.eye, worldFromRig(shot.settings.up)[1]) - floorHeight(shot.settings.up, stage.bounds);
    const bool standsWithin = camera.perspective && height > 0 && camera.targetDistance() > 50 * height;
    return standsWithin ? std::max(8 * height, 1e-3 * camera.targetDistance()) : camera.targetDistance();
}

}  // namespace

dmat4 lightFromWorld(const Stage& stage, const dvec3& direction) {
    const dvec3 towards = -normalize(direction);
    const dvec3 across = anyPerpendicular(towards);
    return translate(dmat4(transpose(dmat3(across, cross(towards, across), towards))), -stage.origin);
}

std::vector<SunWindow> sunWindows(const Stage& stage, const Shot& shot, const dvec3& direction, int most) {
    const dmat4 toLight = lightFromWorld(stage, direction);
    const DBox seen = stage.bounds.transformed(toLight);
    // The margin keeps the map's rim empty, for look-ups beyond it.
    const double whole = 0.51 * std::max({seen.size().x, seen.size().y, 1e-3 * stage.radius()});
    // Depth reaches on past the scene, to where its shadow meets the ground.
    const double range = seen.size().z + 4 * stage.radius();
    std::vector<SunWindow> windows{
        {dvec3(dvec2(seen.center()), seen.high.z + 0.01 * stage.radius() - range / 2), whole, range}};

    const Camera& camera = shot.camera;
    const double depth = focusDepth(stage, shot);
    const double viewWidth = camera.heightAt(depth) * std::max(camera.halfSize.x / camera.halfSize.y, 1.0);
    const double finest = std::exp2(std::ceil(std::log2(viewWidth)));
    const int count = static_cast<int>(std::clamp(std::log(whole / finest) / std::log(leastGain), 0.0, most - 1.0));
    const dvec3 focus = transformPoint(toLight, camera.eye + depth * camera.forward());
    for (int step = count - 1; step >= 0; --step) {
        const double halfWidth = finest * std::pow(whole / finest, static_cast<double>(step) / count);
        // Whole texels, so that edges do not crawl. The offset keeps a round target from flipping between two steps.
        const double grid = halfWidth / 4;
        windows.push_back({floor(focus / grid + 0.47) * grid, halfWidth, 64 * halfWidth});
    }
    return windows;
}

}  // namespace diptych
