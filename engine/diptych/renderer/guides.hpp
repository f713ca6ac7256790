#pragma once

#include "diptych/gpu/shot.hpp"
#include "diptych/prepare/packed_scene.hpp"

namespace diptych {

/// The two ends of each line of the guides that the settings ask for, relative to the stage's origin.
/// `show-bvh` needs `Extra::Trees`.
std::vector<Vertex> guideLines(const PackedScene& scene, const Shot& shot);

/// Numbered as `Box::corner` numbers them, with the near plane first.
std::array<dvec3, 8> frustumCorners(const Camera& camera);

}  // namespace diptych
