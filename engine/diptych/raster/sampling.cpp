#include "diptych/raster/sampling.hpp"

namespace diptych {

void VisibilityBuffer::begin(const Frame& frame, int samples, float depth) {
    triangles_.ensure({GL_RG32UI, frame.region().size, samples});
    depth_.ensure({GL_DEPTH_COMPONENT32F, frame.region().size, samples});
    frame.commands().set({.depthTest = GL_GREATER});
    target_.drawTo({&triangles_}, &depth_);
    const uvec4 nothing(0);
    glClearNamedFramebufferuiv(target_.id(), GL_COLOR, 0, &nothing.x);
    target_.clearDepth(depth);
}

const gl::Texture& VisibilityBuffer::finish(const Frame& frame) {
    triangles_.bind(visibilityUnit);
    if (triangles_.layout().samples == 1) return depth_;
    coverage_.ensure({GL_DEPTH_COMPONENT32F, triangles_.size()});
    coverageTarget_.drawTo({}, &coverage_);
    frame.commands().set({.depthTest = GL_ALWAYS});
    frame.drawScreen("raster/coverage.frag", {.isMultisampled = true});
    return coverage_;
}

}  // namespace diptych
