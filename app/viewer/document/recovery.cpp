#include "viewer/document/recovery.hpp"

namespace diptych {
namespace {

/// After each write, so that a drag does not write for every frame.
constexpr std::chrono::milliseconds rest(50);

}  // namespace

Recovery::~Recovery() {
    if (!writer_.joinable()) return;
    {
        const std::scoped_lock lock(mutex_);
        isEnding_ = true;
    }
    changed_.notify_all();
    writer_.join();
}

void Recovery::follow(Workspace& workspace, const Origin& origin) {
    const bool hasCopy = copiedFiles_ == workspace.filesRevision();
    if (!workspace.hasUnsavedEdits()) {
        discard();
        // A copy of another scene would keep its models in memory.
        if (!hasCopy && std::exchange(copiedFiles_, std::nullopt)) post([](Request& request) { request.replace({}); });
        return;
    }
    if (hasCopy && sent_ && !workspace.hasEditsSince(*sent_)) return;
    ScenePatch news = workspace.takeNews();
    std::optional<Scene> scene = hasCopy ? std::nullopt : std::optional(workspace.scene());
    post([&](Request& request) {
        if (scene) {
            request.replace(std::move(*scene));
        } else {
            request.news.add(std::move(news));
        }
        request.panes = workspace.panesToSave(std::nullopt);
        request.origin = origin;
    });
    sent_ = workspace.stamp();
    copiedFiles_ = workspace.filesRevision();
}

void Recovery::discard() {
    if (!std::exchange(sent_, std::nullopt)) return;
    post([](Request& request) {
        request.removes = true;
        request.panes.reset();
    });
}

void Recovery::adopt(std::shared_ptr<RecoveryFolder> folder) {
    discard();
    flush();
    // The writer is idle, and only this thread gives it work.
    folder_ = std::move(folder);
    sent_.emplace();
}

fs::path Recovery::flush() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !request_ && state_ == Writer::Idle; });
    return folder_ && problem_.empty() ? folder_->sceneFile() : fs::path();
}

std::string Recovery::takeProblem() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(toldProblem_, problem_) != problem_ ? problem_ : "";
}

void Recovery::post(const std::function<void(Request&)>& amend) {
    {
        const std::scoped_lock lock(mutex_);
        if (!request_) request_ = Request();
        amend(*request_);
    }
    if (!writer_.joinable()) writer_ = std::thread(&Recovery::run, this);
    changed_.notify_all();
}

void Recovery::run() {
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [&] { return request_ || isEnding_; });
        if (!request_) return;
        Request request = *std::exchange(request_, std::nullopt);
        state_ = Writer::Busy;
        lock.unlock();
        std::string problem;
        try {
            serve(std::move(request));
        } catch (const std::exception& error) {
            problem = error.what();
        }
        lock.lock();
        problem_ = std::move(problem);
        state_ = Writer::Idle;
        changed_.notify_all();
        changed_.wait_for(lock, rest, [&] { return isEnding_; });
    }
}

void Recovery::serve(Request request) {
    if (request.scene) {
        copy_.scene = std::move(*request.scene);
        patcher_ = ScenePatcher(copy_.scene);
    }
    patcher_.apply(copy_.scene, request.news);
    // A folder that someone has cleared away is made anew.
    if (folder_ && (request.removes || !isFolder(folder_->sceneFile().parent_path())))
        std::exchange(folder_, nullptr)->remove();
    if (!request.panes) return;
    request.panes->putInto(copy_);
    if (!folder_) folder_ = RecoveryFolder::create();
    folder_->write(copy_, request.origin);
}

}  // namespace diptych
