// Linked into a copy of the program, it makes SIGUSR1 look like a reset of the driver, which llvmpipe never has.
#include <glad/gl.h>

#include <csignal>
#include <utility>

namespace {

// As OpenGL 4.5 allows, in section 2.3.2: the status is given once, and every command fails from then on.
void reset(int /*signal*/) {
    glGetGraphicsResetStatus = [] {
        static GLenum status = GL_UNKNOWN_CONTEXT_RESET;
        return std::exchange(status, GL_NO_ERROR);
    };
    glGetError = []() -> GLenum { return GL_CONTEXT_LOST; };
}

[[maybe_unused]] const auto previous = std::signal(SIGUSR1, reset);

}  // namespace
