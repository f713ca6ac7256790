#pragma once

#include <limits>

#include "diptych/renderer/renderer.hpp"
#include "diptych/scene/rays.hpp"

namespace diptych {

class ViewWork;

/// How a view is being used, which decides what it may trade for speed.
enum class Pace {
    Offline,  ///< Only the finished picture matters.
    Live,     ///< Someone is watching: a tracer shows coarse pictures first, and each step as it comes.
    Moving,   ///< As `Live`, during a drag: the rasterizer may also reduce detail, by half a pixel at most.
};

struct ViewStatus {
    bool hasPicture = false;
    bool isFinished = false;
    bool isPreparing = false;      ///< It waits for work in the background, while the last picture stays.
    bool isBuildingTrees = false;  ///< That work is the tracer's trees.
    bool isInFlight = false;       ///< The GPU has yet to finish what it was sent, and to say how long that took.
    bool isFullQuality = false;    ///< The picture is of the current settings, at full resolution and detail.
    int samples = 0;
    int targetSamples = 0;
    double fraction = 0;           ///< Of the work, by samples or by time.
    double frameMilliseconds = 0;  ///< By the GPU's clock: a raster frame, or a traced sample of every pixel.
    unsigned serial = 0;           ///< Goes up whenever the picture changes.
};

/// One picture of a renderer's scene, with its own settings, that is worked on a little at a time.
class View {
public:
    static constexpr double unlimited = std::numeric_limits<double>::infinity();

    /// The renderer must outlive it.
    explicit View(Renderer& renderer);
    View(const View&) = delete;
    View& operator=(const View&) = delete;
    ~View();

    /// Says what to draw. Samples are kept unless the scene or a setting that they depend on has changed.
    void set(const Settings& settings, const Region& region, Pace pace = Pace::Offline);
    /// Gives the GPU about this much work on the renderer's current scene. A raster picture is always drawn whole. A
    /// live view never waits for the GPU; with no limit, any view does.
    void advance(double milliseconds = unlimited);
    /// Finishes the picture with the samples that there are, and one at least.
    void stop();

    [[nodiscard]] const ViewStatus& status() const;
    /// The camera that the picture is drawn with.
    [[nodiscard]] const Camera& camera() const;

    /// An RGBA8 OpenGL texture of the picture as displayed, with its bottom row first; 0 before there is one.
    [[nodiscard]] unsigned texture() const;
    /// `isPlain` leaves the denoiser out, as error figures need.
    [[nodiscard]] Image8 readDisplay(bool isPlain = false);
    /// The same without waiting: `collectDisplay` returns the picture once, when it has arrived.
    void requestDisplay(bool isPlain = false);
    [[nodiscard]] std::optional<Image8> collectDisplay();
    [[nodiscard]] Image readLinear();
    [[nodiscard]] vec4 readLinear(ivec2 pixel);

    /// Traces one sample of every pixel and counts what that took. The picture then starts again.
    TraceWork countWork();
    /// The rays of the first sample, for a region of one pixel.
    std::vector<TracedRay> logRays();

private:
    struct Reading;
    std::unique_ptr<ViewWork> work_;
    std::unique_ptr<Reading> reading_;
};

}  // namespace diptych
