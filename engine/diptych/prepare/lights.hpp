#pragma once

#include "diptych/prepare/shared.hpp"
#include "diptych/scene/stage.hpp"

namespace diptych {

/// All that shines in a scene. shaders/trace/light_table.glsl samples it.
struct PackedLights {
    /// The scene's own, and then those that stand in for its emissive faces. A light's id is its place here.
    std::vector<Light> analytic;
    /// The emissive faces themselves, by their share of the power. A sphere is one, not its triangles.
    std::vector<GpuEmitter> emitters;
    double emitterPower = 0;
};

PackedLights packLights(const Stage& stage);

/// Whether both would get the same `PackedLights`.
bool shineAlike(const Stage& first, const Stage& second);

}  // namespace diptych
