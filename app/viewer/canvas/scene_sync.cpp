#include "viewer/canvas/scene_sync.hpp"

namespace diptych {
namespace {

/// Most edits are ready within this, and so show in the frame in which they were made.
constexpr double patienceMilliseconds = 6;

}  // namespace

bool SceneSync::follow(const Workspace& workspace) {
    std::pair wanted(workspace.sceneRevision(), Settings());
    copyScope(Scope::Scene, workspace.pane(rasterPane), wanted.second);
    const bool isNew = requested_ != wanted;
    if (isNew) renderer_.requestScene(workspace.scene(), wanted.second);
    // If it fails, nothing is on its way, and it is asked for again.
    requested_.reset();
    state_ = State::CaughtUp;
    if (!renderer_.updateScene(isNew ? patienceMilliseconds : 0)) state_ = State::Following;
    requested_ = std::move(wanted);
    return !isBehind();
}

bool SceneSync::stage(const Scene& scene, const Settings& settings) {
    const bool isNew = std::exchange(state_, State::Staging) != State::Staging;
    if (isNew) renderer_.requestScene(scene, settings);
    requested_.reset();
    return renderer_.updateScene(isNew ? patienceMilliseconds : 0);
}

void SceneSync::endStaging() {
    if (isStaging()) state_ = State::Following;
}

}  // namespace diptych
