#pragma once

#include <array>

#include "diptych/io/document/scene_file.hpp"

namespace diptych {

/// The rasterizer's pane, the tracer's, and four for the classic shadings.
constexpr std::size_t paneCount = paneNames.size();
constexpr std::size_t rasterPane = 0;
constexpr std::size_t tracedPane = 1;
constexpr std::size_t firstShadingPane = 2;

/// All that the user can edit.
struct Edits {
    Scene scene;
    std::array<Settings, paneCount> panes;

    bool operator==(const Edits&) const = default;
};

/// The open document with its history. It knows nothing of windows or the GPU.
class Workspace {
public:
    Workspace() : Workspace(Document()) {}
    explicit Workspace(const Document& document);

    [[nodiscard]] Edits& edits() { return current_; }
    [[nodiscard]] const Edits& edits() const { return current_; }
    [[nodiscard]] Scene& scene() { return current_.scene; }
    [[nodiscard]] const Settings& pane(std::size_t index) const { return current_.panes.at(index); }
    /// As it was opened, which is what controls reset to.
    [[nodiscard]] const Edits& original() const { return original_; }
    [[nodiscard]] Document document(std::size_t pane) const { return {current_.scene, current_.panes.at(pane)}; }

    /// A document from which all the panes come back as they are. Its own settings, which `render` draws, are those of
    /// `pane`; without one they stay as they were, but for what was edited in the pane that shows them.
    [[nodiscard]] Document documentToSave(std::optional<std::size_t> pane) const;

    /// Gives a pane these settings. Each that differs goes to the other panes too if its scope says so, or if they
    /// are `linked`; but they always keep their own renderer, and the four their own shading.
    void change(std::size_t pane, const Settings& settings, bool linked);

    /// Makes what was edited since the last call one step of the history. Moving the camera is no edit.
    void commit();
    void undo();
    void redo();
    [[nodiscard]] bool canUndo() const { return !past_.empty(); }
    [[nodiscard]] bool canRedo() const { return !future_.empty(); }

    /// Takes the edits as they are now for what was opened.
    void restart() { committed_ = original_ = saved_ = current_; }
    /// The scene as it is now, and then as each other state has it.
    [[nodiscard]] std::vector<Scene> scenes() const;
    /// Takes those same scenes, once their files were loaded again.
    void replaceScenes(std::span<const Scene> scenes);

    [[nodiscard]] bool hasUnsavedEdits() const;
    /// Whether what was edited since `earlier` is work to keep.
    [[nodiscard]] bool hasEditsSince(const Edits& earlier) const;
    /// As it was last opened or saved.
    [[nodiscard]] const Scene& savedScene() const { return saved_.scene; }
    void markSaved(const Settings& documentSettings);

private:
    template <class Self, class Visit>
    static void forEachState(Self& self, const Visit& visit);
    void restore(std::vector<Edits>& from, std::vector<Edits>& to);

    Edits current_;
    Edits committed_;
    Edits original_;
    Edits saved_;
    std::vector<Edits> past_;
    std::vector<Edits> future_;
    Settings documentSettings_;  ///< As it was last opened or saved.
};

/// Copies where the camera is and where it looks.
void copyViewpoint(const Settings& from, Settings& to);

}  // namespace diptych
