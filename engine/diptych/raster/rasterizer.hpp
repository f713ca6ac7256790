#pragma once

#include "diptych/gl/context.hpp"
#include "diptych/raster/draw.hpp"
#include "diptych/raster/shadow_maps.hpp"

namespace diptych {

/// Finds the triangle at each sample, then shades each pixel once with the code that the Whitted tracer uses.
/// See-through surfaces are peeled off front to back, so their order in the file does not matter.
class Rasterizer {
public:
    /// With `allowedPixels` above 0, large meshes may be drawn simpler by that much. Given a `display` texture, it
    /// tone maps straight into that in place of `picture` if each pixel is written just once, and returns whether it
    /// did.
    bool render(const Frame& frame, ShadowMaps& shadows, double allowedPixels, const gl::Texture* display);

    /// Linear, and multiplied by its alpha.
    [[nodiscard]] const gl::Texture& picture() const { return color_; }

private:
    /// One of the passes that supersampling averages, or the only one.
    struct Sampling {
        GeometryPass geometry;
        std::vector<vec2> offsets;
        float weight = 1;
        bool isFirst = true;
        const gl::Texture* target = nullptr;
        gl::Constants constants;

        [[nodiscard]] bool isOnlyWriter() const {
            return offsets.size() == 1 && weight == 1 && !constants.has("hasLayers");
        }
    };
    enum class Subject { Background, Solids, Layer };
    struct BackdropKey {
        Settings settings;
        Region region;
        uint revision = 0;

        bool operator==(const BackdropKey&) const = default;
    };

    void renderPass(const Frame& frame, const Sampling& sampling);
    /// A background that does not follow the camera is drawn once for a whole drag. Returns false for any other.
    bool copyBackdrop(const Frame& frame, const Sampling& sampling);
    void findSolids(const Frame& frame, const Sampling& sampling);
    void findOcclusion(const Frame& frame, const Sampling& sampling);
    void peelLayers(const Frame& frame, const Sampling& sampling);
    void countOverdraw(const Frame& frame, const GeometryPass& pass);
    /// Binds `visibility`, and returns a depth texture that is 0 where it shows nothing.
    const gl::Texture& findCoverage(const Frame& frame, const Sampling& sampling, const gl::Texture& visibility);
    static void shade(const Frame& frame, const Sampling& sampling, Subject subject);

    bool isSoftware_ = driverInfo().isSoftware;
    gl::Framebuffer framebuffer_;
    gl::Texture color_;
    gl::Texture visibility_;
    gl::Texture depth_;
    gl::Texture coverage_;
    std::array<gl::Texture, 2> occlusion_;
    gl::Texture layerVisibility_;
    std::array<gl::Texture, 2> layerDepths_;
    gl::Texture layerShare_;
    gl::Texture backdrop_;
    BackdropKey backdropKey_;
};

}  // namespace diptych
