#include "diptych/gl/state.hpp"

#include <algorithm>

#include "diptych/core/error.hpp"

namespace diptych::gl {
namespace {

constexpr auto guardedCapabilities = std::to_array<GLenum>(
    {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_SCISSOR_TEST, GL_STENCIL_TEST, GL_POLYGON_OFFSET_FILL, GL_CLIP_DISTANCE0,
     GL_DEPTH_CLAMP, GL_FRAMEBUFFER_SRGB, GL_PRIMITIVE_RESTART, GL_PROGRAM_POINT_SIZE, GL_RASTERIZER_DISCARD,
     GL_SAMPLE_ALPHA_TO_COVERAGE, GL_DITHER, GL_MULTISAMPLE});
constexpr auto guardedValues = std::to_array<GLenum>({GL_DRAW_FRAMEBUFFER_BINDING,
                                                      GL_CURRENT_PROGRAM,
                                                      GL_VERTEX_ARRAY_BINDING,
                                                      GL_PIXEL_PACK_BUFFER_BINDING,
                                                      GL_PIXEL_UNPACK_BUFFER_BINDING,
                                                      GL_CLIP_ORIGIN,
                                                      GL_CLIP_DEPTH_MODE,
                                                      GL_DEPTH_FUNC,
                                                      GL_DEPTH_WRITEMASK,
                                                      GL_CULL_FACE_MODE,
                                                      GL_FRONT_FACE,
                                                      GL_BLEND_SRC_RGB,
                                                      GL_BLEND_DST_RGB,
                                                      GL_BLEND_SRC_ALPHA,
                                                      GL_BLEND_DST_ALPHA,
                                                      GL_BLEND_EQUATION_RGB,
                                                      GL_BLEND_EQUATION_ALPHA,
                                                      GL_PACK_ROW_LENGTH,
                                                      GL_UNPACK_ROW_LENGTH,
                                                      GL_PACK_ALIGNMENT,
                                                      GL_UNPACK_ALIGNMENT});

}  // namespace

void checkErrors() {
    const GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY) throw Error("the GPU is out of memory");
    if (error == GL_CONTEXT_LOST) throw Error("the graphics driver was reset");
    if (error != GL_NO_ERROR)
        throw Error("OpenGL reported error {:#x}; please report this with the output of 'diptych doctor'", error);
}

GLint limit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

void setEnabled(GLenum capability, bool on) {
    (on ? glEnable : glDisable)(capability);
}

void DrawState::apply() const {
    setEnabled(GL_DEPTH_TEST, depthTest != GL_NONE);
    if (depthTest != GL_NONE) glDepthFunc(depthTest);
    glDepthMask(writesDepth ? GL_TRUE : GL_FALSE);
    setEnabled(GL_BLEND, blend != Blend::Off);
    glBlendFunc(GL_ONE, blend == Blend::Over ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
    setEnabled(GL_CULL_FACE, cull != GL_NONE);
    if (cull != GL_NONE) glCullFace(cull);
    setEnabled(GL_CLIP_DISTANCE0, clips);
    setEnabled(GL_POLYGON_OFFSET_FILL, depthSlope != 0);
    glPolygonOffset(depthSlope, 0);
}

StateGuard::StateGuard() {
    // An error that the caller left behind is not the engine's to report. Each flag takes one call.
    for (int flag = 0; flag < 8 && glGetError() != GL_NO_ERROR; ++flag) continue;
    for (const GLenum name : guardedValues) values_.emplace_back(name, limit(name));
    for (const GLenum capability : guardedCapabilities) {
        capabilities_.emplace_back(capability, glIsEnabled(capability) == GL_TRUE);
        setEnabled(capability, capability == GL_MULTISAMPLE);
    }
    glGetIntegerv(GL_VIEWPORT, viewport_.data());
    glGetBooleanv(GL_COLOR_WRITEMASK, colorMask_.data());

    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glBlendEquation(GL_FUNC_ADD);
    glBindSamplers(0, 16, nullptr);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    for (const GLenum name : std::to_array<GLenum>({GL_PACK_ROW_LENGTH, GL_UNPACK_ROW_LENGTH})) glPixelStorei(name, 0);
    for (const GLenum name : std::to_array<GLenum>({GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT})) glPixelStorei(name, 4);
}

StateGuard::~StateGuard() {
    for (const auto& [capability, on] : capabilities_) setEnabled(capability, on);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, saved(GL_DRAW_FRAMEBUFFER_BINDING));
    glUseProgram(saved(GL_CURRENT_PROGRAM));
    glBindVertexArray(saved(GL_VERTEX_ARRAY_BINDING));
    glBindBuffer(GL_PIXEL_PACK_BUFFER, saved(GL_PIXEL_PACK_BUFFER_BINDING));
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, saved(GL_PIXEL_UNPACK_BUFFER_BINDING));
    glClipControl(saved(GL_CLIP_ORIGIN), saved(GL_CLIP_DEPTH_MODE));
    glDepthFunc(saved(GL_DEPTH_FUNC));
    glDepthMask(static_cast<GLboolean>(saved(GL_DEPTH_WRITEMASK)));
    glCullFace(saved(GL_CULL_FACE_MODE));
    glFrontFace(saved(GL_FRONT_FACE));
    glBlendFuncSeparate(saved(GL_BLEND_SRC_RGB), saved(GL_BLEND_DST_RGB), saved(GL_BLEND_SRC_ALPHA),
                        saved(GL_BLEND_DST_ALPHA));
    glBlendEquationSeparate(saved(GL_BLEND_EQUATION_RGB), saved(GL_BLEND_EQUATION_ALPHA));
    for (const GLenum name :
         std::to_array<GLenum>({GL_PACK_ROW_LENGTH, GL_UNPACK_ROW_LENGTH, GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT})) {
        glPixelStorei(name, static_cast<GLint>(saved(name)));
    }
    glViewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
    glColorMask(colorMask_[0], colorMask_[1], colorMask_[2], colorMask_[3]);
}

GLuint StateGuard::saved(GLenum name) const {
    return static_cast<GLuint>(std::ranges::find(values_, name, &std::pair<GLenum, GLint>::first)->second);
}

}  // namespace diptych::gl
