#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "viewer/document/recovery_folder.hpp"
#include "viewer/document/workspace.hpp"

namespace diptych {

/// Keeps the unsaved edits on disk, so that they outlive the viewer. A thread of its own has a copy of the scene and is
/// sent what changes, so from then on an edit is safe whatever becomes of the window's thread.
class Recovery {
public:
    Recovery() = default;
    Recovery(const Recovery&) = delete;
    Recovery& operator=(const Recovery&) = delete;
    /// Finishes what it was asked to do. Edits that were not discarded stay on disk.
    ~Recovery();

    /// Sends what has changed since the last call; once nothing is unsaved, the file goes. It is cheap enough to call
    /// wherever an edit may have been made.
    void follow(Workspace& workspace, const Origin& origin);
    /// The user has let the edits go.
    void discard();
    /// Goes on with the folder of edits that were restored, in place of its own.
    void adopt(std::shared_ptr<RecoveryFolder> folder);

    /// Waits until all is written, and returns the scene file; empty if there is none.
    fs::path flush();
    /// Why the edits could not be written, once for each new cause; usually empty.
    std::string takeProblem();

private:
    /// What is still to be done. Later requests are merged into it.
    struct Request {
        bool removes = false;
        std::optional<Scene> scene;  ///< Replaces the copy.
        ScenePatch news;
        std::optional<SavedPanes> panes;  ///< Set if the edits are to be written.
        Origin origin;

        void replace(Scene with) {
            scene = std::move(with);
            news = {};
        }
    };

    void post(const std::function<void(Request&)>& amend);
    void run();
    void serve(Request request);

    // The window's thread's.
    std::optional<EditStamp> sent_;  ///< Set while there are edits on disk, or on their way.
    std::optional<Revision> copiedFiles_;

    // The writer's.
    Document copy_;
    ScenePatcher patcher_;
    std::shared_ptr<RecoveryFolder> folder_;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::optional<Request> request_;
    enum class Writer { Idle, Busy } state_ = Writer::Idle;
    bool isEnding_ = false;
    std::string problem_;
    std::string toldProblem_;
    std::thread writer_;  ///< Started by the first edit.
};

}  // namespace diptych
