#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/job.hpp"
#include "common/terminal.hpp"
#include "diptych/core/stopwatch.hpp"
#include "diptych/framing/navigation.hpp"
#include "diptych/gl/state.hpp"
#include "diptych/io/json/json_format.hpp"
#include "system/platform.hpp"

namespace diptych {
namespace {

constexpr double orbitDegrees = 30;
/// What the viewer gives a tracer in one frame.
constexpr double frameBudget = 30;

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

class Bench {
public:
    Bench(Renderer& renderer, Settings settings)
        : renderer_(renderer), view_(renderer), settings_(std::move(settings)) {
        if (isTraced()) settings_.samples = 1;
    }

    [[nodiscard]] bool isTraced() const { return settings_.renderer != RendererKind::Raster; }
    [[nodiscard]] View& view() { return view_; }

    /// Returns the wall time until a new picture is ready for display.
    double stillFrame() {
        // Another seed is the smallest change that makes a view draw again.
        settings_.seed ^= ++frame_;
        return timeFrame(Pace::Offline, View::unlimited);
    }

    double orbitFrame() {
        orbit(settings_, renderer_.camera(settings_, settings_.resolution), {orbitDegrees, 0});
        return timeFrame(Pace::Moving, frameBudget);
    }

private:
    double timeFrame(Pace pace, double budget) {
        const Stopwatch stopwatch;
        view_.set(settings_, {settings_.resolution}, pace);
        view_.advance(budget);
        // The engine does not wait for a live frame.
        glFinish();
        return stopwatch.milliseconds();
    }

    Renderer& renderer_;
    View view_;
    Settings settings_;
    int frame_ = 0;
};

}  // namespace

ExitStatus runBench(const Arguments& arguments) {
    const Stopwatch sinceStart;
    Job job(arguments);
    const Settings& settings = job.document().settings;
    job.stage(settings);
    Bench bench(job.renderer(), settings);
    bench.stillFrame();
    Json json{{"gl_renderer", driverInfo().renderer},
              {"gl_version", driverInfo().version},
              {"renderer", formatSetting(findSetting("renderer"), settings)},
              {"resolution", formatSetting(findSetting("resolution"), settings)},
              {"frames", arguments.frames},
              {"load_ms", job.loadMilliseconds()},
              {"first_frame_ms", sinceStart.milliseconds()}};

    // As the viewer does once it has a picture.
    const Stopwatch background;
    if (!bench.isTraced()) job.renderer().prepareForMotion(true);
    const double backgroundMilliseconds = background.milliseconds();

    std::vector<double> frames;
    std::vector<double> tracing;
    for (int frame = 0; frame < (arguments.orbit ? 3 : arguments.frames); ++frame) {
        frames.push_back(bench.stillFrame());
        tracing.push_back(bench.view().status().frameMilliseconds);
    }
    json["frame_ms"] = median(frames);
    if (bench.isTraced()) {
        const TraceWork work = bench.view().countWork();
        const auto rays = static_cast<double>(work.rays);
        json.update({{"bvh_ms", job.renderer().treeMilliseconds()},
                     {"rays_per_second", 1000 * rays / median(tracing)},
                     {"nodes_per_ray", static_cast<double>(work.nodes) / rays},
                     {"triangles_per_ray", static_cast<double>(work.triangles) / rays},
                     {"unfinished_traversals", work.unfinished}});
    }
    if (arguments.orbit) {
        json["full_detail_frame_ms"] = median(frames);
        json["simplify_ms"] = backgroundMilliseconds;
        bench.orbitFrame();
        frames.resize(static_cast<std::size_t>(arguments.frames));
        std::ranges::generate(frames, [&] { return bench.orbitFrame(); });
        json["frame_ms"] = median(frames);
    }
    json["peak_rss_mb"] = platform::peakMemoryMebibytes();
    printJson(formatJson(json));
    return Done;
}

}  // namespace diptych
