#pragma once

#include "diptych/raster/draw_list.hpp"

namespace diptych {

/// Draws lines and points into a picture of their own, which is laid over any renderer's: a model's lines and
/// point clouds, polygon edges, vertices, and guides.
class Overlay {
public:
    /// `guides` holds the two ends of each guide line, relative to the stage's origin. Drawing edges or vertices needs
    /// `Extra::Wireframes`.
    void render(const Frame& frame, const VertexFormats& formats, const std::vector<Vertex>& guides);

    /// Multiplied by its alpha, and perhaps multisampled.
    [[nodiscard]] const gl::Texture& picture() const { return color_; }

private:
    gl::Framebuffer depthTarget_;
    gl::Framebuffer colorTarget_;
    gl::Texture color_;
    gl::Texture depth_;
};

}  // namespace diptych
