#pragma once

#include "diptych/gpu/gpu_scene.hpp"
#include "diptych/gpu/light_list.hpp"

namespace diptych {

/// A shot as shaders get it: its uniform blocks, its lights, and the constants to compile for.
class Frame {
public:
    /// A tracer's frame needs the scene's trees.
    Frame(GpuScene& scene, Shot shot);

    /// Binds the blocks and the scene.
    void bind() const;
    /// Also binds the tables that its shading needs, making them first if this is their first use.
    void bindForShading() const;

    [[nodiscard]] GpuScene& scene() const { return *scene_; }
    [[nodiscard]] const Settings& settings() const { return shot_.settings; }
    [[nodiscard]] const Camera& camera() const { return shot_.camera; }
    [[nodiscard]] const Region& region() const { return shot_.region; }
    [[nodiscard]] const gl::Constants& constants() const { return constants_; }
    [[nodiscard]] bool has(std::string_view feature) const { return constants_.has(feature); }
    [[nodiscard]] const LightList& lights() const { return lights_; }
    /// In the world; what lies on its negative side is cut away.
    [[nodiscard]] const dvec4& sectionPlane() const { return sectionPlane_; }

private:
    [[nodiscard]] GpuFrame pack() const;

    GpuScene* scene_;
    Shot shot_;
    dvec4 sectionPlane_;
    LightList lights_;
    gl::Constants constants_;
    gl::Buffer settingsBlock_;
    gl::Buffer frameBlock_;
};

}  // namespace diptych
