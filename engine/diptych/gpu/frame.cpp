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

}  // namespace

Frame::Frame(Device& device, std::shared_ptr<const Shaders> shaders, GpuScenePtr scene, Shot shot)
    : device_(&device),
      shaders_(std::move(shaders)),
      scene_(std::move(scene)),
      shot_(std::move(shot)),
      sectionPlane_(sectionPlaneOf(settings(), stage().bounds)),
      lights_(listLights(packed(), shot_)),
      features_(featuresOf(packed().features, shot_, lights_, device.isSoftware)) {}

GpuFrame Frame::pack() const {
    const Stage& stage = this->stage();
    const Camera& view = camera();
    const dvec2 halfPicture = dvec2(region().picture) / 2.0;
    const Camera::Ray middle = view.rayAt({0, 0});
    const Camera::Ray right = view.rayAt({1, 0});
    const Camera::Ray above = view.rayAt({0, 1});
    const dmat3 rig = worldFromRig(settings().up);
    const dmat4 clip = view.clipFromView();
    const Environment& environment = packed().environment->source;
    const auto strength = static_cast<float>(settings().environmentStrength);
    // More samples resolve finer texture detail.
    const double footprint = features_.view.jitters                    ? 0.5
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
            .lightCount = static_cast<int>(lights_.packed.size()),
            .forward = view.forward(),
            .skyLuminance = strength * packed().environment->skyLuminance,
            .up = rig[1],
            // Just under the lowest point, so that a floor of the scene's own is not level with it.
            .groundHeight = static_cast<float>(floorHeight(settings().up, stage.bounds) - dot(stage.origin, rig[1]) -
                                               1e-4 * stage.radius()),
            .center = stage.bounds.center() - stage.origin,
            .radius = static_cast<float>(stage.radius()),
            .environmentScale = strength * (environment.isUniform() ? vec3(environment.panorama.at(0, 0)) : vec3(1)),
            .topRoot = static_cast<uint>(stage.instances.size()),
            .pictureSize = region().picture,
            .regionOffset = region().offset,
            .regionSize = region().size,
            .depthToClip = view.perspective ? dvec2(-clip[2].z, clip[3].z) : dvec2(clip[3].z, -clip[2].z),
            .emitterCount = static_cast<int>(packed().lights->emitters.size())};
}

void Frame::bind() const {
    // One buffer holds the three blocks.
    constexpr std::size_t lightBytes = mostLights * sizeof(GpuLight);
    constexpr std::size_t frameBytes = gl::alignedForBlocks(sizeof(GpuFrame));
    if (blocks_.id() == 0) {
        const std::vector<uint> words = packSettings(settings());
        blocks_ = gl::Buffer(lightBytes + frameBytes + words.size() * sizeof(uint));
        blocks_.write<GpuLight>(0, lights_.packed);
        blocks_.write(lightBytes, std::as_bytes(std::span<const GpuFrame>(std::array{pack()})));
        blocks_.write<uint>((lightBytes + frameBytes) / sizeof(uint), words);
    }
    blocks_.bindUniforms(lightBlock, 0, lightBytes);
    blocks_.bindUniforms(frameBlock, lightBytes, frameBytes);
    blocks_.bindUniforms(settingsBlock, lightBytes + frameBytes, blocks_.bytes() - lightBytes - frameBytes);
    scene_->bind();
}

const gl::Program& Frame::program(const gl::ProgramFiles& files, const Variant& variant) const {
    return shaders_->library->get(files, constantsOf(features_, variant));
}

void Frame::drawScreen(const char* fragmentFile, const Variant& variant, const GpuScreenPass& pass) const {
    commands().setBlock(passBlock, pass);
    commands().drawScreen(program({"common/screen.vert", fragmentFile}, variant));
}

}  // namespace diptych
