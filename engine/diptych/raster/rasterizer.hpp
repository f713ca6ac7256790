#pragma once

#include "diptych/raster/layers.hpp"
#include "diptych/raster/shadow_maps.hpp"

namespace diptych {

/// What all of one context's rasterizers share.
struct RasterCommons {
    VertexFormats formats;
    ShadowMaps shadows;
};

/// Finds the triangle at each sample, then shades each pixel once with the code that the Whitted tracer uses.
class Rasterizer {
public:
    /// Whether each pixel of the frame is written just once, so that it can be tone mapped on the way.
    static bool canWriteDisplay(const Frame& frame);

    /// Given a `display` texture, it draws into that in place of `picture`.
    void render(const Frame& frame, RasterCommons& commons, const gl::Texture* display);

    /// Linear, and multiplied by its alpha.
    [[nodiscard]] const gl::Texture& picture() const { return color_; }

private:
    enum class Subject { Background, Solids };
    struct BackdropKey {
        Settings settings;
        Region region;
        Id look = Id::None;
        Id shaders = Id::None;

        bool operator==(const BackdropKey&) const = default;
    };

    static void findSolids(const Frame& frame, const VertexFormats& formats, const Sampling& sampling);
    void findOcclusion(const Frame& frame, const Sampling& sampling);
    /// A background that does not follow the camera is drawn once for a whole drag. Returns false for any other.
    bool copyBackdrop(const Frame& frame, const Sampling& sampling, const gl::Texture& display);
    static void shade(const Frame& frame, const Sampling& sampling, Subject subject, bool writesDisplay);

    VisibilityBuffer solids_;
    Layers layers_;
    gl::Texture color_;
    std::array<gl::Texture, 2> occlusion_;
    std::array<gl::Framebuffer, 2> occlusionTargets_;
    gl::Framebuffer plainTarget_;
    gl::Framebuffer shadingTarget_;
    gl::Texture backdrop_;
    BackdropKey backdropKey_;
};

}  // namespace diptych
