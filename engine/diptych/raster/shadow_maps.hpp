#pragma once

#include "diptych/gpu/sun_windows.hpp"
#include "diptych/raster/draw_list.hpp"

namespace diptych {

/// Layers of depth for each of the strongest lights, shared by all views. shaders/raster/shadow_maps.glsl reads them.
class ShadowMaps {
public:
    /// Draws the layers whose light, window or casters have moved, and binds them all.
    void update(const Frame& frame, const VertexFormats& formats);

    /// How many layers have been drawn so far.
    [[nodiscard]] std::size_t drawCount() const { return drawCount_; }

private:
    /// All that a layer's depths depend on.
    struct Layer {
        Id shapes = Id::None;
        Id shaders = Id::None;
        dvec4 sectionPlane{0};
        dvec4 source{0};  ///< A position, or with w = 0 a direction.
        double nearPlane = 0;
        SunWindow window;

        bool operator==(const Layer&) const = default;
    };

    void draw(const Frame& frame, const VertexFormats& formats, const Layer& layer, int index);

    gl::Texture maps_;
    gl::Framebuffer framebuffer_;
    gl::Buffer block_;
    std::vector<Layer> layers_;
    std::size_t drawCount_ = 0;
};

}  // namespace diptych
