#include "common/picture_file.hpp"

namespace diptych {

void renderToFile(Renderer& renderer, const Scene& scene, Settings settings, const fs::path& path,
                  const RenderWatcher& watcher) {
    settings.transparent = settings.transparent && holdsAlpha(path);
    if (isLinearFormat(path)) {
        writeImage(path, renderer.renderLinear(scene, settings, watcher), settings.transparent);
    } else {
        writeImage(path, renderer.render(scene, settings, watcher), settings.transparent);
    }
}

}  // namespace diptych
