#pragma once

#include "diptych/core/background.hpp"
#include "viewer/document/recovery_folder.hpp"
#include "viewer/document/workspace.hpp"

namespace diptych {

/// Which files are open: loads them in the background, saves them, and reloads them when they change.
class Documents {
public:
    /// These are laid over the first document that opens.
    void setFlags(Overrides flags) { flags_ = std::move(flags); }

    /// The files replace `workspace` as it is now; if it is edited while they load, they do not.
    void open(std::vector<fs::path> paths, const Workspace& workspace);
    /// Opens recovered edits, as unsaved ones to the files that they were made to.
    void restore(std::shared_ptr<RecoveryFolder> folder, const Workspace& workspace);
    void cancel();
    [[nodiscard]] bool isLoading() const { return load_.has_value(); }
    /// Whether a load has only `isStaged` left to wait for.
    [[nodiscard]] bool isStaging() const { return load_ && load_->loaded; }
    [[nodiscard]] double loadedFraction() const { return load_ ? load_->loader->fraction() : 0; }
    /// The files that are loading, or the last that were tried.
    [[nodiscard]] const std::vector<fs::path>& tried() const { return tried_; }
    [[nodiscard]] const fs::path& lastTried() const { return tried_.front(); }

    enum class Outcome { Nothing, Opened, Reloaded, Restored };
    using Check = std::function<void(const Edits&)>;
    using Stage = std::function<bool(const Scene&, const Settings&)>;
    /// Puts a finished load into `workspace`, once `isStaged` says that its slow parts are ready to draw. If it failed,
    /// or either function throws, all stays as it was.
    Outcome collect(Workspace& workspace, const Check& check, const Stage& isStaged = {});
    /// After `Restored`, where the edits came from.
    std::shared_ptr<RecoveryFolder> takeRestored() { return std::move(restored_); }

    /// Starts to reload if an input has changed. Unsaved edits are carried over; where they could not be, because the
    /// scene file itself has changed, it throws.
    void watch(const Workspace& workspace);
    /// For a file that an edit has brought in.
    void watchToo(const fs::path& file);

    /// See `Workspace::panesToSave` for `pane`.
    void save(Workspace& workspace, std::optional<std::size_t> pane, const fs::path& path);

    [[nodiscard]] const Origin& origin() const { return origin_; }
    [[nodiscard]] const std::vector<fs::path>& paths() const { return origin_.paths; }
    /// Where a plain save goes; empty unless a single scene file is open.
    [[nodiscard]] const fs::path& sceneFile() const { return sceneFile_; }
    /// Whether another program has written that since it was read or saved.
    [[nodiscard]] bool sceneFileHasChanged() const { return stampOf(sceneFile_) != origin_.stamp; }
    /// What the files give by themselves.
    [[nodiscard]] const Settings& fileSettings() const { return fileSettings_; }

private:
    struct Opened {
        Workspace workspace;
        Settings fileSettings;
        std::vector<fs::path> inputs;
    };
    using Loaded = std::variant<Opened, Workspace::Reloaded>;

    struct Load {
        Outcome purpose;
        Origin origin;                      ///< Stamped before the load, so that a change during it is not missed.
        std::optional<EditStamp> replaced;  ///< The edits that it replaces; none if it carries them over.
        std::shared_ptr<RecoveryFolder> recovered;
        std::unique_ptr<Background<Loaded>> loader;
        std::optional<Loaded> loaded;
        std::optional<Scene> edited;  ///< A reload's scene, with the edits laid over it.
    };

    void start(Outcome purpose, Origin origin, std::optional<EditStamp> replaced,
               std::function<Loaded(Progress&)> work);
    [[nodiscard]] std::function<Loaded(Progress&)> opener(std::vector<fs::path> files) const;
    bool isReady(const Workspace& workspace, const Stage& isStaged);
    void replace(Workspace& workspace, Opened opened, const Load& load, const Check& check);
    void setOrigin(Origin origin);
    void startWatching(std::vector<fs::path> inputs);

    Overrides flags_;
    Origin origin_;
    fs::path sceneFile_;
    std::vector<fs::path> tried_{""};
    Settings fileSettings_;
    FileWatch watch_;
    bool inputsAreStale_ = false;
    std::optional<Load> load_;
    /// Cancelled loads, which are not waited for.
    std::vector<std::unique_ptr<Background<Loaded>>> abandoned_;
    std::shared_ptr<RecoveryFolder> restored_;
};

}  // namespace diptych
