#pragma once

#include "diptych/scene/stage.hpp"

namespace diptych {

/// A triangle that emits light.
struct Emitter {
    uint instance = 0;
    uint triangle = 0;
    double area = 0;   ///< In the world.
    vec3 radiance{0};  ///< Averaged over its map.

    [[nodiscard]] double power() const { return area * luminance(radiance); }
};

std::vector<Emitter> findEmitters(const Stage& stage);

constexpr std::size_t mostDerivedLights = 8;

/// A few lights that together shine about as `emitters` do, for the renderers that cannot sample those.
std::vector<Light> deriveLights(const Stage& stage, std::span<const Emitter> emitters);

}  // namespace diptych
