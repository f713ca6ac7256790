#pragma once

#include "diptych/gpu/shot.hpp"
#include "diptych/prepare/packed_scene.hpp"

/// Works out all that the settings leave automatic.
namespace diptych {

Camera resolveCamera(const PackedScene& scene, Settings settings, ivec2 size);

/// It also drops what has no meaning beside the rest.
Shot resolveShot(const PackedScene& scene, Settings settings, const Region& region);

}  // namespace diptych
