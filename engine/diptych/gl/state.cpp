#include "diptych/gl/state.hpp"

#include "diptych/core/error.hpp"
#include "diptych/gl/context.hpp"

namespace diptych::gl {

void checkErrors() {
    const GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY) throw Error("the GPU is out of memory");
    if (error == GL_CONTEXT_LOST) throw Error("the graphics driver was reset");
    if (error != GL_NO_ERROR)
        throw Error("OpenGL reported error {:#x}; please report this with the output of 'diptych doctor'", error);
}

void checkAlive() {
    if (contextIsLost()) throw Error("the graphics driver was reset");
    checkErrors();
}

void unbindAll() {
    glBindTextures(0, 16, nullptr);
    glBindImageTextures(0, 8, nullptr);
}

GLint limit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

void setEnabled(GLenum capability, bool on) {
    (on ? glEnable : glDisable)(capability);
}

void DrawState::apply(const std::optional<DrawState>& current) const {
    const auto differs = [&](auto DrawState::* member) { return !current || (*current).*member != this->*member; };
    if (differs(&DrawState::depthTest)) {
        const bool tests = depthTest != GL_NONE;
        if (!current || (current->depthTest != GL_NONE) != tests) setEnabled(GL_DEPTH_TEST, tests);
        if (tests) glDepthFunc(depthTest);
    }
    if (differs(&DrawState::writesDepth)) glDepthMask(writesDepth ? GL_TRUE : GL_FALSE);
    if (differs(&DrawState::blend)) {
        setEnabled(GL_BLEND, blend != Blend::Off);
        if (blend != Blend::Off) glBlendFunc(GL_ONE, blend == Blend::Over ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
    }
    if (differs(&DrawState::cull)) {
        setEnabled(GL_CULL_FACE, cull != GL_NONE);
        if (cull != GL_NONE) glCullFace(cull);
    }
    if (differs(&DrawState::clips)) setEnabled(GL_CLIP_DISTANCE0, clips);
    if (differs(&DrawState::clampsDepth)) setEnabled(GL_DEPTH_CLAMP, clampsDepth);
    if (differs(&DrawState::shadesSamples)) setEnabled(GL_SAMPLE_SHADING, shadesSamples);
    if (differs(&DrawState::depthSlope)) {
        setEnabled(GL_POLYGON_OFFSET_FILL, depthSlope != 0);
        glPolygonOffset(depthSlope, 0);
    }
}

}  // namespace diptych::gl
