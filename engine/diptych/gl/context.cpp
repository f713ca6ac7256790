#include "diptych/gl/context.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <array>

#include "diptych/core/error.hpp"
#include "diptych/core/strings.hpp"

namespace diptych {
namespace {

thread_local bool isLost = false;

std::string glString(GLenum name) {
    const GLubyte* const text = glGetString != nullptr ? glGetString(name) : nullptr;
    return text != nullptr ? reinterpret_cast<const char*>(text) : "unknown";
}

}  // namespace

void useCurrentContext(GlFunction (*lookUp)(const char*)) {
    isLost = false;
    if (diptych_gladLoadGL(lookUp) < GLAD_MAKE_VERSION(4, 5)) {
        throw Error("Diptych needs OpenGL 4.5, but {} has {}", glString(GL_RENDERER), glString(GL_VERSION));
    }
}

DriverInfo driverInfo() {
    DriverInfo info{glString(GL_VENDOR), glString(GL_RENDERER), glString(GL_VERSION)};
    constexpr std::array software{"llvmpipe", "softpipe", "swiftshader", "basic render"};
    info.isSoftware = std::ranges::any_of(
        software, [&](const char* name) { return lowerCase(info.renderer).find(name) != std::string::npos; });

    constexpr auto limits = std::to_array<std::pair<const char*, GLenum>>({
        {"texture side", GL_MAX_TEXTURE_SIZE},
        {"array layers", GL_MAX_ARRAY_TEXTURE_LAYERS},
        {"buffer texture texels", GL_MAX_TEXTURE_BUFFER_SIZE},
        {"storage block bytes", GL_MAX_SHADER_STORAGE_BLOCK_SIZE},
        {"compute samplers", GL_MAX_COMPUTE_TEXTURE_IMAGE_UNITS},
        {"compute images", GL_MAX_COMPUTE_IMAGE_UNIFORMS},
        {"compute storage blocks", GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS},
        {"integer samples", GL_MAX_INTEGER_SAMPLES},
        {"subpixel bits", GL_SUBPIXEL_BITS},
    });
    for (const auto& [name, key] : limits) {
        GLint64 value = 0;
        glGetInteger64v(key, &value);
        info.limits.emplace_back(name, value);
    }
    return info;
}

bool contextIsLost() {
    // A driver may say so only once.
    isLost = isLost || glGetGraphicsResetStatus() != GL_NO_ERROR;
    return isLost;
}

}  // namespace diptych
