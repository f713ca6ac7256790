#pragma once

#include "diptych/raster/draw.hpp"
#include "diptych/raster/shadow_maps.hpp"

namespace diptych {

/// Whether the driver has the multisampled integer textures that MSAA needs; OpenGL 4.5 does not promise them.
bool canMultisample();

/// Finds the triangle at each sample, then shades each pixel once with the code that the Whitted tracer uses.
/// See-through surfaces are peeled off front to back, so their order in the file does not matter.
class Rasterizer {
public:
    /// With `allowedPixels` above 0, large meshes may be drawn simpler by that much.
    void render(const Frame& frame, ShadowMaps& shadows, double allowedPixels);

    /// Linear, and multiplied by its alpha.
    [[nodiscard]] const gl::Texture& picture() const { return color_; }

private:
    /// One of the passes that supersampling averages, or the only one.
    struct Sampling {
        GeometryPass geometry;
        std::vector<vec2> offsets;
        float weight = 1;
        bool isFirst = true;
        gl::Constants constants;
    };

    void renderPass(const Frame& frame, const Sampling& sampling);
    void findSolids(const Frame& frame, GeometryPass pass);
    void findOcclusion(const Frame& frame, const Sampling& sampling);
    void peelLayers(const Frame& frame, const Sampling& sampling);
    void countOverdraw(const Frame& frame, const GeometryPass& pass);
    static void shade(const Frame& frame, const Sampling& sampling, const std::string& shader, bool isLayer);

    gl::Framebuffer framebuffer_;
    gl::Texture color_;
    gl::Texture visibility_;
    gl::Texture depth_;
    std::array<gl::Texture, 2> occlusion_;
    gl::Texture layerVisibility_;
    std::array<gl::Texture, 2> layerDepths_;
    gl::Texture layerShare_;
};

}  // namespace diptych
