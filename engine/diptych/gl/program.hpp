#pragma once

#include <string>

#include "diptych/gl/objects.hpp"

namespace diptych::gl {

struct ShaderStage {
    GLenum type;
    std::string source;
    std::vector<std::string> files;  ///< By the numbers in the source's `#line` directives.
};

/// Who reads what a dispatch writes. A dispatch has to say, so that no barrier is forgotten.
enum Readers : GLbitfield {
    Shaders = GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT,
    Copies = GL_TEXTURE_UPDATE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT,
};

/// The least that OpenGL 4.5 allows along each axis of a dispatch.
constexpr int mostGroups = 65535;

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

    /// A uniform that the compiler dropped is passed over.
    void set(const char* name, int value) const { glProgramUniform1i(id_, location(name), value); }
    void set(const char* name, uint value) const { glProgramUniform1ui(id_, location(name), value); }
    void set(const char* name, float value) const { glProgramUniform1f(id_, location(name), value); }
    void set(const char* name, const vec2& value) const { glProgramUniform2fv(id_, location(name), 1, &value.x); }
    void set(const char* name, const vec4& value) const { glProgramUniform4fv(id_, location(name), 1, &value.x); }
    void set(const char* name, const mat4& value) const {
        glProgramUniformMatrix4fv(id_, location(name), 1, GL_FALSE, &value[0].x);
    }
    void set(const char* name, std::span<const vec2> values) const {
        glProgramUniform2fv(id_, location(name), static_cast<GLsizei>(values.size()), &values.front().x);
    }

    void dispatch(ivec2 groups, GLbitfield readers) const;

private:
    Program() = default;
    [[nodiscard]] GLint location(const char* name) const { return glGetUniformLocation(id_, name); }

    GLuint id_ = 0;
};

}  // namespace diptych::gl
