#pragma once

#include "diptych/core/background.hpp"
#include "diptych/gl/context.hpp"
#include "diptych/gl/queries.hpp"
#include "diptych/gpu/gpu_scene.hpp"

namespace diptych {

/// Turns scenes into what views draw: packs, uploads, and adds extras as views ask for them. One job at a time makes
/// the next `GpuScene` from the current one. Each kind of extra is made beside that, so that edits never wait for it.
class SceneFeed {
public:
    /// With a `context` jobs upload too; without, `update` does that for them.
    explicit SceneFeed(std::unique_ptr<SharedContext> context);

    /// Does it all on the calling thread, in place of any request. If it throws, the current scene stays.
    void set(const Scene& scene, const Settings& settings);
    /// Replaces any earlier request that has not started, and cancels one whose slow work is no longer wanted.
    void request(const Scene& scene, const Settings& settings);
    /// Takes in what jobs have finished and starts the next, waiting up to this long for a request.
    void update(double milliseconds);
    /// Whether the current scene is the last that was asked for. Throws, once, what that request threw instead.
    bool hasCaughtUp();

    /// Returns whether the current scene has `extra`. If not, that is being made.
    bool provide(Extra extra, gl::Waits waits);

    [[nodiscard]] const GpuScenePtr& current() const { return current_; }
    /// Copies of the current scene's, which stay in one place, so that a caller may keep a reference.
    [[nodiscard]] const Stage& stage() const { return stage_; }
    [[nodiscard]] const std::string& warning() const { return warning_; }

private:
    struct Request {
        Scene scene;
        Settings settings;
    };
    /// A scene that is uploaded, or has only been packed.
    struct Result {
        PackedScenePtr packed;
        GpuScenePtr uploaded;
    };
    struct Job {
        std::shared_ptr<const Request> request;  ///< Null if it only adds extras.
        Extras extras;
        std::unique_ptr<Background<Result>> work;
    };
    struct ExtraJob {
        std::vector<Id> pieces;
        std::unique_ptr<Background<Extras>> work;
    };

    void startJob();
    void collectJob();
    void startExtra(Extra extra);
    void collectExtra(ExtraJob& job);
    void adopt(GpuScenePtr scene);

    std::unique_ptr<SharedContext> context_;
    TextureLimits limits_ = textureLimits();
    GpuScenePtr current_;
    Stage stage_;
    std::string warning_;
    std::shared_ptr<const Request> waiting_;
    Extras finishedExtras_;  ///< Not yet in any job.
    std::exception_ptr failure_;
    Job job_;
    std::map<Extra, ExtraJob> extraJobs_;
};

}  // namespace diptych
