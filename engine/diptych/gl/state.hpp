#pragma once

#include <glad/gl.h>

#include <array>
#include <vector>

namespace diptych::gl {

/// Throws `Error` if OpenGL has reported one: out of memory and a lost context are the two that users can meet.
void checkErrors();

GLint limit(GLenum name);

void setEnabled(GLenum capability, bool on);

enum class Blend { Off, Add, Over };

/// The fixed-function state of a draw. Each pass sets all of it, so that none depends on the one before.
struct DrawState {
    GLenum depthTest = GL_NONE;  ///< Depth runs backwards, so nearer is `GL_GREATER`.
    bool writesDepth = true;
    Blend blend = Blend::Off;
    GLenum cull = GL_NONE;
    bool clips = false;
    float depthSlope = 0;  ///< Moves polygons towards the eye by their change in depth over this many pixels.

    void apply() const;
};

/// Sets the state that the engine assumes, and puts the caller's back. Texture, image, sampler and indexed buffer
/// bindings are not put back.
class StateGuard {
public:
    StateGuard();
    StateGuard(const StateGuard&) = delete;
    StateGuard& operator=(const StateGuard&) = delete;
    ~StateGuard();

private:
    [[nodiscard]] GLuint saved(GLenum name) const;

    std::vector<std::pair<GLenum, GLint>> values_;
    std::vector<std::pair<GLenum, bool>> capabilities_;
    std::array<GLint, 4> viewport_{};
    std::array<GLboolean, 4> colorMask_{};
};

}  // namespace diptych::gl
