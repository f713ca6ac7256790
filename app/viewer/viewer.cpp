#include "viewer/viewer.hpp"

#include <cmath>

#include "common/shader_folder.hpp"
#include "common/terminal.hpp"
#include "diptych/core/unicode.hpp"
#include "viewer/actions.hpp"
#include "viewer/canvas/canvas.hpp"
#include "viewer/document/file_actions.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/ui/theme.hpp"

namespace diptych {
namespace {

constexpr const char* firstDemo = "welcome";
/// A drag counts as going on for this long after its last move.
constexpr double motionMilliseconds = 200;
constexpr double watchMilliseconds = 500;
constexpr double flickerSeconds = 0.5;
/// ImGui needs a few frames to settle after an event.
constexpr int settlingFrames = 3;

std::string_view verbOf(Documents::Outcome outcome) {
    using enum Documents::Outcome;
    return outcome == Opened ? "Opened" : outcome == Reloaded ? "Reloaded" : "Restored the unsaved edits to";
}

/// The main loop, which sleeps whenever there is nothing to do.
class Viewer {
public:
    explicit Viewer(const Arguments& arguments) : arguments_(arguments) {
        app_.documents.setFlags(arguments.settings);
        app_.documents.open(arguments.files.empty() ? std::vector<fs::path>{firstDemo} : arguments.files,
                            app_.workspace);
        if (!arguments.shaderFolder.empty()) readShaderFolder(arguments.shaderFolder);
        reloadShaders();
    }

    ExitStatus run() {
        try {
            while (!app_.isQuitting) step();
        } catch (const std::exception& error) {
            keepEdits();
            const fs::path kept = app_.recovery.flush();
            if (kept.empty()) throw;
            throw Error("{}; the next start will offer your edits, which are in {}", error.what(), kept.string());
        }
        // Quitting has asked about them.
        app_.recovery.discard();
        while (app_.tasks.isBusy()) app_.attempt([&] { app_.tasks.collect(std::chrono::seconds(1)); });
        return Done;
    }

private:
    void step() {
        app_.window.wait(restSeconds());
        if (!app_.window.events().empty()) framesOwed_ = settlingFrames;
        if (sinceWatched_.milliseconds() >= watchMilliseconds) watchFiles();
        if (restSeconds() >= watchMilliseconds / 1000) return;
        collectLoad();
        collectTasks();
        frame();
        checkContext();
    }

    /// Called between an edit and any drawing, since drawing is what can hang.
    void keepEdits() { app_.recovery.follow(app_.workspace, app_.documents.origin()); }

    [[nodiscard]] bool isWorking() const { return app_.tasks.isBusy() || app_.summary.isGathering(); }

    /// Whether the panes still show something older than the edits, while workers catch up.
    [[nodiscard]] bool isPreparing() const {
        return hasOpened_ && failed_ != app_.workspace.stamp() &&
               (app_.sceneSync.isBehind() || app_.panes.isPreparing());
    }

    void collectTasks() {
        if (!isWorking()) return;
        app_.attempt([&] { app_.tasks.collect(); });
        app_.attempt([&] { app_.summary.collect(); });
        if (!isWorking()) framesOwed_ = settlingFrames;
    }

    static void checkContext() {
        if (contextIsLost()) throw Error("the graphics driver was reset, so Diptych has to close");
    }

    [[nodiscard]] double restSeconds() const {
        if (framesOwed_ > 0 || app_.panes.isDrawing() || app_.isDragging) return 0;
        if (isPreparing() || app_.panes.isInFlight()) return 0.02;
        if (isWorking()) return 0.05;
        if (app_.documents.isLoading() || app_.panes.isWaiting() || sinceDragged_) return hasOpened_ ? 0.1 : 0.02;
        if (app_.layout == Layout::Flicker) return flickerSeconds / 4;
        // A text cursor blinks.
        return ImGui::GetIO().WantTextInput ? 0.3 : watchMilliseconds / 1000;
    }

    void reloadShaders() {
        if (arguments_.shaderFolder.empty()) return;
        try {
            auto files = readShaderFolder(arguments_.shaderFolder);
            if (files == shaderFiles_) return;
            shaderFiles_ = std::move(files);
            framesOwed_ = settlingFrames;
            app_.renderer.replaceShaders(shaderFiles_);
            app_.shaderError.clear();
        } catch (const Error& error) {
            if (std::exchange(app_.shaderError, error.what()) != error.what()) printWarning(error.what());
        }
    }

    void watchFiles() {
        sinceWatched_ = {};
        reloadShaders();
        if (!app_.attempt([&] { app_.documents.watch(app_.workspace); })) framesOwed_ = settlingFrames;
        const auto checkRecovery = [&] {
            const std::string problem = app_.recovery.takeProblem();
            if (!problem.empty()) throw Error("Save soon: your edits cannot be kept for recovery. {}", problem);
        };
        if (!app_.attempt(checkRecovery)) framesOwed_ = settlingFrames;
    }

    void applyPaneFlags() {
        PaneSettings& panes = app_.workspace.panes();
        if (arguments_.step) applyStep(*arguments_.step, panes[rasterPane], panes[tracedPane]);
        arguments_.left.applyTo(panes[rasterPane]);
        arguments_.right.applyTo(panes[tracedPane]);
        for (Settings& pane : panes) {
            for (const Scope shared : {Scope::Camera, Scope::Scene}) copyScope(shared, panes[rasterPane], pane);
        }
        app_.workspace.restartPanes();
        checkFits(app_.workspace.edits());
        Settings given;
        arguments_.settings.applyTo(given);
        if (arguments_.settings.has("renderer"))
            setLayout(app_, given.renderer == RendererKind::Raster ? Layout::Raster : Layout::Traced);
    }

    void announce(Documents::Outcome outcome) {
        const std::vector<Note> notes = documentNotes(app_.workspace.scene());
        const auto faults = std::ranges::count(notes, false, &Note::isGuess);
        const std::string name = app_.documents.paths().front().filename().string();
        app_.notice = {fmt::format("{} {}.", verbOf(outcome), name)};
        if (faults > 0)
            app_.notice = {
                fmt::format("{} It needed repairs, or lacks something; see the Model tab.", app_.notice.text), true};
        const std::vector<const Model*> models = app_.workspace.scene().models();
        if (app_.settings().up == Up::Z && std::ranges::count(models, Up::Z, &Model::up) > 0)
            app_.notice.text += " Z is up; U makes it Y.";
        if (faults == 0 && !hasOpened_) app_.notice.text += " Drag to orbit, scroll to zoom, and press H for the keys.";
    }

    /// An archive of several models gives nothing yet, but a question.
    Documents::Outcome takeLoad() {
        try {
            return app_.documents.collect(
                app_.workspace, [&](const Edits& edits) { checkFits(edits); },
                [&](const Scene& scene, const Settings& settings) { return app_.sceneSync.stage(scene, settings); });
        } catch (const SeveralModels& several) {
            app_.modelChoice = {app_.documents.tried(), several.archive, several.models};
            return Documents::Outcome::Nothing;
        }
    }

    void collectLoad() {
        if (!app_.documents.isStaging()) app_.sceneSync.endStaging();
        if (!app_.documents.isLoading()) return;
        const auto collect = [&] {
            const Documents::Outcome outcome = takeLoad();
            if (outcome == Documents::Outcome::Nothing) return;
            if (outcome == Documents::Outcome::Restored) app_.recovery.adopt(app_.documents.takeRestored());
            if (!hasOpened_) {
                applyPaneFlags();
                app_.recovered = RecoveryFolder::claimAbandoned();
            }
            if (outcome != Documents::Outcome::Reloaded) {
                app_.panes.clear();
                app_.selection.reset();
                app_.material = app_.light = 0;
                app_.ruler.clear();
            }
            app_.inspection.reset();
            announce(outcome);
            hasOpened_ = true;
        };
        // A file named on the command line that cannot be shown is an error of the command.
        if (hasOpened_) app_.attempt(collect);
        if (!hasOpened_) collect();
        if (app_.documents.isLoading()) return;
        app_.sceneSync.endStaging();
        framesOwed_ = settlingFrames;
    }

    /// Tries a document before it replaces the open one. It has been staged, so this is quick.
    void checkFits(const Edits& edits) {
        app_.renderer.setScene(edits.scene, edits.panes[rasterPane]);
        static_cast<void>(app_.renderer.camera(edits.panes[rasterPane], {1, 1}));
        if (!app_.renderer.warning().empty()) printWarning(app_.renderer.warning());
    }

    /// An edit that cannot be drawn, such as a missing panorama, is taken back.
    void updatePanes() {
        if (sinceDragged_ && sinceDragged_->milliseconds() > motionMilliseconds) sinceDragged_.reset();
        if (app_.isDragging) sinceDragged_.emplace();
        // Events that wait come first, since they would make this picture stale.
        const bool isBehind = !app_.window.events().empty() && sinceDrawn_.milliseconds() < 250;
        if (!hasOpened_ || app_.sceneSync.isStaging() || (isBehind && app_.panes.view(app_.activePane) != nullptr) ||
            failed_ == app_.workspace.stamp())
            return;
        const bool isDrawn = app_.attempt([&] {
            app_.sceneSync.follow(app_.workspace);
            if (!app_.panes.isDrawing() && !sinceDragged_) app_.probe.prepare(app_.settings());
            app_.panes.update(app_.workspace.edits().panes, sinceDragged_.has_value());
        });
        // A reset is no fault of the last edit, which must be kept too.
        checkContext();
        if (isDrawn) {
            if (!app_.sceneSync.isBehind()) app_.workspace.markDrawn();
        } else if (!app_.workspace.takeBackUndrawn()) {
            failed_ = app_.workspace.stamp();
            app_.panes.clear();
        }
        sinceDrawn_ = {};
        // Timed from here, so that a slow frame does not end the drag.
        if (app_.isDragging) sinceDragged_.emplace();
    }

    void showCanvas(const Input& input) {
        if (app_.layout == Layout::Flicker)
            app_.divider = std::fmod(ImGui::GetTime(), 2 * flickerSeconds) < flickerSeconds ? 1 : 0;
        app_.panes.place(arrange(app_.layout, app_.canvas, app_.divider), ImGui::GetIO().DisplayFramebufferScale.x);
        ImGui::PushStyleColor(ImGuiCol_WindowBg, colors::canvas);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
        beginFixedWindow("canvas", app_.canvas, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
        ImGui::PopStyleVar();
        ImGui::PopStyleColor();
        if (hasOpened_ && !app_.sceneSync.isStaging()) app_.attempt([&] { canvasInput_.handle(app_, input); });
        keepEdits();
        updatePanes();
        drawCanvas(app_);
        ImGui::End();
    }

    void frame() {
        const Input& input = app_.interface.beginFrame();
        app_.isDragging = false;
        if (input.wantsToClose) quit(app_);
        if (!input.dropped.empty()) openDropped(app_, input.dropped);
        if (hasOpened_) handleKeys(app_, input);
        keepEdits();
        if (app_.selection && !exists(app_.workspace.scene(), *app_.selection)) app_.selection.reset();
        const bool wasWaiting = app_.panes.isWaiting() || isPreparing();
        showInterface(app_);
        showCanvas(input);
        // The status bar was drawn before the panes collected their figures.
        if (wasWaiting && !app_.panes.isWaiting() && !isPreparing()) framesOwed_ = settlingFrames;
        showDialogs(app_);
        keepEdits();
        if (!ImGui::IsAnyItemActive()) app_.workspace.commit();
        app_.interface.endFrame();

        if (app_.afterFrame && !isPreparing()) {
            app_.attempt(std::exchange(app_.afterFrame, nullptr));
            framesOwed_ = settlingFrames;
        }
        const std::string name =
            app_.documents.paths().empty() ? "" : app_.documents.paths().front().filename().string();
        app_.window.setTitle(validUtf8(fmt::format("{}{}{}Diptych", app_.workspace.hasUnsavedEdits() ? "*" : "", name,
                                                   name.empty() ? "" : " - ")));
        app_.window.swapBuffers();
        framesOwed_ = std::max(framesOwed_ - 1, 0);
        // The first file was cancelled.
        if (!hasOpened_ && !app_.documents.isLoading() && !app_.modelChoice)
            app_.documents.open({firstDemo}, app_.workspace);
    }

    const Arguments& arguments_;
    App app_;
    CanvasInput canvasInput_;
    std::optional<EditStamp> failed_;
    std::map<std::string, std::string> shaderFiles_;
    Stopwatch sinceWatched_;
    Stopwatch sinceDrawn_;
    std::optional<Stopwatch> sinceDragged_;
    int framesOwed_ = settlingFrames;
    bool hasOpened_ = false;
};

}  // namespace

ExitStatus runViewer(const Arguments& arguments) {
    const std::string wanted = arguments.gpu ? chooseGpuForWindows(*arguments.gpu) : "";
    Viewer viewer(arguments);
    if (arguments.gpu && driverInfo().renderer != wanted)
        throw Error("this display cannot use GPU {} ({}); it offers {}", *arguments.gpu, wanted, driverInfo().renderer);
    return viewer.run();
}

}  // namespace diptych
