#include "diptych/renderer/view_work.hpp"

#include "diptych/core/error.hpp"
#include "diptych/renderer/resolve.hpp"
#include "diptych/settings/values.hpp"

namespace diptych {
namespace {

using Redo = ViewWork::Redo;

/// A rasterizer that takes longer over a still picture leaves anti-aliasing out while the camera moves.
constexpr double smoothFrameMilliseconds = 30;

Redo redoBetween(const Shot& before, const Shot& after) {
    if (before == after) return Redo::Nothing;
    Redo redo = before.camera == after.camera && before.region == after.region ? Redo::Finish : Redo::Camera;
    for (const Setting& setting : settingTable()) {
        if (setting.restarts == Restarts::Nothing || sameSetting(setting, before.settings, after.settings)) continue;
        if (setting.group->scope != Scope::Camera) return Redo::Everything;
        redo = Redo::Camera;
    }
    return redo;
}

}  // namespace

ViewWork::Sources ViewWork::currentSources() const {
    return {shared_.packed().look, shared_.shaders->library->version()};
}

void ViewWork::set(const Settings& settings, const Region& region, Pace pace) {
    const std::optional<Wish> last = std::exchange(wish_, Wish{settings, region, pace});
    try {
        resolve();
    } catch (const Error&) {
        wish_ = last;
        throw;
    }
}

void ViewWork::resolve() {
    Shot shot = resolveShot(shared_.packed(), wish_->settings, wish_->region);
    shot.keepsLinear = shot_.keepsLinear;
    Redo redo = sources_ == currentSources() ? redoBetween(shot_, shot) : Redo::Everything;
    const bool isReduced = status_.hasPicture && easel_.frame().shot().detail == Detail::Reduced;
    if (isReduced && (wish_->pace != Pace::Moving || redo == Redo::Finish)) redo = std::max(redo, Redo::Camera);
    redo_ = std::max(redo_, redo);
    shot_ = std::move(shot);
    sources_ = currentSources();
    if (redo_ != Redo::Nothing) status_.isFinished = false;
    if (redo_ >= Redo::Camera) status_.isFullQuality = false;
}

Shot ViewWork::inMotion() const {
    Shot shot = shot_;
    shot.detail = Detail::Reduced;
    shot.keepsLinear = false;
    if (stillMilliseconds_ > smoothFrameMilliseconds) shot.settings.antialias = Antialias::None;
    return shot;
}

std::optional<Frame> ViewWork::readyFrame(gl::Waits waits) {
    const Settings& settings = shot_.settings;
    status_.isBuildingTrees = (isTraced() || settings.showBvh) && !shared_.feed.provide(Extra::Trees, waits);
    if (status_.isBuildingTrees) return std::nullopt;
    if (settings.draw != Draw::Solid && !shared_.feed.provide(Extra::Wireframes, waits)) return std::nullopt;
    // A request may have come through meanwhile, and that scene may lack them.
    if (sources_ != currentSources()) {
        resolve();
        return readyFrame(waits);
    }
    const auto isReady = [&](const Frame& frame) {
        return waits == gl::Waits::Yes || shared_.rehearsals.isReady(frame, Rehearsals::Urgency::Needed);
    };
    if (!isTraced() && wish_->pace == Pace::Moving && redo_ >= Redo::Camera) {
        if (Frame moving = shared_.frameOf(inMotion()); isReady(moving)) return moving;
    }
    Frame still = shared_.frameOf(shot_);
    return isReady(still) ? std::optional(std::move(still)) : std::nullopt;
}

bool ViewWork::begin(gl::Waits waits) {
    if (redo_ == Redo::Nothing) return true;
    if (waits == gl::Waits::No && isTraced() && easel_.tracer().isBehind()) return false;
    std::optional<Frame> frame = readyFrame(waits);
    status_.isPreparing = !frame;
    if (!frame) return false;

    easel_.setFrame(std::move(*frame));
    if (redo_ == Redo::Finish && easel_.hasLinearPicture()) {
        easel_.refinish();
        notePicture();
    } else if (redo_ != Redo::Finish && isTraced()) {
        easel_.tracer().restart(easel_.frame(), wish_->pace == Pace::Offline ? Audience::None : Audience::Watching,
                                redo_ == Redo::Camera ? History::Kept : History::Dropped);
    } else if (!isTraced()) {
        rasterize();
    }
    if (isTraced()) easel_.tracer().setTimeLimit(shot_.settings.time);
    redo_ = Redo::Nothing;
    return true;
}

void ViewWork::rasterize() {
    rasterTimers_.begin();
    easel_.rasterize();
    rasterTimers_.end(static_cast<int>(easel_.frame().shot().detail));
    notePicture();
}

void ViewWork::notePicture() {
    status_.hasPicture = true;
    ++status_.serial;
}

bool ViewWork::collect() {
    if (!wish_) return false;
    if (sources_ != currentSources()) resolve();
    updateStatus(gl::Waits::No);
    // So that the first drag finds its programs ready.
    if (status_.isFinished && !status_.isInFlight && !isTraced() && wish_->pace == Pace::Live)
        shared_.rehearsals.isReady(shared_.frameOf(inMotion()), Rehearsals::Urgency::Foreseen);
    return !status_.isFinished;
}

void ViewWork::advance(double milliseconds) {
    const bool isUnlimited = milliseconds == View::unlimited;
    const bool isOffline = wish_->pace == Pace::Offline;
    Budget budget(milliseconds, isUnlimited || isOffline ? Budget::Manner::Patient : Budget::Manner::Live);
    // Where the renderer has no workers, there is no window to keep responsive.
    if (!begin(gl::Waits{isUnlimited || (isOffline && !shared_.rehearsals.areInBackground())})) return;
    if (isTraced() && easel_.tracer().advance(budget)) {
        easel_.showTraced();
        notePicture();
    }
    updateStatus(gl::Waits{isUnlimited});
    gl::checkErrors();
}

void ViewWork::stop() {
    if (!wish_) return;
    collect();
    begin(gl::Waits::Yes);
    if (isTraced()) easel_.tracer().stop();
    do {
        advance(View::unlimited);
    } while (!status_.isFinished);
}

ProgressiveTracer& ViewWork::restartedTracer() {
    wish_->pace = Pace::Offline;
    redo_ = Redo::Everything;
    status_.isFinished = false;
    begin(gl::Waits::Yes);
    return easel_.tracer();
}

void ViewWork::updateStatus(gl::Waits waits) {
    while (const std::optional<gl::Timers::Span> span = rasterTimers_.collect(waits)) {
        status_.frameMilliseconds = span->milliseconds;
        if (span->tag == static_cast<int>(Detail::Full)) stillMilliseconds_ = span->milliseconds;
    }
    status_.isInFlight = !rasterTimers_.inFlight().empty();
    if (isTraced()) {
        easel_.tracer().tracer().collect(waits);
        status_.isInFlight = status_.isInFlight || !easel_.tracer().tracer().isIdle();
    }
    if (redo_ != Redo::Nothing) return;

    const ProgressiveTracer* const tracer = isTraced() ? &easel_.tracer() : nullptr;
    status_.isFinished = tracer == nullptr || tracer->isFinished();
    status_.isFullQuality =
        tracer != nullptr ? tracer->showsFullResolution() : easel_.frame().shot().detail == Detail::Full;
    status_.samples = tracer != nullptr ? tracer->samples() : 1;
    status_.targetSamples = tracer != nullptr ? tracer->targetSamples() : 1;
    status_.fraction = status_.isFinished ? 1 : tracer->fraction();
    if (tracer != nullptr) status_.frameMilliseconds = tracer->sampleMilliseconds();
}

const gl::Texture& ViewWork::displayed(bool isPlain, Finisher& spare) {
    if (!status_.hasPicture) throw Error("the view has no picture yet");
    return isPlain && isTraced() && status_.isFullQuality ? easel_.finishPlain(spare) : easel_.displayed();
}

Image ViewWork::readLinear(ivec2 offset, ivec2 size) {
    if (!status_.hasPicture) throw Error("the view has no picture yet");
    Shot shot = easel_.frame().shot();
    if (shot.settings.renderer == RendererKind::Raster &&
        (shot.detail == Detail::Reduced || !easel_.hasLinearPicture())) {
        if (shot.detail == Detail::Reduced) redo_ = std::max(redo_, Redo::Camera);
        shot.detail = Detail::Full;
        shot.keepsLinear = true;
        easel_.setFrame(easel_.frame().withShot(shot));
        rasterize();
    }
    if (!easel_.hasLinearPicture()) throw Error("the view has no picture yet");
    Image image = easel_.linear().read(offset, size);
    if (easel_.frame().settings().pass == Pass::Position) {
        for (vec4& pixel : image.pixels()) pixel += pixel.a * vec4(easel_.frame().stage().origin, 0);
    }
    return image;
}

}  // namespace diptych
