#include "diptych/raster/shadow_maps.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "diptych/gl/state.hpp"
#include "diptych/raster/draw.hpp"

namespace diptych {
namespace {

constexpr int sunMapSize = 2 * shadowFaceSize;

/// Glass casts no shadow, and other see-through faces one where they are at least half there.
void drawCasters(const Frame& frame, const dmat4& clipFromWorld) {
    drawSolids(frame, {}, {.clipFromWorld = clipFromWorld, .coverages = Opaque | Holed | Faint});
}

GpuShadow drawSun(const Frame& frame, const dvec3& direction) {
    const Stage& stage = frame.scene().stage();
    const dvec3 towards = -normalize(direction);
    const dvec3 across = anyPerpendicular(towards);
    const dmat4 lightFromWorld =
        translate(dmat4(transpose(dmat3(across, cross(towards, across), towards))), -stage.origin);
    const DBox seen = stage.bounds.transformed(lightFromWorld);
    // The margin keeps the map's rim empty, for look-ups beyond it.
    const double width = 1.02 * std::max({seen.size().x, seen.size().y, 1e-3 * stage.radius()});
    // Depth reaches on past the scene, to where its shadow meets the ground.
    const double range = seen.size().z + 4 * stage.radius();
    const dvec3 corner(dvec2(seen.center()), seen.high.z + 0.01 * stage.radius() - range);
    const dmat4 clipFromWorld =
        translate(scale(dmat4(1), dvec3(2 / width, 2 / width, 1 / range)), -corner) * lightFromWorld;
    glViewport(0, 0, sunMapSize, sunMapSize);
    drawCasters(frame, clipFromWorld);

    const dmat4 mapFromClip = translate(scale(dmat4(1), dvec3(sunMapSize / 2, sunMapSize / 2, 1)), dvec3(1, 1, 0));
    return {.mapFromStage = translate(mapFromClip * clipFromWorld, stage.origin),
            .texelSize = static_cast<float>(width / sunMapSize),
            .depthRange = static_cast<float>(range)};
}

/// Looks along an axis with the next two as x and y, and has no far plane.
dmat4 cubeFace(int axis, double side, double nearPlane) {
    dmat4 matrix(0);
    matrix[(axis + 1) % 3].x = 1;
    matrix[(axis + 2) % 3].y = 1;
    matrix[axis].w = side;
    matrix[3].z = nearPlane;
    return matrix;
}

GpuShadow drawCube(const Frame& frame, const dvec3& position, double nearPlane) {
    for (int face = 0; face < 6; ++face) {
        glViewport(face % 3 * shadowFaceSize, face / 3 * shadowFaceSize, shadowFaceSize, shadowFaceSize);
        drawCasters(frame, translate(cubeFace(face % 3, face < 3 ? 1 : -1, nearPlane), -position));
    }
    return {.texelSize = 2.0F / shadowFaceSize, .nearPlane = static_cast<float>(nearPlane)};
}

}  // namespace

void ShadowMaps::update(const Frame& frame) {
    const std::span<const Light> lights = frame.lights().shadowed();
    const bool needsCubes = std::ranges::any_of(lights, &Light::hasPosition);
    const gl::Texture::Layout layout{.format = GL_DEPTH_COMPONENT32F,
                                     .size = lights.empty() ? ivec2(1) : ivec2(needsCubes ? 3 : 2, 2) * shadowFaceSize,
                                     .layers = std::max(static_cast<int>(lights.size()), 1)};
    if (layout != maps_.layout()) keys_ = {};
    maps_.ensure(layout);
    gl::DrawState{.depthTest = GL_GREATER, .clips = frame.has("CLIPS")}.apply();
    for (std::size_t layer = 0; layer < lights.size(); ++layer) {
        const Light& light = lights[layer];
        // What a glow stands for lies within its radius, and must not shadow it.
        const double nearPlane =
            std::max(light.type == LightType::Glow ? light.radius : 0, 1e-3 * frame.scene().stage().radius());
        const Key key{frame.scene().shapeRevision(), frame.sectionPlane(),
                      light.hasPosition() ? dvec4(light.position, 1) : dvec4(light.direction, 0), nearPlane};
        if (key == keys_.at(layer)) continue;
        framebuffer_.drawTo({}, &maps_, static_cast<int>(layer));
        framebuffer_.clearDepth();
        shadows_[layer] =
            light.hasPosition() ? drawCube(frame, light.position, nearPlane) : drawSun(frame, light.direction);
        keys_.at(layer) = key;
        ++drawCount_;
    }
    block_ = gl::Buffer(shadows_);
}

void ShadowMaps::bind() const {
    maps_.bind(shadowUnit);
    block_.bindUniforms(shadowBlock);
}

}  // namespace diptych
