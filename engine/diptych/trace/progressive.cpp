#include "diptych/trace/progressive.hpp"

namespace diptych {
namespace {

constexpr int offlineSamples = 64;
constexpr int liveSamples = 1024;
constexpr int endlessSamples = 1 << 20;
/// Fewer samples say too little about their own noise.
constexpr int firstNoiseCheck = 8;
/// A screen shows no more pictures than this allows.
constexpr double leastBetweenPictures = 15;

/// Moving the camera, a light or a part, or dragging a colour, leaves the cost about as it was.
Outlook outlookAfter(const Frame& last, const Frame& next) {
    const bool isSimilar = last.features() == next.features() && last.shaders() == next.shaders() &&
                           last.scene()->trees == next.scene()->trees &&
                           last.settings().bounces >= next.settings().bounces &&
                           last.settings().threshold <= next.settings().threshold;
    return isSimilar ? Outlook::Similar : Outlook::Unknown;
}

}  // namespace

int targetSamples(const Settings& settings, Audience audience) {
    if (settings.samples) return *settings.samples;
    const bool isPath = settings.renderer == RendererKind::Path;
    if (!isPath && settings.pass != Pass::Occlusion) return static_cast<int>(sampleOffsets(settings).size());
    if (settings.time || (tracesPaths(settings) && settings.noise)) return endlessSamples;
    return audience == Audience::Watching && settings.pass == Pass::Color ? liveSamples : offlineSamples;
}

void ProgressiveTracer::restart(const Frame& frame, Audience audience, History history) {
    tracer_.expect(frame_ ? outlookAfter(*frame_, frame) : Outlook::Unknown);
    frame_ = frame.withShot(frame.shot());
    audience_ = audience;
    targetSamples_ = diptych::targetSamples(frame.settings(), audience);
    sampleLimit_ = targetSamples_;
    pause_.reset();
    gauge_.reset();
    nextNoiseCheck_ = firstNoiseCheck;
    if (audience == Audience::None) return startAt(1, History::Dropped);
    startAt(firstDivisor(frame.region().size, tracer_.sampleSlicer().plan(), filters()), history);
    phase_ = Phase::FirstPicture;
}

void ProgressiveTracer::resume(const Exposure& exposure, std::optional<int> pause) {
    tracer_.resume(exposure);
    pause_ = pause;
    judgeNoise(Budget(Budget::Manner::Patient));
}

void ProgressiveTracer::startAt(int divisor, History history) {
    divisor_ = divisor;
    phase_ = Phase::BetweenSamples;
    Shot shot = frame_->shot();
    shot.region = {divided(shot.region.picture, divisor), shot.region.offset / divisor,
                   divided(shot.region.size, divisor)};
    // History helps only if the next picture's noise is other noise.
    if (history == History::Kept && denoises(shot.settings)) shot.settings.seed ^= ++restarts_ & 0xffff;
    tracer_.restart(frame_->withShot(shot), frame_->region().size, history);
    millisecondsInSamples_ = 0;
    millisecondsAtPicture_ = 0;
}

std::vector<const SlicePlan*> ProgressiveTracer::filters() const {
    return denoises(frame_->settings()) ? tracer_.denoiser().passes() : std::vector<const SlicePlan*>();
}

bool ProgressiveTracer::hasEnough() const {
    const bool isOutOfTime = timeLimit_ && millisecondsInSamples_ >= 1000 * *timeLimit_;
    return samples() > 0 && (samples() >= sampleLimit_ || isOutOfTime);
}

ProgressiveTracer::Step ProgressiveTracer::nextStep() const {
    const int shown = tracer_.presentedSamples();
    if (phase_ == Phase::Presenting) return Step::Present;
    if (pause_) return hasEnough() || samples() >= *pause_ ? Step::Rest : Step::Trace;
    if (hasEnough()) return shown == samples() ? Step::Rest : Step::Present;
    if (shown == tracer_.samples()) return divisor_ > 1 && shown > 0 ? Step::Refine : Step::Trace;
    if (audience_ == Audience::None || phase_ == Phase::WithinSample) return Step::Trace;
    // Denoising takes a fifth of the time at most.
    double interval = 0;
    for (const SlicePlan* const filter : filters()) interval += 4 * filter->estimate(tilesIn(frame_->region().size));
    const bool isDue =
        shown == 0 || millisecondsInSamples_ - millisecondsAtPicture_ > std::max(interval, leastBetweenPictures);
    return isDue ? Step::Present : Step::Trace;
}

void ProgressiveTracer::judgeNoise(const Budget& budget) {
    if (!frame_->features().route.judgesNoise) return;
    if (!gauge_ && phase_ != Phase::WithinSample && samples() >= nextNoiseCheck_) {
        nextNoiseCheck_ = samples() * 5 / 4;
        gauge_.emplace(tracer_.frame(), tracer_.film(), samples());
    }
    if (!gauge_ || (budget.manner() != Budget::Manner::Patient && !gauge_->hasArrived())) return;
    if (gauge_->noise() <= *frame_->settings().noise) stop();
    gauge_.reset();
}

bool ProgressiveTracer::trace(Budget& budget) {
    const bool isSent = tracer_.trace(budget);
    phase_ = isSent ? Phase::BetweenSamples : Phase::WithinSample;
    if (isSent) millisecondsInSamples_ = tracer_.sampleSlicer().millisecondsSent();
    judgeNoise(budget);
    return isSent;
}

bool ProgressiveTracer::present(Budget& budget) {
    // A first picture is wanted soon more than sharp.
    const bool isSent = tracer_.present(budget, samples() > 1);
    phase_ = isSent ? Phase::BetweenSamples : Phase::Presenting;
    if (isSent) millisecondsAtPicture_ = millisecondsInSamples_;
    return isSent;
}

bool ProgressiveTracer::advance(Budget& budget) {
    if (phase_ == Phase::FirstPicture) {
        Budget whole(Budget::Manner::Whole);
        return trace(whole) && present(whole);
    }
    budget.charge(tracer_.millisecondsInFlight());
    // With nothing in flight there is always one more slice, so that any budget finishes in the end.
    if (budget.manner() == Budget::Manner::Live && budget.left() <= 0 && !tracer_.isIdle()) return false;
    bool hasNewPicture = false;
    for (Step step = nextStep(); step != Step::Rest; step = nextStep()) {
        if (step == Step::Refine) {
            startAt(divisor_ > 4 ? divisor_ / 3 + 1 : 1, History::Kept);
            continue;
        }
        const bool isSent = step == Step::Trace ? trace(budget) : present(budget);
        hasNewPicture = hasNewPicture || (isSent && step == Step::Present);
        if (!isSent || budget.left() <= 0) break;
    }
    return hasNewPicture;
}

double ProgressiveTracer::fraction() const {
    const double byTime = timeLimit_ > 0.0 ? tracer_.sampleSlicer().millisecondsSent() / (1000 * *timeLimit_) : 0;
    return std::min(std::max(static_cast<double>(samples()) / targetSamples_, byTime), 1.0);
}

double ProgressiveTracer::sampleMilliseconds() const {
    const Slicer& slicer = tracer_.sampleSlicer();
    const double estimate = slicer.plan().estimate(tilesIn(frame_->region().size));
    return divisor_ == 1 ? slicer.pictureMilliseconds().value_or(estimate) : estimate;
}

}  // namespace diptych
