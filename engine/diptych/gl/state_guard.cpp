#include "diptych/gl/state_guard.hpp"

#include <array>

#include "diptych/gl/state.hpp"

namespace diptych::gl {
namespace {

/// Every OpenGL 4.5 switch that could change what the engine draws. It wants only multisampling on.
constexpr auto capabilities = std::to_array<GLenum>({GL_BLEND,
                                                     GL_COLOR_LOGIC_OP,
                                                     GL_CULL_FACE,
                                                     GL_DEPTH_CLAMP,
                                                     GL_DEPTH_TEST,
                                                     GL_DITHER,
                                                     GL_FRAMEBUFFER_SRGB,
                                                     GL_LINE_SMOOTH,
                                                     GL_MULTISAMPLE,
                                                     GL_POLYGON_OFFSET_FILL,
                                                     GL_POLYGON_SMOOTH,
                                                     GL_PRIMITIVE_RESTART,
                                                     GL_PROGRAM_POINT_SIZE,
                                                     GL_RASTERIZER_DISCARD,
                                                     GL_SAMPLE_ALPHA_TO_COVERAGE,
                                                     GL_SAMPLE_ALPHA_TO_ONE,
                                                     GL_SAMPLE_COVERAGE,
                                                     GL_SAMPLE_MASK,
                                                     GL_SAMPLE_SHADING,
                                                     GL_SCISSOR_TEST,
                                                     GL_STENCIL_TEST});
constexpr auto pixelLayouts = std::to_array<GLenum>(
    {GL_PACK_SWAP_BYTES, GL_PACK_ROW_LENGTH, GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS,
     GL_PACK_SKIP_IMAGES, GL_PACK_ALIGNMENT, GL_UNPACK_SWAP_BYTES, GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT,
     GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_ALIGNMENT});

/// Room for any of the values that are asked for here.
template <class T>
std::array<T, 4> values(void(GLAD_API_PTR* get)(GLenum, T*), GLenum name) {
    std::array<T, 4> result{};
    get(name, result.data());
    return result;
}

/// An enumerator, or an object's name.
GLuint current(GLenum name) {
    return static_cast<GLuint>(values(glGetIntegerv, name).front());
}

GLfloat currentFloat(GLenum name) {
    return values(glGetFloatv, name).front();
}

}  // namespace

StateGuard::StateGuard() {
    // An error that the caller left behind is not the engine's to report. Each flag takes one call.
    for (int flag = 0; flag < 8 && glGetError() != GL_NO_ERROR; ++flag) continue;
    guardCapabilities();
    guardBindings();
    guardRasterization();
    guardOutput();
    guardPixelTransfers();
}

StateGuard::~StateGuard() {
    for (const std::function<void()>& restore : restorers_) restore();
}

void StateGuard::guardCapabilities() {
    const auto guard = [&](GLenum capability) {
        const bool isOn = glIsEnabled(capability) == GL_TRUE;
        restoreBy(setEnabled, capability, isOn);
        if (isOn != (capability == GL_MULTISAMPLE)) setEnabled(capability, !isOn);
    };
    for (const GLenum capability : capabilities) guard(capability);
    for (GLenum plane = GL_CLIP_DISTANCE0; plane <= GL_CLIP_DISTANCE7; ++plane) guard(plane);
}

void StateGuard::guardBindings() {
    restoreBy(glBindFramebuffer, GLenum{GL_DRAW_FRAMEBUFFER}, current(GL_DRAW_FRAMEBUFFER_BINDING));
    restoreBy(glUseProgram, current(GL_CURRENT_PROGRAM));
    restoreBy(glBindVertexArray, current(GL_VERTEX_ARRAY_BINDING));
    restoreBy(glBindBuffer, GLenum{GL_DRAW_INDIRECT_BUFFER}, current(GL_DRAW_INDIRECT_BUFFER_BINDING));
    // With a buffer bound to one of these, a pointer would be taken for an offset into it.
    constexpr auto targets =
        std::to_array<std::pair<GLenum, GLenum>>({{GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
                                                  {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
                                                  {GL_QUERY_BUFFER, GL_QUERY_BUFFER_BINDING}});
    for (const auto& [target, binding] : targets) {
        restoreBy(glBindBuffer, target, current(binding));
        glBindBuffer(target, 0);
    }
    glBindSamplers(0, 16, nullptr);
}

void StateGuard::guardRasterization() {
    const auto [x, y, width, height] = values(glGetIntegerv, GL_VIEWPORT);
    const std::array depthRange = values(glGetDoublev, GL_DEPTH_RANGE);
    restoreBy(glViewport, x, y, width, height);
    restoreBy(glDepthRange, depthRange[0], depthRange[1]);
    restoreBy(glClipControl, current(GL_CLIP_ORIGIN), current(GL_CLIP_DEPTH_MODE));
    restoreBy(glCullFace, current(GL_CULL_FACE_MODE));
    restoreBy(glFrontFace, current(GL_FRONT_FACE));
    restoreBy(glPolygonMode, GLenum{GL_FRONT_AND_BACK}, current(GL_POLYGON_MODE));
    restoreBy(glPolygonOffset, currentFloat(GL_POLYGON_OFFSET_FACTOR), currentFloat(GL_POLYGON_OFFSET_UNITS));
    restoreBy(glLineWidth, currentFloat(GL_LINE_WIDTH));
    restoreBy(glPointSize, currentFloat(GL_POINT_SIZE));

    restoreBy(glMinSampleShading, currentFloat(GL_MIN_SAMPLE_SHADING_VALUE));
    glMinSampleShading(1);
    glFrontFace(GL_CCW);
    glDepthRange(0, 1);
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glLineWidth(1);
}

void StateGuard::guardOutput() {
    const auto [red, green, blue, alpha] = values(glGetBooleanv, GL_COLOR_WRITEMASK);
    restoreBy(glColorMask, red, green, blue, alpha);
    restoreBy(glDepthMask, values(glGetBooleanv, GL_DEPTH_WRITEMASK).front());
    restoreBy(glDepthFunc, current(GL_DEPTH_FUNC));
    restoreBy(glBlendFuncSeparate, current(GL_BLEND_SRC_RGB), current(GL_BLEND_DST_RGB), current(GL_BLEND_SRC_ALPHA),
              current(GL_BLEND_DST_ALPHA));
    restoreBy(glBlendEquationSeparate, current(GL_BLEND_EQUATION_RGB), current(GL_BLEND_EQUATION_ALPHA));

    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glBlendEquation(GL_FUNC_ADD);
}

void StateGuard::guardPixelTransfers() {
    for (const GLenum name : pixelLayouts) {
        const GLint found = limit(name);
        const GLint usual = name == GL_PACK_ALIGNMENT || name == GL_UNPACK_ALIGNMENT ? 4 : 0;
        if (found == usual) continue;
        restoreBy(glPixelStorei, name, found);
        glPixelStorei(name, usual);
    }
}

}  // namespace diptych::gl
