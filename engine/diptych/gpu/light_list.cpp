#include "diptych/gpu/light_list.hpp"

#include <cmath>

#include "diptych/core/color.hpp"
#include "diptych/core/limits.hpp"
#include "diptych/scene/emitters.hpp"
#include "diptych/scene/rig_axes.hpp"

namespace diptych {
namespace {

static_assert(static_cast<int>(LightType::Rect) == rectLight && static_cast<int>(LightType::Glow) == glowLight);
static_assert(limits::lights + mostDerivedLights + 2 <= mostLights);

constexpr double keyLightDegrees = 4;
/// Fainter directional lights get only a map of the whole stage.
constexpr int sunsWithFineMaps = 2;

bool isRectangle(const Light& light) {
    return light.type == LightType::Rect || light.type == LightType::Panel;
}

/// About what a light gives the middle of the stage.
double strengthOf(const Light& light, const Stage& stage) {
    if (!light.hasPosition()) return luminance(light.intensity);
    const double reach = std::max(distance(light.position, stage.bounds.center()), stage.radius() / 2);
    return luminance(light.intensity) * (isRectangle(light) ? light.size.x * light.size.y / pi : 1) / (reach * reach);
}

std::vector<Light> gatherLights(const PackedScene& scene, const Shot& shot) {
    const Settings& settings = shot.settings;
    // The path tracer samples emissive faces themselves.
    std::vector<Light> lights = tracesPaths(settings) ? scene.stage.lights : scene.lights->analytic;
    lights.push_back({.type = LightType::Directional,
                      .direction = -rigDirection(settings.up, settings.keyAzimuth, settings.keyElevation),
                      .intensity = vec3(static_cast<float>(settings.keyLight)),
                      .radius = keyLightDegrees});
    // A parallel view's eye is infinitely far away.
    const Camera::Ray middle = shot.camera.rayAt({0, 0});
    lights.push_back(
        {.type = LightType::Headlight,
         .position = middle.origin - (shot.camera.perspective ? 0 : 1e4 * scene.stage.radius()) * middle.direction,
         .intensity = vec3(static_cast<float>(settings.headlight))});
    std::erase_if(lights, [](const Light& light) { return maxComponent(light.intensity) <= 0; });
    std::ranges::stable_sort(lights, std::greater(),
                             [&](const Light& light) { return strengthOf(light, scene.stage); });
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

}  // namespace

LightList listLights(const PackedScene& scene, const Shot& shot) {
    LightList list;
    int suns = 0;
    for (const Light& light : gatherLights(scene, shot)) {
        GpuLight& packed = list.packed.emplace_back(packLight(light, scene.stage.origin));
        if (light.type == LightType::Headlight || list.shadowed.size() == mostShadows) continue;
        packed.shadow = static_cast<int>(list.shadowed.size());
        list.shadowed.push_back({light});
        if (light.hasPosition() || shot.settings.renderer != RendererKind::Raster || !shot.settings.shadows) continue;
        list.shadowed.back().windows =
            sunWindows(scene.stage, shot, light.direction, suns++ < sunsWithFineMaps ? mostSunMaps : 1);
    }
    return list;
}

}  // namespace diptych
