#pragma once

#include "diptych/scene/scene.hpp"
#include "diptych/settings/settings.hpp"

namespace diptych {

/// The settings that stand bare models upright and light them well in every renderer.
Settings rigFor(const Scene& scene);

}  // namespace diptych
