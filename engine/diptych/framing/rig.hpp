#pragma once

#include "diptych/scene/scene.hpp"
#include "diptych/settings/settings.hpp"

namespace diptych {

/// The settings that light bare models well in every renderer.
Settings rigFor(const Scene& scene);

}  // namespace diptych
