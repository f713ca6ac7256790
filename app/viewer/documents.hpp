#pragma once

#include "diptych/core/background.hpp"
#include "viewer/file_watch.hpp"
#include "viewer/workspace.hpp"

namespace diptych {

/// Which files are open: loads them in the background, saves them, and reloads them when they change.
class Documents {
public:
    void open(std::vector<fs::path> paths);
    void cancel();
    [[nodiscard]] bool isLoading() const { return loader_ != nullptr; }
    [[nodiscard]] double loadedFraction() const { return loader_ ? loader_->fraction() : 0; }
    /// The first of the files that are loading, or of the last that were tried.
    [[nodiscard]] const fs::path& lastTried() const { return wanted_.front(); }

    enum class Outcome { Nothing, Opened, Reloaded };
    /// Puts a finished load into `workspace`. If the load or `check` of it throws, all stays as it was.
    Outcome collect(Workspace& workspace, const std::function<void(const Document&)>& check);

    /// Starts to reload if an input has changed. Unsaved edits are carried over; where they could not be, because the
    /// scene file itself has changed, it throws.
    void watch(const Workspace& workspace);

    void save(Workspace& workspace, const Document& document, const fs::path& path);

    [[nodiscard]] const std::vector<fs::path>& paths() const { return paths_; }
    /// Where a plain save goes; empty unless a single scene file is open.
    [[nodiscard]] fs::path sceneFile() const;
    /// What the files give by themselves.
    [[nodiscard]] const Document& onDisk() const { return onDisk_; }

private:
    void startWatching(const Document& document);

    std::vector<fs::path> paths_;
    std::vector<fs::path> wanted_{""};
    Document onDisk_;
    FileWatch watch_;
    std::unique_ptr<Background<Document>> loader_;
    /// Cancelled loads, which are not waited for.
    std::vector<std::unique_ptr<Background<Document>>> abandoned_;
    enum class Purpose { Open, ReloadSceneFile, ReloadInputs } purpose_ = Purpose::Open;
    Scene sceneAtReload_;
    std::vector<fs::path> changed_;
};

}  // namespace diptych
