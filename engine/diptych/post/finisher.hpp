#pragma once

#include "diptych/gpu/frame.hpp"

namespace diptych {

/// The last step of every picture: lays lines and points over it and, for display, tone maps it.
class Finisher {
public:
    struct Input {
        const gl::Texture* picture = nullptr;  ///< One that is smaller than the frame's region is enlarged.
        const gl::Texture* overlay = nullptr;  ///< Optional.
    };

    const gl::Texture& display(const Frame& frame, const Input& input);
    const gl::Texture& linear(const Frame& frame, const Input& input);
    /// The texture that `display` draws into, for a renderer that finishes its own picture.
    const gl::Texture& displayTarget(ivec2 size);

    /// The latest result of `display`: sRGB bytes, with straight alpha.
    [[nodiscard]] const gl::Texture& displayed() const { return display_; }

private:
    void draw(const Frame& frame, const Input& input, const gl::Texture& target);

    gl::Framebuffer framebuffer_;
    gl::Texture display_;
    gl::Texture linear_;
};

}  // namespace diptych
