#pragma once

#include "diptych/renderer/easel.hpp"
#include "diptych/renderer/state.hpp"
#include "diptych/renderer/view.hpp"

namespace diptych {

/// What a `View` does: it notices what has changed, waits for what that needs, and gives its easel work. Its callers
/// hold a `gl::Commands::Scope`, but for `set` and `collect`.
class ViewWork {
public:
    explicit ViewWork(RendererState& shared) : shared_(shared), easel_(shared.commons) {}

    /// Spares `readLinear` from drawing a raster picture again. Call it before `set`.
    void keepLinear() { shot_.keepsLinear = true; }
    void set(const Settings& settings, const Region& region, Pace pace);
    /// Takes in a new scene, and what the GPU has finished. Returns whether there is anything to draw.
    bool collect();
    void advance(double milliseconds);
    void stop();
    /// Starts on the picture afresh, and leaves the tracing to the caller.
    ProgressiveTracer& restartedTracer();

    const gl::Texture& displayed(bool isPlain, Finisher& spare);
    Image readLinear(ivec2 offset, ivec2 size);

    [[nodiscard]] bool isTraced() const { return shot_.settings.renderer != RendererKind::Raster; }
    [[nodiscard]] const ViewStatus& status() const { return status_; }
    [[nodiscard]] const Shot& shot() const { return shot_; }
    [[nodiscard]] RendererState& shared() const { return shared_; }
    [[nodiscard]] Easel& easel() { return easel_; }

    /// What must be done again, each taking in the ones before.
    enum class Redo { Nothing, Finish, Camera, Everything };

private:
    struct Wish {
        Settings settings;
        Region region;
        Pace pace = Pace::Offline;
    };
    /// What the shot was worked out for.
    struct Sources {
        Id look = Id::None;
        Id shaders = Id::None;

        bool operator==(const Sources&) const = default;
    };

    [[nodiscard]] Sources currentSources() const;
    void resolve();
    /// Returns nothing while something that the shot needs is being prepared.
    std::optional<Frame> readyFrame(gl::Waits waits);
    [[nodiscard]] Shot inMotion() const;
    /// Acts on what has changed. Returns false while that must wait.
    bool begin(gl::Waits waits);
    void rasterize();
    void notePicture();
    void updateStatus(gl::Waits waits);

    RendererState& shared_;
    std::optional<Wish> wish_;
    Sources sources_;
    Shot shot_;
    Redo redo_ = Redo::Nothing;
    Easel easel_;
    gl::Timers rasterTimers_;       ///< Tagged with their `Detail`.
    double stillMilliseconds_ = 0;  ///< The last raster frame at full detail.
    ViewStatus status_{.isFinished = true};
};

}  // namespace diptych
