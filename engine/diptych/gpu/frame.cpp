#include "diptych/gpu/frame.hpp"

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "diptych/gpu/shader_settings.hpp"
#include "diptych/scene/rig_axes.hpp"

namespace diptych {
namespace {

dvec4 sectionPlaneOf(const Settings& settings, const DBox& bounds) {
    if (settings.section == SectionAxis::None || bounds.empty()) return {0, 0, 0, 1};
    const int axis = static_cast<int>(settings.section) - 1;
    const dvec4 plane(-dmat3(1)[axis], glm::mix(bounds.low[axis], bounds.high[axis], settings.sectionPosition));
    return settings.sectionFlip ? -plane : plane;
}

gl::Constants viewConstants(const Settings& settings, const Environment& environment) {
    const bool isPath = settings.renderer == RendererKind::Path;
    const bool isRandom = isPath || (settings.renderer == RendererKind::Whitted &&
                                     (settings.samples > 1 || settings.pass == Pass::Occlusion));
    const bool isBlack = environment.isUniform() && maxComponent(vec3(environment.panorama.at(0, 0))) == 0;
    return {{"showsColor", settings.pass == Pass::Color},
            {"showsTerms", showsTerms(settings)},
            {"showsOcclusion", settings.pass == Pass::Occlusion},
            {"isRandom", isRandom},
            {"jitters", isPath || (isRandom && settings.antialias != Antialias::None)},
            {"hasLens", isRandom && settings.aperture > 0 && settings.projection == Projection::Perspective},
            {"hasSection", settings.section != SectionAxis::None},
            {"CLIPS", settings.section != SectionAxis::None},
            {"hasEnvironment", !isBlack},
            {"hasPanorama", !environment.isUniform()},
            {"hasBackdrop", environment.hasBackdrop},
            {"blursBackground", settings.backgroundBlur > 0},
            {"reflectsEnvironment", settings.environmentReflection > 0},
            {"tonemapKind", static_cast<int>(settings.tonemap)}};
}

}  // namespace

Frame::Frame(GpuScene& scene, Shot shot)
    : scene_(&scene),
      shot_(std::move(shot)),
      sectionPlane_(sectionPlaneOf(settings(), scene.stage().bounds)),
      lights_(scene, shot_),
      constants_(scene.constants() | lights_.constants() | settingsConstants(settings()) |
                 viewConstants(settings(), scene.environment().environment())),
      settingsBlock_(packSettings(settings())) {
    // Flat and Gouraud shading need corners, so under them a sphere is its triangles.
    if (settings().shading == Shading::Flat || settings().shading == Shading::Gouraud ||
        settings().renderer == RendererKind::Raster) {
        constants_["hasExactSpheres"] = false;
    }
    frameBlock_ = gl::Buffer(std::vector{pack()});
}

GpuFrame Frame::pack() const {
    const Stage& stage = scene_->stage();
    const Camera& view = camera();
    const dvec2 halfPicture = dvec2(region().picture) / 2.0;
    const Camera::Ray middle = view.rayAt({0, 0});
    const Camera::Ray right = view.rayAt({1, 0});
    const Camera::Ray above = view.rayAt({0, 1});
    const dmat3 rig = worldFromRig(settings().up);
    const dmat4 clip = view.clipFromView();
    const Environment& environment = scene_->environment().environment();
    const auto strength = static_cast<float>(settings().environmentStrength);
    // More samples resolve finer texture detail.
    const double footprint = has("jitters")                            ? 0.5
                             : settings().antialias == Antialias::Ssaa ? 1.0 / settings().supersampling
                                                                       : 1;
    const auto pixelSize = static_cast<float>(footprint * view.halfSize.y / halfPicture.y);
    const Camera& other = shot_.inspected;
    return {.environmentFromStage =
                rotate(dmat4(1), -glm::radians(settings().environmentRotation), dvec3(0, 1, 0)) * dmat4(transpose(rig)),
            .inspectedFromStage = translate(other.clipFromWorld(), stage.origin),
            .inspectedEye =
                other.perspective ? dvec4(other.eye - stage.origin, 1) : dvec4(-other.rayAt({0, 0}).direction, 0),
            .sectionPlane = dvec4(dvec3(sectionPlane_), dot(sectionPlane_, dvec4(stage.origin, 1))),
            .rayOrigin = middle.origin + (view.perspective ? 0 : view.nearPlane) * middle.direction - stage.origin,
            .nearPlane = static_cast<float>(view.nearPlane),
            .rayOriginStepX = (right.origin - middle.origin) / halfPicture.x,
            .farPlane = static_cast<float>(view.farPlane),
            .rayOriginStepY = (above.origin - middle.origin) / halfPicture.y,
            .pixelWidth = view.perspective ? 0 : pixelSize,
            .rayDirection = middle.direction,
            .pixelAngle = view.perspective ? pixelSize : 0,
            .rayDirectionStepX = (right.direction - middle.direction) / halfPicture.x,
            .lensRadius = static_cast<float>(settings().aperture / 2),
            .rayDirectionStepY = (above.direction - middle.direction) / halfPicture.y,
            .focusDepth = static_cast<float>(settings().focusDistance.value_or(view.targetDistance())),
            .eye = view.eye - stage.origin,
            .lightCount = lights_.count(),
            .forward = view.forward(),
            .skyLuminance = strength * scene_->environment().skyLuminance(),
            .up = rig[1],
            // Just under the lowest point, so that a floor of the scene's own is not level with it.
            .groundHeight = static_cast<float>(floorHeight(settings().up, stage.bounds) - dot(stage.origin, rig[1]) -
                                               1e-4 * stage.radius()),
            .center = stage.bounds.center() - stage.origin,
            .radius = static_cast<float>(stage.radius()),
            .environmentScale = strength * (environment.isUniform() ? vec3(environment.panorama.at(0, 0)) : vec3(1)),
            .topRoot = scene_->trees().topRoot(),
            .pictureSize = region().picture,
            .regionOffset = region().offset,
            .regionSize = region().size,
            .depthToClip = view.perspective ? dvec2(-clip[2].z, clip[3].z) : dvec2(clip[3].z, -clip[2].z)};
}

void Frame::bind() const {
    settingsBlock_.bindUniforms(settingsBlock);
    frameBlock_.bindUniforms(frameBlock);
    lights_.bind();
    scene_->bind();
}

void Frame::bindForShading() const {
    const bool isPbr = settings().shading == Shading::Pbr;
    if (isPbr && has("hasGloss")) scene_->bindGgxTable();
    if (has("blursBackground") || (!tracesPaths(settings()) && (isPbr || has("hasBlur"))))
        scene_->environment().bindPrefiltered(scene_->shaders());
    if (tracesPaths(settings())) {
        scene_->environment().bindDistribution();
        scene_->bindEmitters();
    }
    bind();
}

}  // namespace diptych
