#include "diptych/renderer/renderer.hpp"

#include "diptych/core/error.hpp"
#include "diptych/renderer/resolve.hpp"
#include "diptych/renderer/still.hpp"

namespace diptych {
namespace {

template <class Picture, class Read>
Picture renderWhole(Renderer& renderer, const Scene& scene, const Settings& settings, const RenderWatcher& watcher,
                    const Read& read) {
    if (watcher && renderer.state().rehearsals.areInBackground()) {
        renderer.requestScene(scene, settings);
        while (!renderer.updateScene(watchMilliseconds)) watcher(0);
    } else {
        renderer.setScene(scene, settings);
    }
    Picture picture;
    ViewWork work(renderer.state());
    if (std::is_same_v<Picture, Image>) work.keepLinear();
    renderStill(work, settings, watcher, [&](const Tile& tile) {
        if (tile.size == settings.resolution) {
            picture = read(work);
            return;
        }
        if (picture.empty()) picture = Picture(settings.resolution);
        picture.paste(read(work), tile.corner - tile.drawn.offset, tile.size, tile.corner);
    });
    return picture;
}

}  // namespace

Renderer::Renderer(const MakeSharedContext& makeShared) {
    if (diptych_GLAD_GL_VERSION_4_5 == 0)
        throw Error("a Renderer needs a HeadlessContext, or useCurrentContext, first");
    const gl::StateGuard guard;
    state_ = std::make_unique<RendererState>(makeShared);
}

Renderer::~Renderer() = default;

Image8 Renderer::render(const Scene& scene, const Settings& settings, const RenderWatcher& watcher) {
    return renderWhole<Image8>(*this, scene, settings, watcher,
                               [](ViewWork& work) { return work.easel().displayed().readBytes(); });
}

Image Renderer::renderLinear(const Scene& scene, const Settings& settings, const RenderWatcher& watcher) {
    return renderWhole<Image>(*this, scene, settings, watcher,
                              [](ViewWork& work) { return work.readLinear({0, 0}, work.shot().region.size); });
}

void Renderer::setScene(const Scene& scene, const Settings& settings) {
    const gl::StateGuard guard;
    state_->feed.set(scene, settings);
}

void Renderer::requestScene(const Scene& scene, const Settings& settings) {
    state_->feed.request(scene, settings);
}

bool Renderer::updateScene(double milliseconds) {
    const gl::StateGuard guard;
    state_->feed.update(milliseconds);
    return state_->feed.hasCaughtUp();
}

const Stage& Renderer::stage() const {
    return state_->feed.stage();
}

Camera Renderer::camera(const Settings& settings, ivec2 size) {
    return resolveCamera(state_->packed(), settings, size);
}

bool Renderer::hasInside(Up up) {
    return state_->packed().insideView(up).has_value();
}

const std::string& Renderer::warning() const {
    return state_->feed.warning();
}

bool Renderer::prepareForMotion(bool waits) {
    const gl::StateGuard guard;
    const bool hasShortcuts = state_->feed.provide(Extra::Shortcuts, gl::Waits{waits});
    return state_->rehearsals.update() || !hasShortcuts;
}

double Renderer::treeMilliseconds() const {
    return state_->packed().extras.treeMilliseconds;
}

void Renderer::replaceShaders(const std::map<std::string, std::string>& files) {
    if (auto library = state_->shaders->library->withFiles(files))
        state_->shaders = std::make_shared<Shaders>(std::move(library));
}

}  // namespace diptych
