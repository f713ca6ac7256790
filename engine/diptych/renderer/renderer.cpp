#include "diptych/renderer/renderer.hpp"

#include "diptych/gl/state.hpp"
#include "diptych/gl/state_guard.hpp"
#include "diptych/io/image/environment_file.hpp"
#include "diptych/renderer/state.hpp"
#include "diptych/renderer/view.hpp"

namespace diptych {
namespace {

/// Larger pictures are drawn in tiles, which bounds memory and keeps under any driver's largest texture.
constexpr int largestRasterTile = 4096;
constexpr int largestPathTile = 2560;
/// Tiles overlap by more than ambient occlusion, the denoiser or a point reaches, so that no seam shows.
constexpr int rasterApron = occlusionReach + 16;
constexpr int tracedApron = 40;
constexpr double watchMilliseconds = 100;

struct Tile {
    ivec2 corner;
    ivec2 size;
    Region drawn;
};

std::vector<Tile> tilesOf(const Settings& settings) {
    const ivec2 picture = settings.resolution;
    const int largest = settings.renderer == RendererKind::Path ? largestPathTile : largestRasterTile;
    const int apron = settings.renderer == RendererKind::Raster ? rasterApron : tracedApron;
    const ivec2 counts = (picture + largest - 1) / largest;
    // In eights, so that patterns that follow the pixel grid line up.
    const ivec2 step = ((picture + counts - 1) / counts + 7) / 8 * 8;
    std::vector<Tile> tiles;
    for (ivec2 corner(0); corner.y < picture.y; corner.y += step.y) {
        for (corner.x = 0; corner.x < picture.x; corner.x += step.x) {
            const ivec2 start = max(corner - apron, 0);
            tiles.push_back(
                {corner, min(step, picture - corner), {picture, start, min(corner + step + apron, picture) - start}});
        }
    }
    return tiles;
}

template <class Picture, class Read>
Picture renderTiles(Renderer& renderer, const Scene& scene, Settings settings, const RenderWatcher& watcher,
                    const Read& read) {
    renderer.setScene(scene, settings);
    const std::vector<Tile> tiles = tilesOf(settings);
    const auto tileCount = static_cast<double>(tiles.size());
    if (settings.time) *settings.time /= tileCount;
    Picture picture(tiles.size() > 1 ? settings.resolution : ivec2(0));
    View view(renderer);
    bool goesOn = true;
    for (double done = 0; const Tile& tile : tiles) {
        view.set(settings, tile.drawn);
        while (goesOn && !view.status().isFinished) {
            view.advance(watcher ? watchMilliseconds : View::unlimited);
            goesOn = !watcher || watcher((done + view.status().fraction) / tileCount);
        }
        view.stop();
        if (tiles.size() == 1) return read(view);
        picture.paste(read(view), tile.corner - tile.drawn.offset, tile.size, tile.corner);
        ++done;
    }
    return picture;
}

}  // namespace

Renderer::Renderer() {
    if (diptych_GLAD_GL_VERSION_4_5 == 0)
        throw Error("a Renderer needs a HeadlessContext, or useCurrentContext, first");
    state_ = std::make_unique<RendererState>();
    setScene({}, {});
}

Renderer::~Renderer() = default;

Image8 Renderer::render(const Scene& scene, const Settings& settings, const RenderWatcher& watcher) {
    return renderTiles<Image8>(*this, scene, settings, watcher, [](View& view) { return view.readDisplay(); });
}

Image Renderer::renderLinear(const Scene& scene, const Settings& settings, const RenderWatcher& watcher) {
    return renderTiles<Image>(*this, scene, settings, watcher, [](View& view) { return view.readLinear(); });
}

void Renderer::setScene(const Scene& scene, const Settings& settings) {
    const gl::StateGuard guard;
    if (!state_->environment || state_->environmentName != settings.environment) {
        state_->environment = std::make_shared<Environment>(loadEnvironment(settings.environment));
        state_->environmentName = settings.environment;
    }
    state_->gpu.update(state_->stager.stage(scene, settings), state_->environment);
    gl::checkErrors();
}

const Stage& Renderer::stage() const {
    return state_->gpu.stage();
}

Camera Renderer::camera(const Settings& settings, ivec2 size) {
    return state_->camera(settings, size);
}

bool Renderer::hasInside(Up up) {
    return state_->insideView(up).has_value();
}

const std::string& Renderer::warning() const {
    return state_->gpu.warning();
}

bool Renderer::prepareForMotion(bool waits) {
    const gl::StateGuard guard;
    state_->gpu.updateDetailLevels(waits);
    return state_->gpu.geometry().isSimplifying();
}

double Renderer::treeMilliseconds() const {
    return state_->gpu.trees().buildMilliseconds();
}

void Renderer::replaceShaders(const std::map<std::string, std::string>& files) {
    if (state_->gpu.shaders().replaceFiles(files)) state_->gpu.touch();
}

}  // namespace diptych
