#pragma once

#include "diptych/scene/rays.hpp"
#include "diptych/trace/denoiser.hpp"

namespace diptych {

/// The samples of a picture so far, kept off the GPU.
struct Exposure {
    std::vector<Image> film;
    int samples = 0;
};

/// Accumulates the samples of the Whitted or path tracer, a slice at a time.
class Tracer {
public:
    Tracer() = default;
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;

    /// Says what the next picture may cost, before it is sized.
    void expect(Outlook outlook);
    /// Starts on `frame`, whose region may be smaller than `fullSize`. Until it has a picture, the last one stays.
    void restart(Frame frame, ivec2 fullSize, History history);
    /// Works on the next sample of every pixel. Returns whether all of it has been sent.
    bool trace(Budget& budget);
    /// Brings `picture` up to date with the finished samples, denoising if that is on. Returns whether it is.
    /// Once begun, it must be finished before tracing goes on.
    bool present(Budget& budget, bool sharpensFeatures);

    /// Between samples only. `resume` follows a `restart` on the same frame.
    [[nodiscard]] Exposure exposure() const { return {film_.read(), samples_}; }
    void resume(const Exposure& exposure);

    /// Takes in what the GPU has finished, or with `waits` all.
    void collect(gl::Waits waits);
    [[nodiscard]] bool isIdle() const;
    [[nodiscard]] double millisecondsInFlight() const;

    [[nodiscard]] const Frame& frame() const { return frame_.value(); }
    [[nodiscard]] int samples() const { return samples_; }
    /// The samples that `picture` shows; 0 while it is still the last frame's.
    [[nodiscard]] int presentedSamples() const { return presentedSamples_; }
    [[nodiscard]] const gl::Texture& picture() const { return picture_; }
    /// The plain mean.
    [[nodiscard]] const Film& film() const { return film_; }
    [[nodiscard]] const Slicer& sampleSlicer() const { return slicer_; }
    [[nodiscard]] const Denoiser& denoiser() const { return denoiser_; }

    /// Each traces the frame's first sample anew with an instrumented kernel, and leaves it to be traced again.
    TraceWork countWork();
    /// For a region of one pixel.
    std::vector<TracedRay> logRays();

private:
    bool run(Slicer& slicer, int sample, const Variant& variant, Budget& budget);
    void rewind();

    std::optional<Frame> frame_;
    Film film_;
    Slicer slicer_;
    Slicer featureSlicer_;
    Denoiser denoiser_;
    std::array<Slicer*, 4> slicers_{&slicer_, &featureSlicer_, &denoiser_.prepareSlicer, &denoiser_.filterSlicer};
    gl::Texture picture_;
    int samples_ = 0;
    int featureSamples_ = 0;
    int presentedSamples_ = 0;
};

}  // namespace diptych
