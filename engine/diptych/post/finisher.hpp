#pragma once

#include "diptych/gl/shader_library.hpp"

namespace diptych {

/// The last step of every picture: lays lines and points over it and, for display, tone maps it.
class Finisher {
public:
    struct Input {
        const gl::Texture* picture = nullptr;
        const gl::Texture* overlay = nullptr;  ///< Optional.
        ivec2 size{1};                         ///< Of the result; a smaller picture is enlarged.
        vec2 depthRange{0, 1};                 ///< What the depth pass shows as white and as dark.
    };

    /// Both need the frame's blocks bound, and its constants.
    const gl::Texture& display(gl::ShaderLibrary& shaders, const gl::Constants& constants, const Input& input);
    const gl::Texture& linear(gl::ShaderLibrary& shaders, const gl::Constants& constants, const Input& input);

    /// The texture that `display` draws into, for a renderer that finishes its own picture.
    const gl::Texture& displayTarget(ivec2 size);
    /// The latest result of `display`: sRGB bytes, with straight alpha.
    [[nodiscard]] const gl::Texture& displayed() const { return display_; }

private:
    void draw(gl::ShaderLibrary& shaders, const gl::Constants& constants, const Input& input,
              const gl::Texture& target);

    gl::Framebuffer framebuffer_;
    gl::Texture display_;
    gl::Texture linear_;
};

}  // namespace diptych
