#pragma once

#include "diptych/gpu/frame.hpp"

namespace diptych {

/// Binds a frame, with the tables that its shading reads: GGX's albedo, and the prefiltered environment. The shaders
/// compute each when it is first needed, and again once they have been replaced.
void bindForShading(const Frame& frame);

}  // namespace diptych
