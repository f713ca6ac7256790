#include "diptych/post/finisher.hpp"

namespace diptych {
namespace {

/// What the depth pass shows as white and as dark.
vec2 depthRangeOf(const Frame& frame) {
    const Camera& camera = frame.camera();
    const DBox seen = frame.stage().bounds.transformed(camera.viewFromWorld());
    if (seen.empty()) return {0, 1};
    const double nearest = std::max(-seen.high.z, camera.nearPlane);
    return {nearest, std::max(std::min(-seen.low.z, camera.farPlane), nearest + 1e-3 * frame.stage().radius())};
}

}  // namespace

void Finisher::draw(const Frame& frame, const Input& input, const gl::Texture& target) {
    frame.bind();
    framebuffer_.drawTo({&target});
    frame.commands().set({});
    input.picture->bind(inputUnit);
    if (input.overlay != nullptr) input.overlay->bind(inputUnit + 1);
    const Variant variant{.isMultisampled = input.overlay != nullptr && input.overlay->layout().samples > 1,
                          .keepsLinear = &target == &linear_,
                          .isEnlarged = input.picture->size() != target.size(),
                          .hasOverlay = input.overlay != nullptr};
    frame.drawScreen("post/finish.frag", variant, {.depthRange = depthRangeOf(frame)});
}

const gl::Texture& Finisher::display(const Frame& frame, const Input& input) {
    draw(frame, input, displayTarget(frame.region().size));
    return display_;
}

const gl::Texture& Finisher::displayTarget(ivec2 size) {
    display_.ensure({GL_RGBA8, size});
    return display_;
}

const gl::Texture& Finisher::linear(const Frame& frame, const Input& input) {
    linear_.ensure({GL_RGBA32F, frame.region().size});
    draw(frame, input, linear_);
    return linear_;
}

}  // namespace diptych
