#include "diptych/gpu/device.hpp"

#include "diptych/gl/context.hpp"
#include "diptych/prepare/shared.hpp"

namespace diptych {

Device::Device(Purpose own)
    : purpose(own),
      isSoftware(driverInfo().isSoftware),
      canMultisample(std::min({gl::limit(GL_MAX_INTEGER_SAMPLES), gl::limit(GL_MAX_COLOR_TEXTURE_SAMPLES),
                               gl::limit(GL_MAX_DEPTH_TEXTURE_SAMPLES)}) >= msaaSamples),
      snappingSlope(std::ldexp(4.0F, -gl::limit(GL_SUBPIXEL_BITS))) {}

}  // namespace diptych
