#include "diptych/gpu/device.hpp"

#include "diptych/gl/context.hpp"
#include "diptych/prepare/shared.hpp"

namespace diptych {

Device::Device(Purpose own)
    : purpose(own),
      isSoftware(driverInfo().isSoftware),
      canMultisample(std::min({gl::limit(GL_MAX_INTEGER_SAMPLES), gl::limit(GL_MAX_COLOR_TEXTURE_SAMPLES),
                               gl::limit(GL_MAX_DEPTH_TEXTURE_SAMPLES)}) >= msaaSamples),
      // Zink reports OpenGL's least, 4. Every card with compute shaders has the 8 that Direct3D 11 demands.
      snappingSlope(std::ldexp(4.0F, -std::max(gl::limit(GL_SUBPIXEL_BITS), 8))) {}

}  // namespace diptych
