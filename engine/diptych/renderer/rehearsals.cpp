#include "diptych/renderer/rehearsals.hpp"

#include "diptych/gl/worker.hpp"
#include "diptych/renderer/easel.hpp"

namespace diptych {
namespace {

/// Like a window's, it is no power of two, for which a driver may compile apart.
constexpr ivec2 rehearsedSize{12, 12};
/// Forgetting one costs only a quick second rehearsal.
constexpr std::size_t mostRemembered = 256;

void rehearseTracer(Easel& easel) {
    Tracer& tracer = easel.tracer().tracer();
    Budget budget(Budget::Manner::Patient);
    // A coarse picture, and then a full one with that as its history.
    for (const int divisor : {2, 1}) {
        Shot shot = easel.frame().shot();
        shot.region = {rehearsedSize / divisor};
        tracer.restart(easel.frame().withShot(shot), rehearsedSize, History::Kept);
        tracer.trace(budget);
        tracer.present(budget, divisor == 1);
        easel.showTraced();
    }
    if (easel.frame().features().route.judgesNoise)
        static_cast<void>(NoiseGauge(tracer.frame(), tracer.film(), 1).noise());
    Finisher plain;
    easel.finishPlain(plain);
}

void rehearse(const std::shared_ptr<const Shaders>& shaders, const GpuScenePtr& scene, Shot shot) {
    Device device(Device::Purpose::Rehearsal);
    const gl::Commands::Scope scope(device.commands);
    RasterCommons commons;
    Easel easel(commons);
    shot.region = {rehearsedSize};
    easel.setFrame(Frame(device, shaders, scene, shot));
    if (shot.settings.renderer == RendererKind::Raster) {
        easel.rasterize();
    } else {
        rehearseTracer(easel);
    }
    gl::checkErrors();
    // A context keeps alive whatever is bound to it.
    gl::unbindAll();
}

}  // namespace

bool Rehearsals::Key::operator==(const Key& other) const {
    return features == other.features && shaders == other.shaders && arrays == other.arrays &&
           !environment.owner_before(other.environment) && !other.environment.owner_before(environment);
}

bool Rehearsals::update() {
    if (!job_ || !job_->isDone()) return job_ != nullptr;
    Outcome& outcome = outcomes_.emplace_back(Outcome{*std::exchange(running_, std::nullopt)});
    try {
        std::exchange(job_, nullptr)->take();
    } catch (...) {
        outcome.failure = std::current_exception();
    }
    if (outcomes_.size() > mostRemembered) outcomes_.pop_front();
    return false;
}

bool Rehearsals::isReady(const Frame& frame, Urgency urgency) {
    if (!context_) return true;
    update();
    Key key{frame.features(), frame.shaders()->library->version()};
    if (frame.features().scene.hasPanorama) key.environment = frame.scene()->environment;
    for (const auto& array : frame.scene()->arrays) key.arrays.push_back(array->layout());
    if (const auto known = std::ranges::find(outcomes_, key, &Outcome::key); known != outcomes_.end()) {
        const std::exception_ptr failure = known->failure;
        if (!failure || urgency == Urgency::Foreseen) return !failure;
        outcomes_.erase(known);
        std::rethrow_exception(failure);
    }
    if (job_) {
        isAnyNeeded_ = isAnyNeeded_ || (urgency == Urgency::Needed && key != running_);
    } else if (urgency == Urgency::Needed || !std::exchange(isAnyNeeded_, false)) {
        running_ = std::move(key);
        isAnyNeeded_ = false;
        job_ = std::make_unique<Background<void>>(
            [context = context_.get(), shaders = frame.shaders(), scene = frame.scene(),
             shot = frame.shot()](Progress&) { gl::runIn(*context, [&] { rehearse(shaders, scene, shot); }); });
    }
    return false;
}

}  // namespace diptych
