#include "diptych/trace/progressive.hpp"

namespace diptych {
namespace {

constexpr int offlineSamples = 64;
constexpr int liveSamples = 1024;
constexpr int endlessSamples = 1 << 20;
/// What the first picture after a change may cost. The rest of a 30 ms frame is for showing it.
constexpr double firstPictureMilliseconds = 22;
constexpr int coarsest = 24;
/// Fewer samples say too little about their own noise.
constexpr int firstNoiseCheck = 8;

int targetFor(const Settings& settings, bool isLive) {
    if (settings.samples) return *settings.samples;
    const bool isPath = settings.renderer == RendererKind::Path;
    if (!isPath && settings.pass != Pass::Occlusion) return static_cast<int>(sampleOffsets(settings).size());
    if (settings.time || (tracesPaths(settings) && settings.noise)) return endlessSamples;
    return isLive && settings.pass == Pass::Color ? liveSamples : offlineSamples;
}

ivec2 divided(ivec2 size, int divisor) {
    return (size + divisor - 1) / divisor;
}

}  // namespace

void ProgressiveTracer::restart(GpuScene& scene, const Shot& shot, bool isLive, bool keepsHistory) {
    scene_ = &scene;
    shot_ = shot;
    isLive_ = isLive;
    isStopped_ = false;
    targetSamples_ = targetFor(shot.settings, isLive);
    nextNoiseCheck_ = firstNoiseCheck;
    int divisor = 1;
    while (isLive && divisor < coarsest && costAt(divisor) > firstPictureMilliseconds) ++divisor;
    isFirstPicture_ = isLive;
    startAt(divisor, isLive && keepsHistory);
}

void ProgressiveTracer::startAt(int divisor, bool keepsHistory) {
    divisor_ = divisor;
    isPresenting_ = false;
    Shot shot = shot_;
    shot.region = {divided(shot.region.picture, divisor), shot.region.offset / divisor,
                   divided(shot.region.size, divisor)};
    // History helps only if the next picture's noise is other noise.
    if (keepsHistory && denoises(shot.settings)) shot.settings.seed ^= ++restarts_ & 0xffff;
    tracer_.restart(Frame(*scene_, shot), shot_.region.size, keepsHistory);
    tracedMilliseconds_ = millisecondsInSamples_ = millisecondsAtPicture_ = 0;
}

double ProgressiveTracer::costAt(int divisor) const {
    const ivec2 size = divided(shot_.region.size, divisor);
    return tracer_.sampleEstimate(size) + (denoises(shot_.settings) ? tracer_.denoiseEstimate(size) : 0);
}

bool ProgressiveTracer::hasEnough() const {
    const bool isOutOfTime = timeLimit_ && millisecondsInSamples_ >= 1000 * *timeLimit_;
    return samples() > 0 && (samples() >= targetSamples_ || isStopped_ || isOutOfTime);
}

bool ProgressiveTracer::isPictureDue() const {
    if (tracer_.presentedSamples() == tracer_.samples()) return false;
    if (isPresenting_ || hasEnough()) return true;
    // Denoising takes a fifth of the time at most.
    const double cost = denoises(shot_.settings) ? tracer_.denoiseEstimate(shot_.region.size) : 0;
    return isLive_ && (tracer_.presentedSamples() == 0 ||
                       millisecondsInSamples_ - millisecondsAtPicture_ > std::max(4 * cost, 15.0));
}

void ProgressiveTracer::checkNoise() {
    const Settings& settings = shot_.settings;
    if (!settings.noise || !tracesPaths(settings) || samples() < nextNoiseCheck_) return;
    nextNoiseCheck_ = samples() * 5 / 4;
    isStopped_ = isStopped_ || tracer_.film().noise(samples()) <= *settings.noise;
}

bool ProgressiveTracer::advance(const Budget& budget) {
    // The first picture was sized to fit, and a change must show on the very next frame.
    const Budget unhurried(std::numeric_limits<double>::infinity());
    bool hasNewPicture = false;
    while (!isFinished()) {
        if (isPictureDue()) {
            // A first picture is wanted soon more than sharp.
            if (!isPresenting_) sharpensFeatures_ = samples() > 1;
            isPresenting_ = !tracer_.present(isFirstPicture_ ? unhurried : budget, sharpensFeatures_);
            if (isPresenting_) break;
            hasNewPicture = true;
            millisecondsAtPicture_ = millisecondsInSamples_;
            if (std::exchange(isFirstPicture_, false)) break;
        } else if (divisor_ > 1 && tracer_.presentedSamples() > 0) {
            startAt(divisor_ > 4 ? divisor_ / 3 + 1 : 1, true);
        } else {
            const Stopwatch stopwatch;
            const bool isSampleDone = tracer_.trace(isFirstPicture_ ? unhurried : budget);
            tracedMilliseconds_ += stopwatch.milliseconds();
            if (!isSampleDone) break;
            lastSampleMilliseconds_ = tracedMilliseconds_ - std::exchange(millisecondsInSamples_, tracedMilliseconds_);
            checkNoise();
        }
        if (budget.left() <= 0 && !isFirstPicture_) break;
    }
    return hasNewPicture;
}

double ProgressiveTracer::fraction() const {
    const double byTime = timeLimit_ > 0.0 ? tracedMilliseconds_ / (1000 * *timeLimit_) : 0;
    return std::min(std::max(static_cast<double>(samples()) / targetSamples_, byTime), 1.0);
}

double ProgressiveTracer::sampleMilliseconds() const {
    return samples() > 0 ? lastSampleMilliseconds_ : tracer_.sampleEstimate(shot_.region.size);
}

}  // namespace diptych
