#pragma once

#include "diptych/diptych.hpp"

namespace diptych {

/// Draws a picture in the form that the file's format holds. Returns the work of encoding and writing it, which needs
/// no OpenGL and so can run on any thread.
std::function<void()> renderForFile(Renderer& renderer, const Scene& scene, Settings settings, const fs::path& path,
                                    const RenderWatcher& watcher);

}  // namespace diptych
