#pragma once

#include "diptych/gl/objects.hpp"

namespace diptych {

/// The running means that the kernels write: the colour, and then the features that shaders/trace/features.glsl
/// describes. A picture at lower resolution uses their lower left part.
class Film {
public:
    void ensure(ivec2 size, bool withFeatures);
    void bindImages() const;
    void bindTextures() const;

    [[nodiscard]] const gl::Texture& color() const { return means_.front(); }

    /// Out of the GPU and back, for a picture that is traced in tiles.
    [[nodiscard]] std::vector<Image> read() const;
    void write(std::span<const Image> means) const;

private:
    std::array<gl::Texture, 5> means_;
};

}  // namespace diptych
