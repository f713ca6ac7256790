#pragma once

#include "diptych/trace/tracer.hpp"

namespace diptych {

/// Decides what a tracer does next: coarse pictures first where someone is watching, then samples until a limit of
/// count, time or noise is reached, with the picture brought up to date now and then.
class ProgressiveTracer {
public:
    /// With `keepsHistory`, only the camera has changed.
    void restart(GpuScene& scene, const Shot& shot, bool isLive, bool keepsHistory);
    void setTimeLimit(std::optional<double> seconds) { timeLimit_ = seconds; }
    /// Takes no more samples once there is one.
    void stop() { isStopped_ = true; }

    /// Returns whether there is a new picture.
    bool advance(const Budget& budget);

    [[nodiscard]] const gl::Texture& picture() const { return tracer_.picture(); }
    [[nodiscard]] bool isFinished() const { return hasEnough() && tracer_.presentedSamples() == tracer_.samples(); }
    [[nodiscard]] bool showsFullResolution() const { return divisor_ == 1 && tracer_.presentedSamples() > 0; }
    [[nodiscard]] int samples() const { return divisor_ == 1 ? tracer_.samples() : 0; }
    [[nodiscard]] int targetSamples() const { return targetSamples_; }
    [[nodiscard]] double fraction() const;
    [[nodiscard]] double sampleMilliseconds() const;
    [[nodiscard]] Tracer& tracer() { return tracer_; }

private:
    void startAt(int divisor, bool keepsHistory);
    [[nodiscard]] double costAt(int divisor) const;
    [[nodiscard]] bool hasEnough() const;
    [[nodiscard]] bool isPictureDue() const;
    void checkNoise();

    Tracer tracer_;
    GpuScene* scene_ = nullptr;
    Shot shot_;
    bool isLive_ = false;
    bool isStopped_ = false;
    bool isFirstPicture_ = false;
    bool isPresenting_ = false;
    bool sharpensFeatures_ = false;
    int divisor_ = 1;  ///< Of the resolution, along each side.
    int targetSamples_ = 1;
    int nextNoiseCheck_ = 0;
    int restarts_ = 0;
    std::optional<double> timeLimit_;
    double tracedMilliseconds_ = 0;
    double millisecondsInSamples_ = 0;  ///< What `tracedMilliseconds_` was when the last sample ended.
    double millisecondsAtPicture_ = 0;
    double lastSampleMilliseconds_ = 0;
};

}  // namespace diptych
