#pragma once

#include "diptych/gl/queries.hpp"
#include "diptych/raster/sampling.hpp"

namespace diptych {

/// See-through surfaces. The nearest are peeled off one by one, so their order in the file does not matter (Everitt
/// 2001), and the GPU skips the peels that have nothing left. Any number behind those are taken in one pass: what they
/// let through is exact, and their colours are averaged (Bavoil and Myers 2008).
class Layers {
public:
    static constexpr std::size_t peeledCount = 8;

    /// Adds their light to `color`. It leaves bound, for each pixel, the share that they let through from the solids.
    void render(const Frame& frame, const VertexFormats& formats, const Sampling& sampling,
                const gl::Texture& solidDepth, const gl::Texture& color);

private:
    void blendRest(const Frame& frame, const VertexFormats& formats, const Sampling& sampling,
                   const gl::Texture& color);

    /// Each peel reads the depth of the one before.
    std::array<VisibilityBuffer, 2> peels_;
    std::array<gl::Framebuffer, 2> targets_;
    std::vector<gl::Query> drewAny_;
    gl::Texture share_;
    gl::Texture restLight_;
    gl::Texture restHalvings_;
    gl::Framebuffer restTarget_;
    gl::Framebuffer blendTarget_;
};

}  // namespace diptych
