#pragma once

#include "diptych/raster/draw.hpp"

namespace diptych {

/// Draws lines and points into a picture of their own, which is laid over any renderer's: a model's lines and
/// point clouds, polygon edges, vertices, and guides.
class Overlay {
public:
    /// `guides` holds the two ends of each guide line, relative to the stage's origin.
    void render(const Frame& frame, const std::vector<Vertex>& guides, double allowedPixels);

    /// Multiplied by its alpha, and perhaps multisampled. Null if there was nothing to draw.
    [[nodiscard]] const gl::Texture* picture() const { return isEmpty_ ? nullptr : &color_; }

private:
    enum class Kind { Lines, Points, Edges, Corners };
    struct Indices {
        gl::Buffer buffer;
        std::size_t count = 0;
        bool isUsed = false;
    };
    using Key = std::tuple<std::shared_ptr<const Mesh>, std::vector<Range>, Kind>;

    const Indices& indicesOf(const Instance& instance, Kind kind);
    void drawElements(const Frame& frame, const gl::Program& program, const dmat4& clipFromWorld, Kind kind,
                      const vec4& ink);
    void drawGuides(const Frame& frame, const gl::Program& program, const dmat4& clipFromWorld,
                    const std::vector<Vertex>& guides);

    std::map<Key, Indices> indices_;
    gl::VertexArray array_;
    gl::Framebuffer framebuffer_;
    gl::Texture color_;
    gl::Texture depth_;
    bool isEmpty_ = true;
};

}  // namespace diptych
