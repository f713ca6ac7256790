#pragma once

#include "diptych/gpu/frame.hpp"

namespace diptych {

/// The two ends of each line of the guides that the settings ask for, relative to the stage's origin.
/// `show-bvh` needs the scene's trees.
std::vector<Vertex> guideLines(const GpuScene& scene, const Shot& shot);

/// Numbered as `Box::corner` numbers them, with the near plane first.
std::array<dvec3, 8> frustumCorners(const Camera& camera);

}  // namespace diptych
