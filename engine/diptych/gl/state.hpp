#pragma once

#include <glad/gl.h>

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

}  // namespace diptych::gl
