#include "common/picture_writer.hpp"

namespace diptych {

std::function<void()> renderForFile(Renderer& renderer, const Scene& scene, Settings settings, const fs::path& path,
                                    const RenderWatcher& watcher) {
    settings.transparent = settings.transparent && holdsAlpha(path);
    const auto writerOf = [&](auto picture) -> std::function<void()> {
        return [path, own = std::move(picture), withAlpha = settings.transparent] { writeImage(path, own, withAlpha); };
    };
    return isLinearFormat(path) ? writerOf(renderer.renderLinear(scene, settings, watcher))
                                : writerOf(renderer.render(scene, settings, watcher));
}

}  // namespace diptych
