#include "diptych/renderer/view.hpp"

#include <cmath>

#include "diptych/gl/state.hpp"
#include "diptych/gl/state_guard.hpp"
#include "diptych/post/finisher.hpp"
#include "diptych/raster/overlay.hpp"
#include "diptych/raster/rasterizer.hpp"
#include "diptych/renderer/guides.hpp"
#include "diptych/renderer/state.hpp"
#include "diptych/settings/values.hpp"
#include "diptych/trace/progressive.hpp"

namespace diptych {
namespace {

/// How far a surface may stray while the camera moves.
constexpr double motionPixels = 0.5;
/// A rasterizer that takes longer over a still picture leaves anti-aliasing out while the camera moves.
constexpr double smoothFrameMilliseconds = 30;

/// What must be done again after going from one shot to another.
enum class Change { None, Finish, Camera, Everything };

Change changeBetween(const Shot& before, const Shot& after) {
    if (before == after) return Change::None;
    Change change = before.camera == after.camera && before.region == after.region ? Change::Finish : Change::Camera;
    for (const Setting& setting : settingTable()) {
        if (setting.restarts == Restarts::Nothing || sameSetting(setting, before.settings, after.settings)) continue;
        if (setting.group->scope != Scope::Camera) return Change::Everything;
        change = Change::Camera;
    }
    return change;
}

}  // namespace

class View::Work {
public:
    explicit Work(RendererState& shared) : shared_(shared) {}

    void set(const Settings& settings, const Region& region, Pace pace) {
        Shot shot = shared_.shot(settings, region);
        if (pace == Pace::Moving && isSlow_ && shot.settings.renderer == RendererKind::Raster)
            shot.settings.antialias = Antialias::None;
        Change change = revision_ == shared_.gpu.revision() ? changeBetween(shot_, shot) : Change::Everything;
        if (isReduced_ && (pace != Pace::Moving || change == Change::Finish)) change = std::max(change, Change::Camera);
        pending_ = std::max(pending_, change);
        shot_ = std::move(shot);
        revision_ = shared_.gpu.revision();
        pace_ = pace;
        if (pending_ != Change::None) status_.isFinished = false;
        if (pending_ >= Change::Camera) status_.isFullQuality = false;
    }

    void advance(double milliseconds) {
        if (status_.isFinished) return;
        const Budget budget(milliseconds);
        const bool wasShown = pending_ == Change::None;
        if (!begin()) return;
        if (needsTiming_ && (wasShown || milliseconds == unlimited)) timeAgain();
        const bool hasNewPicture = isTraced() && tracer_.advance(budget);
        if (hasNewPicture) picture_ = &tracer_.picture();
        if (picture_ != nullptr && (hasNewPicture || std::exchange(needsFinishing_, false))) finish();
        updateStatus();
        gl::checkErrors();
    }

    void stop() {
        if (!begin()) return;
        tracer_.stop();
        advance(unlimited);
    }

    Tracer& restartedTracer() {
        pace_ = Pace::Offline;
        pending_ = Change::Everything;
        status_.isFinished = false;
        begin();
        return tracer_.tracer();
    }

    Image8 readDisplay(bool isPlain) {
        if (!isPlain || !isTraced() || !status_.isFullQuality) return finisher_.displayed().readBytes();
        Finisher::Input plain = input();
        plain.picture = &tracer_.tracer().film().color;
        return Finisher().display(shared_.gpu.shaders(), frame_.value().constants(), plain).readBytes();
    }

    Image readLinear(ivec2 offset, ivec2 size) {
        if (isReduced_) {
            pace_ = Pace::Live;
            rasterize(frame_.value());
        }
        const Finisher::Input source = input();
        const bool isComplete =
            source.overlay == nullptr && picture_->size() == source.size && shot_.settings.pass != Pass::Overdraw;
        Image image =
            (isComplete ? *picture_ : finisher_.linear(shared_.gpu.shaders(), frame_.value().constants(), source))
                .read(offset, size);
        if (shot_.settings.pass == Pass::Position) {
            for (vec4& pixel : image.pixels()) pixel += pixel.a * vec4(shared_.gpu.stage().origin, 0);
        }
        return image;
    }

    [[nodiscard]] bool isTraced() const { return shot_.settings.renderer != RendererKind::Raster; }
    [[nodiscard]] const ViewStatus& status() const { return status_; }
    [[nodiscard]] const Shot& shot() const { return shot_; }
    [[nodiscard]] unsigned texture() const { return finisher_.displayed().id(); }

private:
    /// Acts on what has changed. Returns false while that must wait for the trees.
    bool begin() {
        if (pending_ == Change::None) return true;
        status_.isBuildingTrees =
            (isTraced() || shot_.settings.showBvh) && !shared_.gpu.prepareTrees(pace_ == Pace::Offline);
        if (status_.isBuildingTrees) return false;

        const Stopwatch stopwatch;
        const std::size_t programCount = shared_.gpu.shaders().programs().size();
        const Frame& frame = frame_.emplace(shared_.gpu, shot_);
        overlay_.render(frame, guideLines(shared_.gpu, shot_), allowedPixels());
        needsFinishing_ = pending_ == Change::Finish;
        if (pending_ >= Change::Camera && isTraced()) {
            tracer_.restart(shared_.gpu, shot_, pace_ != Pace::Offline, pending_ == Change::Camera);
            isReduced_ = false;
        } else if (pending_ >= Change::Camera) {
            rasterize(frame);
            noteFrameTime(stopwatch);
        }
        // A frame that compiled shaders says nothing of the next, so one that is watched is timed again once it shows.
        if (pending_ >= Change::Camera)
            needsTiming_ =
                !isTraced() && pace_ == Pace::Live && shared_.gpu.shaders().programs().size() != programCount;
        tracer_.setTimeLimit(shot_.settings.time);
        pending_ = Change::None;
        return true;
    }

    void noteFrameTime(const Stopwatch& stopwatch) {
        status_.frameMilliseconds = stopwatch.milliseconds();
        if (!isReduced_) isSlow_ = status_.frameMilliseconds > smoothFrameMilliseconds;
    }

    void timeAgain() {
        const Stopwatch stopwatch;
        rasterize(frame_.value());
        noteFrameTime(stopwatch);
        needsTiming_ = false;
    }

    [[nodiscard]] double allowedPixels() const { return pace_ == Pace::Moving ? motionPixels : 0; }

    void rasterize(const Frame& frame) {
        isReduced_ = pace_ == Pace::Moving;
        // In motion nobody reads the linear picture, so it need not be made.
        const gl::Texture* const display =
            isReduced_ && overlay_.picture() == nullptr ? &finisher_.displayTarget(frame.region().size) : nullptr;
        const bool isDisplayed = rasterizer_.render(frame, shared_.shadows, allowedPixels(), display);
        picture_ = &rasterizer_.picture();
        if (isDisplayed) {
            notePicture();
        } else {
            finish();
        }
        glFinish();
    }

    /// Also binds what finishing needs.
    Finisher::Input input() {
        if (picture_ == nullptr) throw Error("the view has no picture yet");
        frame_.value().bind();
        const DBox seen = shared_.gpu.stage().bounds.transformed(shot_.camera.viewFromWorld());
        const double nearest = std::max(-seen.high.z, shot_.camera.nearPlane);
        const double farthest =
            std::max(std::min(-seen.low.z, shot_.camera.farPlane), nearest + 1e-3 * shared_.gpu.stage().radius());
        return {picture_, overlay_.picture(), frame_.value().region().size,
                seen.empty() ? vec2(0, 1) : vec2(nearest, farthest)};
    }

    void finish() {
        finisher_.display(shared_.gpu.shaders(), frame_.value().constants(), input());
        notePicture();
    }

    void notePicture() {
        needsFinishing_ = false;
        status_.hasPicture = true;
        ++status_.serial;
    }

    void updateStatus() {
        status_.isFinished = isTraced() ? tracer_.isFinished() : !needsTiming_;
        status_.isFullQuality = isTraced() ? tracer_.showsFullResolution() : !isReduced_;
        status_.samples = isTraced() ? tracer_.samples() : 1;
        status_.targetSamples = isTraced() ? tracer_.targetSamples() : 1;
        status_.fraction = status_.isFinished || !isTraced() ? 1 : tracer_.fraction();
        if (isTraced()) status_.frameMilliseconds = tracer_.sampleMilliseconds();
    }

    RendererState& shared_;
    Shot shot_;
    uint revision_ = 0;
    Pace pace_ = Pace::Offline;
    Change pending_ = Change::None;
    bool needsFinishing_ = false;
    bool needsTiming_ = false;
    bool isReduced_ = false;
    bool isSlow_ = false;
    ViewStatus status_{.isFinished = true};

    std::optional<Frame> frame_;
    Rasterizer rasterizer_;
    ProgressiveTracer tracer_;
    Overlay overlay_;
    Finisher finisher_;
    const gl::Texture* picture_ = nullptr;
};

View::View(Renderer& renderer) : work_(std::make_unique<Work>(renderer.state())) {}

View::~View() = default;

void View::set(const Settings& settings, const Region& region, Pace pace) {
    work_->set(settings, region, pace);
}

void View::advance(double milliseconds) {
    const gl::StateGuard guard;
    work_->advance(milliseconds);
}

void View::stop() {
    const gl::StateGuard guard;
    work_->stop();
}

const ViewStatus& View::status() const {
    return work_->status();
}

const Camera& View::camera() const {
    return work_->shot().camera;
}

unsigned View::texture() const {
    return work_->texture();
}

Image8 View::readDisplay(bool isPlain) {
    const gl::StateGuard guard;
    return work_->readDisplay(isPlain);
}

Image View::readLinear() {
    const gl::StateGuard guard;
    return work_->readLinear({0, 0}, work_->shot().region.size);
}

vec4 View::readLinear(ivec2 pixel) {
    const gl::StateGuard guard;
    return work_->readLinear(pixel, {1, 1}).at(0, 0);
}

TraceWork View::countWork() {
    const gl::StateGuard guard;
    return work_->isTraced() ? work_->restartedTracer().countWork() : TraceWork();
}

std::vector<TracedRay> View::logRays() {
    const gl::StateGuard guard;
    return work_->isTraced() ? work_->restartedTracer().logRays() : std::vector<TracedRay>();
}

}  // namespace diptych
