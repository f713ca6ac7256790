#pragma once

#include "diptych/diptych.hpp"
#include "viewer/document/workspace.hpp"

namespace diptych {

/// Keeps the renderer's scene up with the workspace's, in the background.
class SceneSync {
public:
    explicit SceneSync(Renderer& renderer) : renderer_(renderer) {}

    /// Asks for the workspace's scene if that has changed. Returns whether the renderer has it. Throws if it cannot.
    bool follow(const Workspace& workspace);

    /// The same for a scene that is yet to replace the workspace's. Meanwhile nothing may be drawn or picked, since
    /// the renderer may come to hold either.
    bool stage(const Scene& scene, const Settings& settings);
    void endStaging();

    [[nodiscard]] bool isStaging() const { return state_ == State::Staging; }
    [[nodiscard]] bool isBehind() const { return state_ != State::CaughtUp; }

private:
    enum class State { CaughtUp, Following, Staging };

    Renderer& renderer_;
    State state_ = State::CaughtUp;
    std::optional<std::pair<Revision, Settings>> requested_;
};

}  // namespace diptych
