#pragma once

#include "diptych/scene/rays.hpp"
#include "diptych/trace/denoiser.hpp"

namespace diptych {

/// Accumulates the samples of the Whitted or path tracer, a slice at a time.
class Tracer {
public:
    /// Starts on `frame`, whose region may be smaller than `fullSize`. Until it has a picture, the last one stays.
    void restart(Frame frame, ivec2 fullSize, bool keepsHistory);

    /// Works on the next sample of every pixel. Returns whether it is finished.
    bool trace(const Budget& budget);
    /// Brings `picture` up to date with the finished samples, denoising if that is on. Returns whether it is.
    /// Once begun, it must be finished before tracing goes on.
    bool present(const Budget& budget, bool sharpensFeatures);

    [[nodiscard]] int samples() const { return samples_; }
    /// The samples that `picture` shows; 0 while it is still the last frame's.
    [[nodiscard]] int presentedSamples() const { return presentedSamples_; }
    [[nodiscard]] const gl::Texture& picture() const { return picture_; }
    /// The plain mean.
    [[nodiscard]] const Film& film() const { return film_; }
    [[nodiscard]] double sampleEstimate(ivec2 size) const { return slicer_.estimate(size); }
    [[nodiscard]] double denoiseEstimate(ivec2 size) const { return denoiser_.estimate(size); }

    /// Each traces the frame's first sample anew with an instrumented kernel, and leaves it to be traced again.
    TraceWork countWork();
    /// For a region of one pixel.
    std::vector<TracedRay> logRays();

private:
    bool run(Slicer& slicer, int sample, const gl::Constants& instruments, const Budget& budget);
    void rewind();

    std::optional<Frame> frame_;
    Film film_;
    Slicer slicer_;
    Slicer featureSlicer_;
    Denoiser denoiser_;
    gl::Texture picture_;
    int samples_ = 0;
    int featureSamples_ = 0;
    int presentedSamples_ = 0;
};

}  // namespace diptych
