#include "diptych/gl/state.hpp"

#include "diptych/core/error.hpp"

namespace diptych::gl {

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

}  // namespace diptych::gl
