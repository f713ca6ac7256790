#pragma once

#include "diptych/gpu/frame.hpp"

namespace diptych {

/// A layer for each of the strongest lights, shared by all views. shaders/raster/shadow_maps.glsl reads them.
class ShadowMaps {
public:
    /// Draws the layers whose light or casters have moved.
    void update(const Frame& frame);
    void bind() const;

    /// How many layers have been drawn so far.
    [[nodiscard]] std::size_t drawCount() const { return drawCount_; }

private:
    /// All that a layer's depths depend on.
    struct Key {
        uint shapeRevision = 0;
        dvec4 sectionPlane{0};
        dvec4 source{0};  ///< A position, or with w = 0 a direction.
        double nearPlane = 0;

        bool operator==(const Key&) const = default;
    };

    gl::Texture maps_;
    gl::Framebuffer framebuffer_;
    gl::Buffer block_;
    std::array<Key, mostShadows> keys_;
    std::vector<GpuShadow> shadows_ = std::vector<GpuShadow>(mostShadows);
    std::size_t drawCount_ = 0;
};

}  // namespace diptych
