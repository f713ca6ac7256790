#include "diptych/renderer/still.hpp"

#include <thread>

namespace diptych {
namespace {

constexpr int largestRasterTile = 4096;
constexpr int largestPathTile = 2560;
/// Tiles overlap by more than ambient occlusion, the denoiser or a point reaches, so that no seam shows.
constexpr int rasterApron = occlusionReach + 16;
constexpr int tracedApron = 40;
/// How long a round of all tiles takes, and so about the longest that stopping does.
constexpr double roundMilliseconds = 4000;
/// Where the tiles' films would take more memory than this, each is finished in turn.
constexpr double mostBytesBetweenRounds = 6e9;

class Still {
public:
    Still(ViewWork& work, const Settings& settings, const RenderWatcher& watcher)
        : state_(work.shared()), work_(work), settings_(settings), watcher_(watcher), tiles_(tilesOf(settings)) {}

    void render(const std::function<void(const Tile&)>& take) {
        const double bytes = (denoises(settings_) || settings_.noise ? 5.0 : 1.0) * sizeof(vec4) *
                             settings_.resolution.x * settings_.resolution.y;
        const bool mayEndEarly = watcher_ || settings_.time;
        work_.set(settings_, tiles_.front().drawn, Pace::Offline);
        if (tiles_.size() > 1 && work_.isTraced() && mayEndEarly && bytes <= mostBytesBetweenRounds) exposeInRounds();

        const auto count = static_cast<double>(tiles_.size());
        if (settings_.time) *settings_.time /= count;
        for (std::size_t index = 0; index < tiles_.size(); ++index) {
            work_.set(settings_, tiles_[index].drawn, Pace::Offline);
            if (exposures_.empty()) {
                drive([&] { return (static_cast<double>(index) + work_.status().fraction) / count; },
                      [&] { return goesOn_; });
            } else {
                resume(index, std::nullopt);
            }
            const gl::Commands::Scope scope(state_.device.commands);
            work_.stop();
            take(tiles_[index]);
        }
    }

private:
    /// Advances until the view rests, or `isWanted` says otherwise.
    template <class Fraction, class IsWanted>
    void drive(const Fraction& fraction, const IsWanted& isWanted) {
        do {
            {
                const gl::Commands::Scope scope(state_.device.commands);
                if (work_.collect()) work_.advance(watcher_ ? watchMilliseconds : View::unlimited);
            }
            if (work_.status().isPreparing) std::this_thread::sleep_for(std::chrono::milliseconds(5));
            if (watcher_ && !watcher_(fraction())) goesOn_ = false;
        } while (!work_.status().isFinished && isWanted());
    }

    void resume(std::size_t index, std::optional<int> pause) {
        const gl::Commands::Scope scope(state_.device.commands);
        work_.restartedTracer().resume(std::exchange(exposures_[index], {}), pause);
    }

    /// Takes every tile to the same count of samples, again and again, with the films of the others in main memory.
    void exposeInRounds() {
        const Stopwatch stopwatch;
        const int target = targetSamples(work_.shot().settings, Audience::None);
        // The rounds keep the time for all tiles together.
        const double allowed = 1000 * settings_.time.value_or(View::unlimited);
        if (settings_.time) settings_.time = View::unlimited;
        exposures_.resize(tiles_.size());
        // Resuming would wait for all that the frame needs.
        drive([] { return 0.0; }, [&] { return work_.status().isPreparing; });
        int done = 0;
        for (int goal = 1; goal > done && (goesOn_ || done == 0);) {
            double perSample = 0;
            for (std::size_t index = 0; index < tiles_.size(); ++index) {
                work_.set(settings_, tiles_[index].drawn, Pace::Offline);
                resume(index, goal);
                const auto fraction = [&] {
                    const double share = static_cast<double>(index) / static_cast<double>(tiles_.size());
                    return std::min(std::max(std::lerp(done, goal, share) / target, stopwatch.milliseconds() / allowed),
                                    1.0);
                };
                drive(fraction, [] { return true; });
                const gl::Commands::Scope scope(state_.device.commands);
                exposures_[index] = work_.easel().tracer().tracer().exposure();
                work_.collect();
                perSample += work_.status().frameMilliseconds;
            }
            done = goal;
            if (std::ranges::max_element(exposures_, {}, &Exposure::samples)->samples < done) break;
            const double left = allowed - stopwatch.milliseconds();
            const double next = std::max(std::min(roundMilliseconds, left) / std::max(perSample, 1e-3), 1.0);
            if (left > 0) goal = static_cast<int>(std::min<double>(done + next, target));
        }
    }

    RendererState& state_;
    ViewWork& work_;
    Settings settings_;
    const RenderWatcher& watcher_;
    std::vector<Tile> tiles_;
    std::vector<Exposure> exposures_;
    bool goesOn_ = true;
};

}  // namespace

std::vector<Tile> tilesOf(const Settings& settings) {
    const ivec2 picture = settings.resolution;
    const int largest = settings.renderer == RendererKind::Path ? largestPathTile : largestRasterTile;
    const int apron = settings.renderer == RendererKind::Raster ? rasterApron : tracedApron;
    // In eights, so that patterns that follow the pixel grid line up.
    const ivec2 step = divided((picture - 1) / divided(picture, largest) + 1, 8) * 8;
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

void renderStill(ViewWork& work, const Settings& settings, const RenderWatcher& watcher,
                 const std::function<void(const Tile&)>& take) {
    Still(work, settings, watcher).render(take);
}

}  // namespace diptych
