#include "viewer/viewer.hpp"

#include <cmath>

#include "common/flags.hpp"
#include "common/interruption.hpp"
#include "common/shader_folder.hpp"
#include "diptych/core/unicode.hpp"
#include "system/platform.hpp"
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

/// The main loop, which sleeps whenever there is nothing to do.
class Viewer {
public:
    explicit Viewer(const Arguments& arguments) : arguments_(arguments) {
        app_.documents.open(arguments.files.empty() ? std::vector<fs::path>{firstDemo} : arguments.files,
                            app_.workspace);
        if (!arguments.shaderFolder.empty()) readShaderFolder(arguments.shaderFolder);
        reloadShaders();
    }

    ExitStatus run() {
        try {
            while (!app_.isQuitting) step();
        } catch (const std::exception& error) {
            if (!app_.workspace.hasUnsavedEdits()) throw;
            throw Error("{}; {}", error.what(), rescueEdits(app_));
        }
        return Done;
    }

private:
    void step() {
        if (!app_.workspace.hasUnsavedEdits()) {
            interruption_.reset();
        } else if (!interruption_) {
            interruption_.emplace(platform::stopSignals(), Interruption::Repeat::Waits);
        }
        app_.window.wait(restSeconds());
        if (Interruption::hasCome()) throw Error("Diptych was told to stop");
        if (!app_.window.events().empty()) framesOwed_ = settlingFrames;
        if (sinceWatched_.milliseconds() >= watchMilliseconds) watchFiles();
        if (restSeconds() >= watchMilliseconds / 1000) return;
        collectLoad();
        frame();
        checkContext();
    }

    static void checkContext() {
        if (contextIsLost()) throw Error("the graphics driver was reset, so Diptych has to close");
    }

    [[nodiscard]] double restSeconds() const {
        if (framesOwed_ > 0 || app_.panes.isDrawing() || app_.isDragging) return 0;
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
            if (std::exchange(app_.shaderError, error.what()) != error.what()) fmt::print(stderr, "{}\n", error.what());
        }
    }

    void watchFiles() {
        sinceWatched_ = {};
        reloadShaders();
        if (!app_.attempt([&] { app_.documents.watch(app_.workspace); })) framesOwed_ = settlingFrames;
    }

    void applyPaneFlags() {
        std::array<Settings, paneCount>& panes = app_.workspace.edits().panes;
        if (arguments_.step) applyStep(*arguments_.step, panes[rasterPane], panes[tracedPane]);
        arguments_.left.applyTo(panes[rasterPane]);
        arguments_.right.applyTo(panes[tracedPane]);
        for (Settings& pane : panes) {
            for (const Scope shared : {Scope::Camera, Scope::Scene}) copyScope(shared, panes[rasterPane], pane);
        }
        app_.workspace.restart();
        checkFits(app_.workspace.document(rasterPane));
        Settings given;
        arguments_.settings.applyTo(given);
        if (arguments_.settings.has("renderer"))
            setLayout(app_, given.renderer == RendererKind::Raster ? Layout::Raster : Layout::Traced);
    }

    void announce(Documents::Outcome outcome) {
        const std::vector<Note> notes = documentNotes(app_.workspace.document(rasterPane));
        const auto faults = std::ranges::count(notes, false, &Note::isGuess);
        const std::string name = app_.documents.paths().front().filename().string();
        app_.notice = {fmt::format("{} {}.", outcome == Documents::Outcome::Opened ? "Opened" : "Reloaded", name)};
        if (faults > 0)
            app_.notice = {fmt::format("{} It needed repairs or lacks files; see the Model tab.", app_.notice.text),
                           true};
        if (faults == 0 && !hasOpened_) app_.notice.text += " Drag to orbit, scroll to zoom, and press H for the keys.";
    }

    void collectLoad() {
        if (!app_.documents.isLoading()) return;
        const auto collect = [&] {
            const Documents::Outcome outcome = app_.documents.collect(app_.workspace, [&](Document& document) {
                // Flags hold for the first file only.
                if (!hasOpened_) applyFlags(arguments_.settings, document);
                checkFits(document);
            });
            if (outcome == Documents::Outcome::Nothing) return;
            if (!hasOpened_) applyPaneFlags();
            if (outcome == Documents::Outcome::Opened) {
                app_.panes.clear();
                app_.selection.reset();
                app_.material = app_.light = 0;
                app_.ruler.clear();
            }
            app_.inspection.reset();
            announce(outcome);
            lastDrawn_ = app_.workspace.edits();
            hasOpened_ = true;
        };
        // A file named on the command line that cannot be shown is an error of the command.
        if (hasOpened_) app_.attempt(collect);
        if (!hasOpened_) collect();
        if (!app_.documents.isLoading()) framesOwed_ = settlingFrames;
    }

    /// Uploads a document before it replaces the open one, since that can fail too.
    void checkFits(const Document& document) {
        app_.renderer.setScene(document.scene, document.settings);
        static_cast<void>(app_.renderer.camera(document.settings, {1, 1}));
        if (!app_.renderer.warning().empty()) fmt::print(stderr, "{}\n", app_.renderer.warning());
    }

    /// An edit that cannot be drawn, such as a missing panorama, is taken back.
    void updatePanes() {
        if (sinceDragged_ && sinceDragged_->milliseconds() > motionMilliseconds) sinceDragged_.reset();
        if (app_.isDragging) sinceDragged_.emplace();
        // Events that wait come first, since they would make this picture stale.
        const bool isBehind = !app_.window.events().empty() && sinceDrawn_.milliseconds() < 250;
        if (!hasOpened_ || (isBehind && app_.panes.view(app_.activePane) != nullptr) ||
            failed_ == app_.workspace.edits())
            return;
        const bool isDrawn =
            app_.attempt([&] { app_.panes.update(app_.workspace.edits(), sinceDragged_.has_value()); });
        // A reset is no fault of the last edit, which must be rescued too.
        checkContext();
        if (isDrawn) {
            if (lastDrawn_ != app_.workspace.edits()) lastDrawn_ = app_.workspace.edits();
        } else if (lastDrawn_ != app_.workspace.edits()) {
            app_.workspace.edits() = lastDrawn_;
        } else {
            failed_ = lastDrawn_;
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
        if (hasOpened_) app_.attempt([&] { canvasInput_.handle(app_, input); });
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
        if (app_.selection && !exists(app_.workspace.scene(), *app_.selection)) app_.selection.reset();
        const bool wasWaiting = app_.panes.isWaiting();
        showInterface(app_);
        showCanvas(input);
        // The status bar was drawn before the panes collected their figures.
        if (wasWaiting && !app_.panes.isWaiting()) framesOwed_ = settlingFrames;
        showDialogs(app_);
        if (!ImGui::IsAnyItemActive()) app_.workspace.commit();
        app_.interface.endFrame();

        if (app_.afterFrame) {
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
        if (!hasOpened_ && !app_.documents.isLoading()) app_.documents.open({firstDemo}, app_.workspace);
    }

    const Arguments& arguments_;
    App app_;
    CanvasInput canvasInput_;
    Edits lastDrawn_;
    std::optional<Edits> failed_;
    std::map<std::string, std::string> shaderFiles_;
    Stopwatch sinceWatched_;
    Stopwatch sinceDrawn_;
    std::optional<Stopwatch> sinceDragged_;
    std::optional<Interruption> interruption_;  ///< While there are edits to rescue.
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
