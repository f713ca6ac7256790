#pragma once

#include "diptych/gpu/gpu_scene.hpp"
#include "diptych/scene/camera.hpp"

namespace diptych {

/// Where the samples of a pixel lie, in pixels from its corner. With `msaa` it is the standard pattern of four.
std::vector<vec2> sampleOffsets(const Settings& settings);

/// What to draw.
struct Shot {
    Settings settings;
    Camera camera;
    Region region;
    Camera inspected;  ///< The camera that a frustum view looks at.

    bool operator==(const Shot&) const = default;
};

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
    /// The lights that get shadow maps, in the order of their layers.
    [[nodiscard]] std::span<const Light> shadowLights() const { return shadowLights_; }
    /// In the world; what lies on its negative side is cut away.
    [[nodiscard]] const dvec4& sectionPlane() const { return sectionPlane_; }

private:
    void uploadLights(const std::vector<Light>& lights);
    [[nodiscard]] GpuFrame pack(int lightCount) const;

    GpuScene* scene_;
    Shot shot_;
    dvec4 sectionPlane_;
    std::vector<Light> shadowLights_;
    gl::Constants constants_;
    gl::Buffer settingsBlock_;
    gl::Buffer frameBlock_;
    gl::Buffer lightBlock_;
};

}  // namespace diptych
