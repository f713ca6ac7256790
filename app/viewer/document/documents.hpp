#pragma once

#include "diptych/core/background.hpp"
#include "viewer/document/file_watch.hpp"
#include "viewer/document/workspace.hpp"

namespace diptych {

/// Which files are open: loads them in the background, saves them, and reloads them when they change.
class Documents {
public:
    /// The files replace `workspace` as it is now; if it is edited while they load, they do not.
    void open(std::vector<fs::path> paths, const Workspace& workspace);
    void cancel();
    [[nodiscard]] bool isLoading() const { return loader_ != nullptr; }
    [[nodiscard]] double loadedFraction() const { return loader_ ? loader_->fraction() : 0; }
    /// The first of the files that are loading, or of the last that were tried.
    [[nodiscard]] const fs::path& lastTried() const { return wanted_.front(); }

    enum class Outcome { Nothing, Opened, Reloaded };
    using Prepare = std::function<void(Document&)>;
    /// Puts a finished load into `workspace`, as `prepare` leaves it. If either throws, all stays as it was.
    Outcome collect(Workspace& workspace, const Prepare& prepare);

    /// Starts to reload if an input has changed. Unsaved edits are carried over; where they could not be, because the
    /// scene file itself has changed, it throws.
    void watch(const Workspace& workspace);

    /// See `Workspace::documentToSave` for `pane`.
    void save(Workspace& workspace, std::optional<std::size_t> pane, const fs::path& path);

    [[nodiscard]] const std::vector<fs::path>& paths() const { return paths_; }
    /// Where a plain save goes; empty unless a single scene file is open.
    [[nodiscard]] fs::path sceneFile() const;
    /// Whether another program has written that since it was read or saved.
    [[nodiscard]] bool sceneFileHasChanged() const { return stampOf(sceneFile()) != sceneFileStamp_; }
    /// What the files give by themselves.
    [[nodiscard]] const Settings& fileSettings() const { return fileSettings_; }

private:
    /// Opening gives a document; loading the inputs again gives each of the workspace's scenes.
    using Loaded = std::variant<Document, std::vector<Scene>>;

    Outcome collectDocument(Workspace& workspace, Document document, const Prepare& prepare);
    Outcome collectScenes(Workspace& workspace, std::span<const Scene> scenes, const Prepare& prepare);
    void startWatching(const Scene& scene);

    std::vector<fs::path> paths_;
    std::vector<fs::path> wanted_{""};
    Settings fileSettings_;
    FileStamp sceneFileStamp_;
    FileStamp wantedStamp_;  ///< From before the load, so that a change during it is not missed.
    Edits editsAtOpen_;
    FileWatch watch_;
    std::unique_ptr<Background<Loaded>> loader_;
    /// Cancelled loads, which are not waited for.
    std::vector<std::unique_ptr<Background<Loaded>>> abandoned_;
    bool isReloading_ = false;
    std::vector<Scene> scenesAtReload_;
    bool inputsAreStale_ = false;
};

}  // namespace diptych
