#include <future>

#include "cli/commands.hpp"
#include "cli/job.hpp"
#include "cli/progress_line.hpp"
#include "common/picture_writer.hpp"
#include "common/terminal.hpp"
#include "diptych/framing/navigation.hpp"

namespace diptych {
namespace {

/// `out.png` as `out-0007.png`.
fs::path numbered(const fs::path& output, int frame) {
    return output.parent_path() / fmt::format("{}-{:04}{}", output.stem().string(), frame, output.extension().string());
}

/// The camera of frame 0. Where it is automatic, it stands far enough off for the scene to fit from every side.
Camera turntableCamera(Renderer& renderer, Settings settings) {
    const Camera first = renderer.camera(settings, settings.resolution);
    double farthest = first.targetDistance();
    for (Settings turned = settings; turned.azimuth < settings.azimuth + 360; turned.azimuth += 5) {
        farthest = std::max(farthest, renderer.camera(turned, settings.resolution).targetDistance());
    }
    holdCamera(settings, first);
    settings.cameraPosition = first.target + farthest * first.axes[2];
    return renderer.camera(settings, settings.resolution);
}

/// Each file is written while the next frame is drawn. Returns the writing of the last.
std::future<void> renderFrames(const Arguments& arguments, std::optional<ProgressLine>& progress) {
    Job job(arguments);
    const Settings& settings = job.document().settings;
    if (settings.transparent && !holdsAlpha(arguments.output))
        printWarning(fmt::format("{}: only .png and .exr hold transparency, so the background is kept",
                                 arguments.output.string()));
    const int first = arguments.frame.value_or(0);
    const int count = arguments.frame ? 1 : arguments.turntable.value_or(1);
    const auto outputOf = [&](int frame) {
        return arguments.turntable ? numbered(arguments.output, frame) : arguments.output;
    };
    job.checkOutput(outputOf(first), settings);
    job.stage(settings);

    progress.emplace();
    std::future<void> writing;
    for (int done = 0; done < count; ++done) {
        const int frame = first + done;
        Settings own = settings;
        if (arguments.turntable)
            orbit(own, turntableCamera(job.renderer(), settings), {360.0 * frame / *arguments.turntable, 0});
        if (frame != first) job.checkOutput(outputOf(frame), settings);
        auto write =
            renderForFile(job.renderer(), job.document().scene, own, outputOf(frame), progress->watcher(done, count));
        if (writing.valid()) writing.get();
        writing = std::async(std::launch::async, std::move(write));
        if (!Interruption::hasCome()) continue;
        writing.get();
        if (settings.renderer != RendererKind::Raster) {
            std::fputs("\n", stderr);
            printWarning(
                fmt::format("{}: interrupted, so it has fewer samples than were asked for", outputOf(frame).string()));
        }
        if (done + 1 < count) throw Error("interrupted after {} of {} frames", done + 1, count);
    }
    return writing;
}

}  // namespace

ExitStatus runRender(const Arguments& arguments) {
    // It holds off Ctrl-C until the last file is whole.
    std::optional<ProgressLine> progress;
    // The scene and the driver are put away meanwhile.
    if (std::future<void> writing = renderFrames(arguments, progress); writing.valid()) writing.get();
    return Done;
}

}  // namespace diptych
