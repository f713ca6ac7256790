#include "diptych/gpu/frame.hpp"

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "diptych/core/limits.hpp"
#include "diptych/gpu/shader_settings.hpp"

namespace diptych {
namespace {

static_assert(static_cast<int>(LightType::Rect) == rectLight && static_cast<int>(LightType::Glow) == glowLight);
static_assert(limits::lights + mostDerivedLights + 2 <= mostLights);

constexpr double keyLightDegrees = 4;

bool isRectangle(const Light& light) {
    return light.type == LightType::Rect || light.type == LightType::Panel;
}

/// About what a light gives the middle of the stage.
double strengthOf(const Light& light, const Stage& stage) {
    if (!light.hasPosition()) return luminance(light.intensity);
    const double reach = std::max(distance(light.position, stage.bounds.center()), stage.radius() / 2);
    return luminance(light.intensity) * (isRectangle(light) ? light.size.x * light.size.y / pi : 1) / (reach * reach);
}

std::vector<Light> gatherLights(GpuScene& scene, const Shot& shot) {
    const Settings& settings = shot.settings;
    std::vector<Light> lights = scene.stage().lights;
    lights.push_back({.type = LightType::Directional,
                      .direction = -rigDirection(settings.up, settings.keyAzimuth, settings.keyElevation),
                      .intensity = vec3(static_cast<float>(settings.keyLight)),
                      .radius = keyLightDegrees});
    // A parallel view's eye is infinitely far away.
    const Camera::Ray middle = shot.camera.rayAt({0, 0});
    lights.push_back(
        {.type = LightType::Headlight,
         .position = middle.origin - (shot.camera.perspective ? 0 : 1e4 * scene.stage().radius()) * middle.direction,
         .intensity = vec3(static_cast<float>(settings.headlight))});
    if (settings.renderer != RendererKind::Path || settings.pass != Pass::Color) {
        std::ranges::copy(scene.derivedLights(), std::back_inserter(lights));
    }
    std::erase_if(lights, [](const Light& light) { return maxComponent(light.intensity) <= 0; });
    std::ranges::stable_sort(lights, std::greater(),
                             [&](const Light& light) { return strengthOf(light, scene.stage()); });
    lights.resize(std::min<std::size_t>(lights.size(), mostLights));
    return lights;
}

GpuLight packLight(const Light& light, const dvec3& origin) {
    GpuLight packed{.position = light.position - origin,
                    .type = static_cast<int>(light.type),
                    .direction = normalize(light.direction),
                    .radius = static_cast<float>(
                        light.type == LightType::Directional ? std::tan(glm::radians(light.radius)) : light.radius),
                    .intensity = light.intensity,
                    .shadow = -1};
    if (isRectangle(light)) {
        packed.shape = dvec4(light.widthAxis() * light.size.x, light.size.y) / 2.0;
        packed.radius = static_cast<float>(std::sqrt(light.size.x * light.size.y / pi));
    } else {
        const double edge = std::cos(glm::radians(light.angle));
        // smoothstep is undefined where its edges meet.
        packed.shape =
            dvec4(edge, std::max(std::cos(glm::radians(light.angle * (1 - light.softness))), edge + 1e-6), 0, 0);
    }
    return packed;
}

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
    const bool showsTerms =
        settings.pass == Pass::Ambient || settings.pass == Pass::Diffuse || settings.pass == Pass::Specular;
    const bool isBlack = environment.isUniform() && maxComponent(vec3(environment.panorama.at(0, 0))) == 0;
    return {{"showsColor", settings.pass == Pass::Color},
            {"showsTerms", showsTerms},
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

std::vector<vec2> sampleOffsets(const Settings& settings) {
    if (settings.antialias == Antialias::Msaa)
        return {{0.375F, 0.125F}, {0.875F, 0.375F}, {0.125F, 0.625F}, {0.625F, 0.875F}};
    const int side = settings.antialias == Antialias::Ssaa ? settings.supersampling : 1;
    std::vector<vec2> offsets;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) offsets.push_back((vec2(x, y) + 0.5F) / static_cast<float>(side));
    }
    return offsets;
}

Frame::Frame(GpuScene& scene, Shot shot)
    : scene_(&scene),
      shot_(std::move(shot)),
      sectionPlane_(sectionPlaneOf(settings(), scene.stage().bounds)),
      constants_(scene.constants() | settingsConstants(settings()) |
                 viewConstants(settings(), scene.environment().environment())),
      settingsBlock_(packSettings(settings())) {
    // Flat and Gouraud shading need corners, so under them a sphere is its triangles.
    if (settings().shading == Shading::Flat || settings().shading == Shading::Gouraud ||
        settings().renderer == RendererKind::Raster) {
        constants_["hasExactSpheres"] = false;
    }
    const std::vector<Light> lights = gatherLights(scene, shot_);
    uploadLights(lights);
    frameBlock_ = gl::Buffer(std::vector{pack(static_cast<int>(lights.size()))});
}

void Frame::uploadLights(const std::vector<Light>& lights) {
    std::vector<GpuLight> packed;
    int types = 0;
    for (const Light& light : lights) {
        packed.push_back(packLight(light, scene_->stage().origin));
        types |= 1 << packed.back().type;
        if (light.type == LightType::Headlight || shadowLights_.size() == mostShadows) continue;
        packed.back().shadow = static_cast<int>(shadowLights_.size());
        shadowLights_.push_back(light);
    }
    constants_["lightTypes"] = types;
    constants_["hasOneLight"] = lights.size() == 1;
    constants_["hasSoftLights"] = std::ranges::any_of(packed, [](const GpuLight& light) { return light.radius > 0; });
    packed.resize(mostLights);
    lightBlock_ = gl::Buffer(packed);
}

GpuFrame Frame::pack(int lightCount) const {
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
            .lightCount = lightCount,
            .forward = view.forward(),
            .skyLuminance = strength * scene_->environment().skyLuminance(),
            .up = rig[1],
            // Just under the lowest point, so that a floor of the scene's own is not level with it.
            .groundHeight = static_cast<float>(
                dot(stage.bounds.center() - stage.bounds.size() / 2.0 - stage.origin, rig[1]) - 1e-4 * stage.radius()),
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
    lightBlock_.bindUniforms(lightBlock);
    scene_->bind();
}

void Frame::bindForShading() const {
    const bool isPbr = settings().shading == Shading::Pbr;
    const bool tracesPaths = settings().renderer == RendererKind::Path && has("showsColor");
    if (isPbr && has("hasGloss")) scene_->bindGgxTable();
    if (has("blursBackground") || (!tracesPaths && (isPbr || has("hasBlur"))))
        scene_->environment().bindPrefiltered(scene_->shaders());
    if (tracesPaths) {
        scene_->environment().bindDistribution();
        scene_->bindEmitters();
    }
    bind();
}

}  // namespace diptych
