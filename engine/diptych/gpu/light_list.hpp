#pragma once

#include "diptych/gpu/gpu_scene.hpp"
#include "diptych/gpu/shot.hpp"

namespace diptych {

/// The lights of one shot, the strongest first: the scene's, the rig's, and those that stand for emissive faces.
class LightList {
public:
    LightList(GpuScene& scene, const Shot& shot);

    void bind() const { block_.bindUniforms(lightBlock); }
    [[nodiscard]] int count() const { return count_; }
    [[nodiscard]] const gl::Constants& constants() const { return constants_; }
    /// Those that get shadow maps, in the order of their layers.
    [[nodiscard]] std::span<const Light> shadowed() const { return shadowed_; }

private:
    int count_ = 0;
    std::vector<Light> shadowed_;
    gl::Constants constants_;
    gl::Buffer block_;
};

}  // namespace diptych
