#include "diptych/gl/program.hpp"

#include <charconv>

#include "diptych/core/error.hpp"
#include "diptych/core/strings.hpp"

namespace diptych::gl {
namespace {

/// Puts the file's name for its number. Mesa writes `3:12(5): ...`, NVIDIA `3(12) : ...` and AMD `ERROR: 3:12: ...`.
std::string nameFile(std::string_view message, std::span<const std::string> files) {
    if (message.starts_with("ERROR: ")) message.remove_prefix(7);
    const char* const end = message.data() + message.size();
    std::size_t file = 0;
    std::size_t line = 0;
    const auto afterFile = std::from_chars(message.data(), end, file);
    if (afterFile.ec != std::errc() || afterFile.ptr == end || file >= files.size()) return std::string(message);
    const std::string_view rest(std::from_chars(afterFile.ptr + 1, end, line).ptr, end);
    return fmt::format("{}:{}:{}", files[file], line, rest.substr(rest.find(':') + 1));
}

std::string firstError(std::string_view log) {
    for (const std::string_view line : split(log, "\n")) {
        if (lowerCase(line).find("error") != std::string::npos) return std::string(line);
    }
    return std::string(trimmed(log));
}

std::string logOf(GLuint object, PFNGLGETSHADERINFOLOGPROC getLog) {
    std::string log(16384, '\0');
    GLsizei length = 0;
    getLog(object, static_cast<GLsizei>(log.size()), &length, log.data());
    return log.substr(0, static_cast<std::size_t>(length));
}

}  // namespace

// Delegating makes the destructor run if this throws.
Program::Program(std::span<const ShaderStage> stages) : Program() {
    id_ = glCreateProgram();
    GLint succeeded = GL_FALSE;
    for (const ShaderStage& stage : stages) {
        const GLuint shader = glCreateShader(stage.type);
        const char* const source = stage.source.c_str();
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        // Attached, it lives as long as the program.
        glAttachShader(id_, shader);
        glDeleteShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &succeeded);
        if (succeeded == GL_FALSE)
            throw Error("{}", nameFile(firstError(logOf(shader, glGetShaderInfoLog)), stage.files));
    }
    glLinkProgram(id_);
    glGetProgramiv(id_, GL_LINK_STATUS, &succeeded);
    if (succeeded == GL_FALSE)
        throw Error("{}: {}", stages.back().files.back(), firstError(logOf(id_, glGetProgramInfoLog)));
}

void Program::dispatch(ivec2 groups, GLbitfield readers) const {
    use();
    glDispatchCompute(static_cast<GLuint>(groups.x), static_cast<GLuint>(groups.y), 1);
    glMemoryBarrier(readers);
}

}  // namespace diptych::gl
