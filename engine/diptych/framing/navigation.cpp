#include "diptych/framing/navigation.hpp"

#include <cmath>

#include "diptych/scene/rig_axes.hpp"

namespace diptych {
namespace {

constexpr double steepest = 89.9;

/// The camera's way backwards, turned.
dvec3 turned(const Settings& settings, const Camera& camera, dvec2 degrees) {
    const dvec2 angles = rigAngles(settings.up, camera.axes[2]) + degrees;
    return rigDirection(settings.up, angles.x, std::clamp(angles.y, -steepest, steepest));
}

}  // namespace

void holdCamera(Settings& settings, const Camera& camera) {
    settings.cameraPosition = camera.eye;
    settings.cameraTarget = camera.target;
    settings.inside = false;
    // An inside view has a field of its own.
    const double fov = glm::degrees(2 * std::atan(camera.halfSize.y));
    if (camera.perspective && std::abs(fov - settings.fov) > 1e-6) settings.fov = std::round(fov * 1e6) / 1e6;
}

void orbit(Settings& settings, const Camera& camera, dvec2 degrees) {
    holdCamera(settings, camera);
    if (settings.projection == Projection::Isometric) settings.projection = Projection::Orthographic;
    settings.cameraPosition = camera.target + camera.targetDistance() * turned(settings, camera, degrees);
}

void lookAround(Settings& settings, const Camera& camera, dvec2 degrees) {
    holdCamera(settings, camera);
    settings.cameraTarget = camera.eye - camera.targetDistance() * turned(settings, camera, degrees);
}

void slide(Settings& settings, const Camera& camera, const dvec3& offset) {
    holdCamera(settings, camera);
    settings.cameraPosition = camera.eye + offset;
    settings.cameraTarget = camera.target + offset;
}

void zoom(Settings& settings, const Camera& camera, double factor) {
    holdCamera(settings, camera);
    // Nearer, and doubles could not tell the eye from the target; farther, and floats would overflow.
    const double away = std::clamp(factor * camera.targetDistance(), 1e-9 * (length(camera.target) + 1), 1e12);
    settings.cameraPosition = camera.target + away * camera.axes[2];
    if (settings.orthoHeight) *settings.orthoHeight *= away / camera.targetDistance();
}

void frameScene(Settings& settings, double azimuth, double elevation) {
    settings.cameraPosition.reset();
    settings.cameraTarget.reset();
    settings.orthoHeight.reset();
    settings.inside = false;
    settings.azimuth = azimuth;
    settings.elevation = elevation;
}

void frameScene(Settings& settings, const Camera& camera) {
    const dvec2 angles = rigAngles(settings.up, camera.axes[2]);
    frameScene(settings, angles.x, angles.y);
}

}  // namespace diptych
