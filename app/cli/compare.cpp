#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/job.hpp"
#include "cli/progress_line.hpp"
#include "common/sheet.hpp"
#include "common/terminal.hpp"
#include "diptych/io/json/json_format.hpp"

namespace diptych {
namespace {

/// The rasterizer beside whichever tracer the settings name, or Whitted's.
std::array<Settings, 2> settingsOfPanes(const Arguments& arguments, Settings shared) {
    // Figures come from plain pictures, unless the denoiser is what is being measured.
    shared.denoise = shared.denoise && arguments.settings.has("denoise");
    std::array panes{shared, shared};
    panes[0].renderer = RendererKind::Raster;
    if (shared.renderer == RendererKind::Raster) panes[1].renderer = RendererKind::Whitted;
    if (arguments.step) applyStep(*arguments.step, panes[0], panes[1]);
    arguments.left.applyTo(panes[0]);
    arguments.right.applyTo(panes[1]);
    if (panes[0].resolution != panes[1].resolution) throw UsageError("the two pictures must have one resolution");
    return panes;
}

/// The settings that `own` does not share with `other`.
Json differences(const Settings& own, const Settings& other) {
    Json json = Json::object();
    for (const Setting& setting : settingTable()) {
        const bool namesPane = setting.name == "renderer" || setting.name == "shading";
        if (namesPane || !sameSetting(setting, own, other)) json[setting.name] = formatSetting(setting, own);
    }
    return json;
}

}  // namespace

ExitStatus runCompare(const Arguments& arguments) {
    Job job(arguments);
    const std::array<Settings, 2> panes = settingsOfPanes(arguments, job.document().settings);
    for (const Settings& settings : panes) job.checkOutput(arguments.output, settings);

    std::vector<SheetPanel> panels;
    Json described;
    bool isProvisional = false;
    {
        ProgressLine progress;
        for (std::size_t side = 0; side < panes.size(); ++side) {
            const Settings& settings = panes.at(side);
            job.stage(settings);
            const Stopwatch stopwatch;
            Image8 picture =
                job.renderer().render(job.document().scene, settings, progress.watcher(static_cast<int>(side), 2));
            Json json = differences(settings, panes.at(1 - side));
            std::string subtitle = fmt::format("{:.0f} ms", stopwatch.milliseconds());
            for (const auto& [name, value] : json.items()) {
                if (name != "renderer" && name != "shading")
                    subtitle += fmt::format("   {}={}", name, value.get<std::string>());
            }
            json["render_ms"] = stopwatch.milliseconds();
            described[side == 0 ? "left" : "right"] = json;
            panels.push_back({std::move(picture), captionOf(settings), subtitle});
            isProvisional = isProvisional || Interruption::hasCome() ||
                            (settings.renderer == RendererKind::Path && settings.denoise);
        }
    }

    const Difference difference = measureDifference(panels[0].picture, panels[1].picture);
    panels.push_back({paintErrors(difference.flipMap), isProvisional ? "FLIP error (provisional)" : "FLIP error",
                      describe(difference)});
    writeImage(arguments.output, makeSheet(panels));
    // JSON has no infinity, so equal pictures have a PSNR of null.
    Json json{{"rmse", difference.rmse},
              {"psnr", difference.psnr},
              {"flip", difference.flip},
              {"provisional", isProvisional}};
    json.update(described);
    printJson(formatJson(json));

    if (arguments.maxError && Interruption::hasCome()) throw Error("interrupted, so --max-error was not judged");
    const double error = arguments.metric == "flip" ? difference.flip : difference.rmse;
    if (!arguments.maxError || error <= *arguments.maxError) return Done;
    printWarning(fmt::format("{} is {:.5f}, over the --max-error of {}", arguments.metric, error, *arguments.maxError));
    return TooDifferent;
}

}  // namespace diptych
