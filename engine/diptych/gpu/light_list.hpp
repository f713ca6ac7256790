#pragma once

#include "diptych/gpu/sun_windows.hpp"
#include "diptych/prepare/packed_scene.hpp"

namespace diptych {

/// The lights of one shot, the strongest first: those of the scene's table that its renderer uses, and the rig's.
struct LightList {
    std::vector<GpuLight> packed;
    struct Shadowed {
        Light light;
        std::vector<SunWindow> windows;  ///< A directional light's, in the rasterizer.
    };
    std::vector<Shadowed> shadowed;  ///< Those that get shadow maps, in the order of `GpuLight::shadow`.
};

LightList listLights(const PackedScene& scene, const Shot& shot);

}  // namespace diptych
