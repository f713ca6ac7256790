#pragma once

#include "diptych/gl/objects.hpp"

namespace diptych {

/// The running means that the kernels write; shaders/trace/features.glsl says what each holds. A picture at lower
/// resolution uses their lower left part.
struct Film {
    gl::Texture color;
    gl::Texture albedo;
    gl::Texture guide;
    gl::Texture sharp;
    gl::Texture light;

    void ensure(ivec2 size, bool withFeatures);
    void bindImages() const;
    void bindTextures() const;

    /// The root mean square of the pixels' relative standard errors after `samples`. It needs the features.
    [[nodiscard]] double noise(int samples) const;
};

}  // namespace diptych
