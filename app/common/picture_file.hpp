#pragma once

#include "diptych/diptych.hpp"

namespace diptych {

/// Draws a picture in the form that the file's format holds, and writes it.
void renderToFile(Renderer& renderer, const Scene& scene, Settings settings, const fs::path& path,
                  const RenderWatcher& watcher);

}  // namespace diptych
