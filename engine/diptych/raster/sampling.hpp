#pragma once

#include "diptych/raster/draw_list.hpp"
#include "diptych/raster/selection.hpp"

namespace diptych {

/// One of the passes that supersampling averages, or the only one.
struct Sampling {
    Selection geometry;
    std::vector<vec2> offsets;  ///< Of its samples, within a pixel.
    float weight = 1;           ///< Its share of the picture.

    [[nodiscard]] bool isMultisampled() const { return offsets.size() > 1; }
    [[nodiscard]] GpuScreenPass parameters(float screenDepth = 0) const {
        GpuScreenPass pass{.weight = weight, .screenDepth = screenDepth};
        std::ranges::transform(offsets, pass.sampleOffsets, [](vec2 offset) { return vec4(offset, 0, 0); });
        return pass;
    }
};

/// For each sample, the triangle that it sees and how far away that is.
class VisibilityBuffer {
public:
    /// Binds it to be drawn to, with no triangles, at `depth`.
    void begin(const Frame& frame, int samples, float depth = 0);
    /// Binds its triangles for shading. Returns a depth texture that is 0 just at the pixels that see none, by which
    /// the depth test keeps the shaders off those.
    const gl::Texture& finish(const Frame& frame);

    [[nodiscard]] const gl::Texture& triangles() const { return triangles_; }
    [[nodiscard]] const gl::Texture& depth() const { return depth_; }

private:
    gl::Texture triangles_;
    gl::Texture depth_;
    gl::Texture coverage_;
    gl::Framebuffer target_;
    gl::Framebuffer coverageTarget_;
};

}  // namespace diptych
