#pragma once

#include <array>

#include "diptych/io/document.hpp"
#include "diptych/settings/table.hpp"

namespace diptych {

/// The rasterizer's pane, the tracer's, and four for the classic shadings.
constexpr std::size_t paneCount = 6;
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
    [[nodiscard]] Scene& scene() { return current_.scene; }
    [[nodiscard]] const Settings& pane(std::size_t index) const { return current_.panes.at(index); }
    /// As it was opened, which is what controls reset to.
    [[nodiscard]] const Edits& original() const { return original_; }
    [[nodiscard]] Document document(std::size_t pane) const { return {current_.scene, current_.panes.at(pane)}; }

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
    void restart() { committed_ = original_ = saved_.emplace(current_); }
    /// Takes the scene as it was loaded again. The history, which holds the old one, is dropped.
    void replaceScene(Scene scene);

    [[nodiscard]] bool hasUnsavedEdits() const;
    void markSaved() { saved_ = current_; }

private:
    void restore(std::vector<Edits>& from, std::vector<Edits>& to);

    Edits current_;
    Edits committed_;
    Edits original_;
    std::optional<Edits> saved_;
    std::vector<Edits> past_;
    std::vector<Edits> future_;
};

/// Copies where the camera is and where it looks.
void copyViewpoint(const Settings& from, Settings& to);

}  // namespace diptych
