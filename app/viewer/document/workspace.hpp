#pragma once

#include <array>
#include <deque>

#include "diptych/io/document/scene_file.hpp"
#include "viewer/document/scene_patch.hpp"

namespace diptych {

/// The rasterizer's pane, the tracer's, and four for the classic shadings.
constexpr std::size_t paneCount = paneNames.size();
constexpr std::size_t rasterPane = 0;
constexpr std::size_t tracedPane = 1;
constexpr std::size_t firstShadingPane = 2;

using PaneSettings = std::array<Settings, paneCount>;

/// All that the user can edit.
struct Edits {
    Scene scene;
    PaneSettings panes;

    bool operator==(const Edits&) const = default;
};

/// Never the same for two different things, even in two workspaces.
using Revision = std::uint64_t;

/// Stands for the edits at one moment, whatever the scene's size.
struct EditStamp {
    Revision scene = 0;
    PaneSettings panes;

    bool operator==(const EditStamp&) const = default;
};

/// The panes as a scene file holds them.
struct SavedPanes {
    Settings settings;
    std::map<std::string, Overrides> differences;

    void putInto(Document& document) const;
};

/// The open document with its history. It knows nothing of windows or the GPU. The scene changes only by patches, so
/// an edit and its step of the history cost what they change.
class Workspace {
public:
    explicit Workspace(Document document = {});

    [[nodiscard]] const Edits& edits() const { return current_; }
    [[nodiscard]] const Scene& scene() const { return current_.scene; }
    [[nodiscard]] PaneSettings& panes() { return current_.panes; }
    [[nodiscard]] const Settings& pane(std::size_t index) const { return current_.panes.at(index); }
    /// As it was opened, which is what controls reset to.
    [[nodiscard]] const Edits& original() const { return *original_; }

    [[nodiscard]] Revision sceneRevision() const { return sceneRevision_; }
    /// Changes only with the models, and so with the numbering of parts and materials.
    [[nodiscard]] Revision filesRevision() const { return filesRevision_; }
    [[nodiscard]] EditStamp stamp() const { return {sceneRevision_, current_.panes}; }

    /// From these all the panes come back as they are. The file's own settings, which `render` draws, are those of
    /// `pane`; without one they stay as they were, but for what was edited in the pane that shows them.
    [[nodiscard]] SavedPanes panesToSave(std::optional<std::size_t> pane) const;
    [[nodiscard]] Document documentToSave(std::optional<std::size_t> pane) const;

    /// Gives a pane these settings. Each that differs goes to the other panes too if its scope says so, or if they
    /// are `linked`; but they always keep their own renderer, and the four their own shading.
    void change(std::size_t pane, const Settings& settings, bool linked);
    void change(const ScenePatch& patch);
    [[nodiscard]] const ScenePatcher& patcher() const { return patcher_; }

    /// Makes what was edited since the last call one step of the history. Moving the camera is no edit.
    void commit();
    void undo() { restore(past_, future_); }
    void redo() { restore(future_, past_); }
    [[nodiscard]] bool canUndo() const { return !past_.empty(); }
    [[nodiscard]] bool canRedo() const { return !future_.empty(); }
    /// Takes the panes as they are now for those that were opened.
    void restartPanes();

    /// The scene's files, read again.
    struct Reloaded {
        SceneFiles files;
        std::shared_ptr<Edits> original;
    };
    /// The slow part of a reload, for any thread. The workspace may be edited meanwhile.
    [[nodiscard]] std::function<Reloaded(Progress&)> reloader() const;
    /// Lays the edits and their history over the new files, unless `check` throws for the result.
    void reload(Reloaded reloaded, const std::function<void(const Edits&)>& check);

    [[nodiscard]] bool hasUnsavedEdits() const;
    /// Whether there are some that settings cannot express.
    [[nodiscard]] bool hasUnsavedSceneEdits() const { return isNowhereSaved_ || !since(Saved).scene.empty(); }
    /// Whether what was edited since `earlier` is work to keep.
    [[nodiscard]] bool hasEditsSince(const EditStamp& earlier) const;
    void markSaved(const Settings& documentSettings);
    /// For recovered edits: no undo leads back to what a file of the user's holds.
    void markUnsaved() { isNowhereSaved_ = true; }

    void markDrawn();
    /// Takes back what was edited since `markDrawn`, history and all, and returns whether there was anything.
    bool takeBackUndrawn();

    /// What has changed in the scene since the last call, for keeping a copy of it up to date.
    ScenePatch takeNews();

private:
    /// Leads back to an earlier state.
    struct Step {
        ScenePatch scene;
        PaneSettings panes;
    };
    /// The earlier states that are tracked.
    enum Mark : std::size_t { Committed, Saved, Drawn, Reported, MarkCount };

    [[nodiscard]] const Step& since(Mark mark) const { return marks_.at(mark); }
    /// Moves the mark to the present, and returns the step back to where it was.
    Step take(Mark mark);
    void restore(std::deque<Step>& from, std::deque<Step>& to);
    template <class Self, class Visit>
    static void forEachPastMaterial(Self& self, const Visit& visit);

    Edits current_;
    std::shared_ptr<Edits> original_;  ///< Its scene never changes, since a reloader may be reading it.
    ScenePatcher patcher_;
    std::array<Step, MarkCount> marks_;
    std::deque<Step> past_;
    std::deque<Step> future_;
    std::size_t undrawnSteps_ = 0;  ///< The last of `past_`, which were committed since `markDrawn`.
    Settings documentSettings_;     ///< As it was last opened or saved.
    Revision sceneRevision_;
    Revision filesRevision_;
    bool isNowhereSaved_ = false;
};

/// Copies where the camera is and where it looks.
void copyViewpoint(const Settings& from, Settings& to);

}  // namespace diptych
