#pragma once

#include <optional>

#include "diptych/io/document/document.hpp"
#include "system/platform.hpp"
#include "viewer/document/file_watch.hpp"

namespace diptych {

/// The files that a document was opened from, or saved as.
struct Origin {
    std::vector<fs::path> paths;
    FileStamp stamp;  ///< The first one's, at that time.

    bool operator==(const Origin&) const = default;
};

/// Where one viewer keeps its unsaved edits: a scene file, and the names of the files that they were made to.
/// Only the user can read it. It is locked while this lives, which is how other viewers know to leave it alone; the
/// system unlocks it however the program ends. It stays on disk until it is removed.
class RecoveryFolder {
public:
    static std::shared_ptr<RecoveryFolder> create();
    /// Those that hold edits and that no running viewer has, the newest first.
    static std::vector<std::shared_ptr<RecoveryFolder>> claimAbandoned();

    RecoveryFolder(fs::path path, platform::FileLock lock) : path_(std::move(path)), lock_(std::move(lock)) {}

    /// Replaces the edits, whole or not at all.
    void write(const Document& document, const Origin& origin);
    void remove();

    [[nodiscard]] fs::path sceneFile() const { return path_ / "scene.json"; }
    [[nodiscard]] const Origin& origin() const { return origin_; }
    /// When the edits that were found in it were written.
    [[nodiscard]] fs::file_time_type time() const { return time_; }

private:
    void readOrigin();

    fs::path path_;
    platform::FileLock lock_;
    Origin origin_;
    fs::file_time_type time_;
};

}  // namespace diptych
