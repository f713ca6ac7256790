#pragma once

#include "common/arguments.hpp"
#include "viewer/canvas/panes.hpp"
#include "viewer/canvas/scene_sync.hpp"
#include "viewer/document/documents.hpp"
#include "viewer/document/editing.hpp"
#include "viewer/document/recovery.hpp"
#include "viewer/document/scene_summary.hpp"
#include "viewer/memo.hpp"
#include "viewer/tasks.hpp"
#include "viewer/ui/file_dialog.hpp"
#include "viewer/ui/interface.hpp"

namespace diptych {

/// What a click in the picture does.
enum class Tool { Select, Ruler, Focus };

/// A line for the status bar. An error stays until the next notice.
struct Notice {
    std::string text;
    bool isError = false;
};

/// The pixel that was clicked, as each pane had it then.
struct Inspection {
    struct Pane {
        std::size_t index = 0;
        Settings settings;
        vec3 color{0};
        std::optional<Pick> pick;
        Explanation explanation;
        std::vector<TracedRay> rays;
    };

    ivec2 pixel{0};
    ivec2 pictureSize{1};
    Camera camera;
    bool isExplained = false;  ///< The panes are filled in only once the inspector is open.
    std::vector<Pane> panes;
};

/// The question of which of an archive's models to open.
struct ModelChoice {
    std::vector<fs::path> files;  ///< What was to be opened, the archive among them.
    fs::path archive;
    std::vector<fs::path> models;
    int chosen = 0;
};

/// What the panels would otherwise work out from the whole scene in every frame.
struct PanelMemos {
    Memo<Revision, std::vector<Selection>> partRows;
    Memo<Revision, std::vector<std::string_view>> materialNames;
    /// A material's, each with the number of materials that share it.
    Memo<std::pair<Revision, std::size_t>, std::vector<std::pair<const Guess*, std::size_t>>> guesses;
    /// A part's first section, and its box in its mesh.
    Memo<std::tuple<Revision, const Mesh*, uint>, std::pair<uint, Box>> partBounds;
};

/// Everything that the viewer's panels, canvas and actions share.
struct App {
    Window window;
    Interface interface{window};
    Renderer renderer{[this] { return window.makeSharedContext(); }};
    SceneSync sceneSync{renderer};
    DriverInfo driver = driverInfo();
    Probe probe{renderer};
    Panes panes{renderer};
    Workspace workspace;
    Documents documents;
    Recovery recovery;
    Tasks tasks;
    FileDialog fileDialog;

    Layout layout = Layout::SideBySide;
    float divider = 0.5F;
    std::size_t activePane = rasterPane;
    bool panesAreLinked = true;
    std::size_t panel = 0;  ///< In `panels`.
    Tool tool = Tool::Select;
    bool showsSidebar = true;
    bool showsMagnifier = false;
    bool showsKeys = false;
    bool showsExport = false;

    std::optional<Selection> selection;
    bool selectionIsNew = false;  ///< Picked in the picture, and not yet brought into sight in the list.
    std::size_t material = 0;
    std::size_t light = 0;
    std::optional<Inspection> inspection;
    std::vector<dvec3> ruler;
    SceneSummary summary;
    PanelMemos memos;
    Notice notice;
    std::string shaderError;

    std::vector<std::shared_ptr<RecoveryFolder>> recovered;  ///< Those that are on offer.
    std::optional<ModelChoice> modelChoice;

    Rect canvas;
    bool isDragging = false;                   ///< The camera or a control has moved in this frame.
    std::function<void()> afterSaveOrDiscard;  ///< Set while the user is asked about unsaved edits.
    std::function<void()> afterFrame;          ///< Runs once a frame shows all edits, before that is shown.
    bool isQuitting = false;

    [[nodiscard]] const Settings& settings() const { return workspace.pane(activePane); }
    /// The shared camera, as the active pane has it.
    [[nodiscard]] Camera camera() { return renderer.camera(settings(), panes.pixelSize(panes.placeOf(activePane))); }

    /// Lets `edit(settings)` change the active pane's settings, and passes the changes on to the others.
    template <class Edit>
    void changeSettings(const Edit& edit) {
        Settings changed = settings();
        edit(changed);
        if (changed != settings()) workspace.change(activePane, changed, panesAreLinked);
    }

    /// Runs `work`, and shows an error in the status bar in place of passing it on. Returns whether there was none.
    bool attempt(const std::function<void()>& work);
};

}  // namespace diptych
