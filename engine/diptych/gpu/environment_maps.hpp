#pragma once

#include <memory>

#include "diptych/gl/shader_library.hpp"
#include "diptych/scene/environment.hpp"

namespace diptych {

/// The environment on the GPU. What is derived from it is made when a renderer first binds it.
class EnvironmentMaps {
public:
    explicit EnvironmentMaps(std::shared_ptr<const Environment> environment);

    [[nodiscard]] const Environment& environment() const { return *environment_; }
    /// What it gives a white floor.
    [[nodiscard]] float skyLuminance() const { return skyLuminance_; }

    void bindPanorama() const;
    /// For rough reflection and diffuse light without rays.
    void bindPrefiltered(gl::ShaderLibrary& shaders);
    /// For sampling it by brightness.
    void bindDistribution();

private:
    std::shared_ptr<const Environment> environment_;
    float skyLuminance_ = 0;
    gl::Texture panorama_;
    gl::Texture glossy_;
    gl::Texture irradiance_;
    gl::Texture distribution_;
};

}  // namespace diptych
