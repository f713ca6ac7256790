#include "diptych/raster/shadow_maps.hpp"

#include "diptych/raster/triangle_draws.hpp"

namespace diptych {
namespace {

constexpr int sunMapSize = 2 * shadowFaceSize;

/// Looks along an axis with the next two as x and y, and has no far plane.
dmat4 cubeFace(int axis, double side, double nearPlane) {
    dmat4 matrix(0);
    matrix[(axis + 1) % 3].x = 1;
    matrix[(axis + 2) % 3].y = 1;
    matrix[axis].w = side;
    matrix[3].z = nearPlane;
    return matrix;
}

dmat4 clipFromLight(const SunWindow& window) {
    const dmat4 scaled = scale(dmat4(1), 1.0 / dvec3(window.halfWidth, window.halfWidth, window.depthRange));
    return translate(scaled, dvec3(0, 0, window.depthRange / 2) - window.middle);
}

/// A fine map gives penumbras as wide as the whole map would, as far as the stage can cast them and its window holds
/// them.
double widestPenumbra(const Stage& stage, const Light& sun, const SunWindow& window, double wholeHalfWidth) {
    const double longestFall = minComponent(stage.bounds.size() / max(abs(normalize(sun.direction)), 1e-9));
    const double wanted = std::min({std::tan(glm::radians(sun.radius)) * longestFall,
                                    widestFilter * wholeHalfWidth / shadowFaceSize, window.halfWidth / 4});
    return std::max(wanted, widestFilter * window.halfWidth / shadowFaceSize);
}

}  // namespace

void ShadowMaps::draw(const Frame& frame, const VertexFormats& formats, const Layer& layer, int index) {
    frame.commands().set({});
    framebuffer_.drawTo({}, &maps_, index);
    framebuffer_.clearDepth();
    const bool isSun = layer.source.w == 0;
    for (int face = 0; face < (isSun ? 1 : 6); ++face) {
        const int side = isSun ? sunMapSize : shadowFaceSize;
        glViewport(face % 3 * side, face / 3 * side, side, side);
        const dmat4 clip =
            isSun ? clipFromLight(layer.window) * lightFromWorld(frame.stage(), layer.source)
                  : translate(cubeFace(face % 3, face < 3 ? 1 : -1, layer.nearPlane), -dvec3(layer.source));
        // Glass casts no shadow, and other see-through faces one where they are at least half there.
        const Selection casters{.clipFromWorld = clip, .coverages = Opaque | Holed | Faint, .clampsDepth = isSun};
        TriangleDraws(frame, casters, {.hasSides = false}).draw(formats, {.depthTest = GL_GREATER}, {});
    }
    ++drawCount_;
}

void ShadowMaps::update(const Frame& frame, const VertexFormats& formats) {
    const Stage& stage = frame.stage();
    const std::span<const LightList::Shadowed> lights = frame.lights().shadowed;
    std::vector<GpuShadow> shadows(mostShadows);
    // Each light's first map comes before all finer ones, so that it stays in its layer as those come and go.
    std::vector<Layer> wanted(lights.size());
    for (std::size_t index = 0; index < lights.size(); ++index) {
        const Light& light = lights[index].light;
        GpuShadow& shadow = shadows[index];
        Layer layer{frame.packed().shapes, frame.shaders()->library->version(), frame.sectionPlane()};
        shadow.layers.x = static_cast<int>(index);
        if (light.hasPosition()) {
            layer.source = dvec4(light.position, 1);
            // What a glow stands for lies within its radius, and must not shadow it.
            layer.nearPlane = std::max(light.type == LightType::Glow ? light.radius : 0, 1e-5 * stage.radius());
            shadow.nearPlane = static_cast<float>(layer.nearPlane);
            wanted[index] = layer;
            continue;
        }
        layer.source = dvec4(light.direction, 0);
        shadow.lightFromStage = rowsOf(translate(lightFromWorld(stage, light.direction), stage.origin));
        for (int map = 0; const SunWindow& window : lights[index].windows) {
            layer.window = window;
            if (map > 0) shadow.layers[map] = static_cast<int>(wanted.size());
            (map > 0 ? wanted.emplace_back() : wanted[index]) = layer;
            shadow.windows[map] = dvec4(window.middle, window.halfWidth);
            shadow.widestFilters[map] = static_cast<float>(widestPenumbra(stage, light, window, shadow.windows[0].w));
            shadow.depthRanges[map++] = static_cast<float>(window.depthRange);
        }
    }

    const bool hasCubes = std::ranges::any_of(lights, [](const auto& each) { return each.light.hasPosition(); });
    const ivec2 size = lights.empty() ? ivec2(1) : ivec2(hasCubes ? 3 : 2, 2) * shadowFaceSize;
    const int count = std::max(static_cast<int>(wanted.size()), 1);
    if (size != maps_.size() || count > maps_.layout().layers || count + mostSunMaps <= maps_.layout().layers) {
        layers_.clear();
        maps_.ensure({.format = GL_DEPTH_COMPONENT32F, .size = size, .layers = count});
    }
    block_ = gl::Buffer(shadows);
    layers_.resize(wanted.size());
    for (std::size_t index = 0; index < wanted.size(); ++index) {
        if (wanted[index] == layers_[index]) continue;
        draw(frame, formats, wanted[index], static_cast<int>(index));
        layers_[index] = wanted[index];
    }
    maps_.bind(shadowUnit);
    block_.bindUniforms(shadowBlock);
}

}  // namespace diptych
