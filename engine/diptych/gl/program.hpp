#pragma once

#include <string>

#include "diptych/gl/objects.hpp"

namespace diptych::gl {

struct ShaderStage {
    GLenum type;
    std::string source;
    std::vector<std::string> files;  ///< By the numbers in the source's `#line` directives.

    bool operator==(const ShaderStage&) const = default;
};

/// Who reads what a dispatch writes. A dispatch has to say, so that no barrier is forgotten.
enum Readers : GLbitfield {
    Shaders = GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT,
    Copies = GL_TEXTURE_UPDATE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT,
};

/// The least that OpenGL 4.5 allows along each axis of a dispatch.
constexpr int mostGroups = 65535;

/// It never changes: what differs from one pass to the next comes in a uniform block. So contexts may share it.
class Program {
public:
    /// Throws an `Error` that names the file and line at fault.
    explicit Program(std::span<const ShaderStage> stages);
    Program(Program&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
    Program& operator=(Program&& other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }
    ~Program() {
        if (id_ != 0) glDeleteProgram(id_);
    }

    [[nodiscard]] GLuint id() const { return id_; }
    void use() const { glUseProgram(id_); }

    void dispatch(ivec2 groups, GLbitfield readers) const;

private:
    Program() = default;

    GLuint id_ = 0;
};

}  // namespace diptych::gl
