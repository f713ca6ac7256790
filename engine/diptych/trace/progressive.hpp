#pragma once

#include "diptych/trace/noise_gauge.hpp"
#include "diptych/trace/tracer.hpp"

namespace diptych {

/// Whether someone watches a picture form.
enum class Audience { None, Watching };

/// The samples that the settings ask for, unless time or noise ends them sooner.
int targetSamples(const Settings& settings, Audience audience);

/// Decides what a tracer does next: coarse pictures first where someone is watching, then samples until a limit of
/// count, time or noise is reached, with the picture brought up to date now and then.
class ProgressiveTracer {
public:
    void restart(const Frame& frame, Audience audience, History history);
    void setTimeLimit(std::optional<double> seconds) { timeLimit_ = seconds; }
    /// Takes no more samples once there is one.
    void stop() { sampleLimit_ = 1; }
    /// Goes on from `exposure`, just after a restart, and rests at `pause` samples with no picture made.
    void resume(const Exposure& exposure, std::optional<int> pause);

    /// Returns whether there is a new picture.
    bool advance(Budget& budget);

    /// Whether the GPU is so far behind that another first picture should wait.
    [[nodiscard]] bool isBehind() const { return tracer_.millisecondsInFlight() > 2 * firstPictureMilliseconds; }
    [[nodiscard]] bool isFinished() const { return nextStep() == Step::Rest; }
    [[nodiscard]] bool showsFullResolution() const { return divisor_ == 1 && tracer_.presentedSamples() > 0; }
    [[nodiscard]] int samples() const { return divisor_ == 1 ? tracer_.samples() : 0; }
    [[nodiscard]] int targetSamples() const { return targetSamples_; }
    [[nodiscard]] double fraction() const;
    [[nodiscard]] double sampleMilliseconds() const;
    [[nodiscard]] Tracer& tracer() { return tracer_; }

private:
    enum class Step { Trace, Present, Refine, Rest };
    enum class Phase {
        FirstPicture,  ///< It was sized to fit, and is sent whole, so that a change shows on the very next frame.
        BetweenSamples,
        WithinSample,
        Presenting,
    };

    [[nodiscard]] Step nextStep() const;
    [[nodiscard]] bool hasEnough() const;
    [[nodiscard]] std::vector<const SlicePlan*> filters() const;
    void startAt(int divisor, History history);
    bool trace(Budget& budget);
    bool present(Budget& budget);
    void judgeNoise(const Budget& budget);

    Tracer tracer_;
    std::optional<Frame> frame_;  ///< At full resolution.
    Audience audience_ = Audience::None;
    Phase phase_ = Phase::BetweenSamples;
    int divisor_ = 1;  ///< Of the resolution, along each side.
    int restarts_ = 0;

    int targetSamples_ = 1;
    int sampleLimit_ = 1;  ///< The target, until the noise or the user ends it sooner.
    std::optional<int> pause_;
    std::optional<double> timeLimit_;
    std::optional<NoiseGauge> gauge_;
    int nextNoiseCheck_ = 0;

    /// The GPU's time on this picture's samples: when the last one ended, and when the last picture was made.
    double millisecondsInSamples_ = 0;
    double millisecondsAtPicture_ = 0;
};

}  // namespace diptych
