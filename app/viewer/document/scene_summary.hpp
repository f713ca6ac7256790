#pragma once

#include "common/scene_facts.hpp"
#include "diptych/core/background.hpp"
#include "viewer/document/workspace.hpp"

namespace diptych {

/// The facts and notes of the open scene, which take a pass over its triangles and so are gathered in the background.
class SceneSummary {
public:
    struct Result {
        SceneFacts facts;
        std::vector<Note> notes;
    };

    /// Starts gathering if the scene has changed. The result may be an edit behind, and is null until there is one
    /// for the present files.
    const Result* of(const Workspace& workspace);
    /// Takes a finished result, or throws what the work threw.
    void collect();
    [[nodiscard]] bool isGathering() const { return gatherer_ != nullptr; }

private:
    std::optional<Result> result_;
    std::unique_ptr<Background<Result>> gatherer_;
    std::optional<Revision> scene_;  ///< Of the last that was started.
    std::optional<Revision> files_;
};

}  // namespace diptych
