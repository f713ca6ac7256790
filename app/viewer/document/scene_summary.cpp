#include "viewer/document/scene_summary.hpp"

namespace diptych {

const SceneSummary::Result* SceneSummary::of(const Workspace& workspace) {
    if (files_ != workspace.filesRevision()) result_.reset();
    if (!gatherer_ && scene_ != workspace.sceneRevision()) {
        scene_ = workspace.sceneRevision();
        files_ = workspace.filesRevision();
        gatherer_ = std::make_unique<Background<Result>>(
            [scene = workspace.scene()](Progress&) { return Result{gatherFacts(scene), documentNotes(scene)}; });
    }
    return result_ ? &*result_ : nullptr;
}

void SceneSummary::collect() {
    if (gatherer_ && gatherer_->isDone()) result_ = std::exchange(gatherer_, nullptr)->take();
}

}  // namespace diptych
