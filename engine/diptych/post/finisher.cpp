#include "diptych/post/finisher.hpp"

#include "diptych/gl/state.hpp"
#include "diptych/prepare/shared.hpp"

namespace diptych {

void Finisher::draw(gl::ShaderLibrary& shaders, const gl::Constants& constants, const Input& input,
                    const gl::Texture& target) {
    framebuffer_.drawTo({&target});
    gl::DrawState().apply();
    input.picture->bind(inputUnit);
    if (input.overlay != nullptr) input.overlay->bind(inputUnit + 1);
    const gl::Constants own{{"keepsLinear", &target == &linear_},
                            {"isEnlarged", input.picture->size() != input.size},
                            {"hasOverlay", input.overlay != nullptr},
                            {"MULTISAMPLED", input.overlay != nullptr && input.overlay->layout().samples > 1}};
    shaders.drawScreen("post/finish.frag", constants | own,
                       [&](const gl::Program& program) { program.set("depthRange", input.depthRange); });
}

const gl::Texture& Finisher::display(gl::ShaderLibrary& shaders, const gl::Constants& constants, const Input& input) {
    draw(shaders, constants, input, displayTarget(input.size));
    return display_;
}

const gl::Texture& Finisher::displayTarget(ivec2 size) {
    display_.ensure({GL_RGBA8, size});
    return display_;
}

const gl::Texture& Finisher::linear(gl::ShaderLibrary& shaders, const gl::Constants& constants, const Input& input) {
    linear_.ensure({GL_RGBA32F, input.size});
    draw(shaders, constants, input, linear_);
    return linear_;
}

}  // namespace diptych
