#include "diptych/scene/camera.hpp"

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "diptych/core/error.hpp"
#include "diptych/scene/rig_axes.hpp"

namespace diptych {
namespace {

constexpr double framingMargin = 1.04;

dmat3 axesFor(const dvec3& backwards, const Settings& settings) {
    const dmat3 rig = worldFromRig(settings.up);
    dvec3 right = cross(rig[1], backwards);
    // Straight down or up, the front of the scene lies towards the bottom or the top of the picture.
    right = length(right) > 1e-9 ? normalize(right) : rig[0];
    return {right, cross(backwards, right), backwards};
}

dvec3 backwardsFor(const Settings& settings, const dvec3& target) {
    const bool faceOn = settings.projection == Projection::Oblique;
    const dvec3 backwards = settings.cameraPosition ? normalize(*settings.cameraPosition - target)
                            : faceOn ? rigDirection(settings.up, 90 * std::round(settings.azimuth / 90), 0)
                                     : rigDirection(settings.up, settings.azimuth, settings.elevation);
    if (settings.projection != Projection::Isometric) return backwards;
    return normalize(mix(dvec3(1), dvec3(-1), lessThan(backwards, dvec3(-1e-9))));
}

/// The distance from the target at which all of `bounds` is in view; `slope` is half the view's size at depth 1.
double framingDistance(const Camera& camera, const DBox& bounds, dvec2 slope) {
    double needed = 0;
    for (int index = 0; index < 8 && !bounds.empty(); ++index) {
        const dvec3 corner = transpose(camera.axes) * (bounds.corner(index) - camera.target);
        const dvec2 depths = framingMargin * abs(dvec2(corner) - corner.z * camera.slant) / slope;
        const double fitting = std::max(depths.x, depths.y) + (camera.perspective ? corner.z : 0);
        needed = std::max({needed, fitting, 1.5 * corner.z});
    }
    return needed > 0 ? needed : 1;
}

void placeClipPlanes(Camera& camera, const Settings& settings, const DBox& bounds) {
    const DBox seen = bounds.transformed(camera.viewFromWorld());
    const double reach = std::max(bounds.radius(), 1e-3 * camera.targetDistance());
    const double nearest = seen.empty() ? 0 : -seen.high.z;
    const double farthest = seen.empty() ? 0 : -seen.low.z;
    if (camera.perspective) {
        const double least = 1e-4 * std::min(camera.targetDistance(), reach);
        camera.nearPlane = std::max(settings.nearPlane.value_or(nearest / 2), least);
    } else {
        camera.nearPlane = settings.nearPlane.value_or(nearest - 0.01 * reach);
    }
    camera.farPlane = std::max(settings.farPlane.value_or(farthest + (camera.perspective ? 4 : 0.01) * reach),
                               camera.nearPlane + 1e-6 * reach);
}

}  // namespace

dmat4 Camera::viewFromWorld() const {
    return translate(dmat4(transpose(axes)), -eye);
}

dmat4 Camera::clipFromView() const {
    const double range = farPlane - nearPlane;
    dmat4 matrix = scale(dmat4(1), dvec3(1.0 / halfSize, 1));
    if (perspective) {
        matrix[2] = {0, 0, nearPlane / range, -1};
        matrix[3] = {0, 0, nearPlane * farPlane / range, 0};
    } else {
        matrix[2] = dvec4(-slant / halfSize, 1 / range, 0);
        matrix[3] = dvec4(-slant / halfSize * targetDistance(), farPlane / range, 1);
    }
    return matrix;
}

Camera::Ray Camera::rayAt(dvec2 point) const {
    if (perspective) return {eye, axes * dvec3(point * halfSize, -1)};
    return {eye + axes * dvec3(point * halfSize + slant * targetDistance(), 0), axes * dvec3(-slant, -1)};
}

Camera makeCamera(const Settings& settings, const DBox& bounds, double aspect, DBox extent) {
    Camera camera{.target = settings.cameraTarget.value_or(bounds.center()),
                  .perspective = settings.projection == Projection::Perspective};
    if (settings.cameraPosition == camera.target) throw Error("camera-position and camera-target are the same point");
    if (settings.nearPlane && settings.farPlane && *settings.nearPlane >= *settings.farPlane) {
        throw Error("near ({}) must be less than far ({})", *settings.nearPlane, *settings.farPlane);
    }
    camera.axes = axesFor(backwardsFor(settings, camera.target), settings);
    if (settings.projection == Projection::Oblique) {
        camera.slant = dvec2(std::sqrt(0.5) * (settings.oblique == Oblique::Cabinet ? 0.5 : 1));
    }

    const dvec2 slope = std::tan(glm::radians(settings.fov) / 2) * dvec2(aspect, 1);
    const double away = settings.cameraPosition ? distance(*settings.cameraPosition, camera.target)
                                                : framingDistance(camera, bounds, slope);
    const bool keepsEye = settings.cameraPosition && settings.projection != Projection::Isometric;
    camera.eye = keepsEye ? *settings.cameraPosition : camera.target + away * camera.axes[2];
    camera.halfSize =
        camera.perspective ? slope : settings.orthoHeight.value_or(2 * away * slope.y) / 2 * dvec2(aspect, 1);
    extent.add(bounds);
    placeClipPlanes(camera, settings, extent);
    return camera;
}

dmat4 regionFromPicture(const Region& region, dvec2 jitter) {
    const dvec2 size(region.size);
    const dvec2 shift = (dvec2(region.picture) - size - 2.0 * (dvec2(region.offset) + jitter)) / size;
    return scale(translate(dmat4(1), dvec3(shift, 0)), dvec3(dvec2(region.picture) / size, 1));
}

}  // namespace diptych
