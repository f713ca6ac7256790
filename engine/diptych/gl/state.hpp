#pragma once

#include <optional>

#include <glad/gl.h>

namespace diptych::gl {

/// Throws `Error` if OpenGL has reported one: out of memory and a lost context are the two that users can meet.
void checkErrors();
/// As `checkErrors`, and also asks after a reset, which some drivers tell of in no other way. Call it before trusting
/// what was read back.
void checkAlive();

/// Lets go of the textures and images that passes bind.
void unbindAll();

GLint limit(GLenum name);

void setEnabled(GLenum capability, bool on);

/// `Over` is for colours that are multiplied by their alpha. All targets blend alike, as Zink on lavapipe needs.
enum class Blend { Off, Add, Over };

/// The fixed-function state of a draw. Each pass gives all of it, so that none depends on the one before.
struct DrawState {
    GLenum depthTest = GL_NONE;  ///< Depth runs backwards, so nearer is `GL_GREATER`.
    bool writesDepth = true;
    Blend blend = Blend::Off;
    GLenum cull = GL_NONE;
    bool clips = false;
    bool clampsDepth = false;  ///< What lies beyond the near or far plane is drawn on it.
    bool shadesSamples = false;
    float depthSlope = 0;  ///< Moves polygons towards the eye by their change in depth over this many pixels.

    /// Sets what differs from `current`, or all of it where that is unknown.
    void apply(const std::optional<DrawState>& current) const;
};

}  // namespace diptych::gl
