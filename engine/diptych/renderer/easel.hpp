#pragma once

#include "diptych/post/finisher.hpp"
#include "diptych/raster/overlay.hpp"
#include "diptych/raster/rasterizer.hpp"
#include "diptych/trace/progressive.hpp"

namespace diptych {

/// The passes and images behind one picture, whichever renderer draws it. It does not decide when they run.
class Easel {
public:
    explicit Easel(RasterCommons& commons) : commons_(commons) {}

    /// Takes up a frame, and draws its lines and points.
    void setFrame(Frame frame);
    /// Draws the frame whole, and finishes it.
    void rasterize();
    /// Finishes a new picture of the tracer's.
    void showTraced();
    /// Finishes the last picture again, under the frame's settings. It must be there in linear light.
    void refinish();

    /// The tracer's plain mean, finished into `finisher`.
    const gl::Texture& finishPlain(Finisher& finisher);
    /// The finished picture before exposure and tone mapping.
    const gl::Texture& linear();

    [[nodiscard]] const Frame& frame() const { return frame_.value(); }
    [[nodiscard]] bool hasLinearPicture() const { return picture_ != nullptr; }
    [[nodiscard]] const gl::Texture& displayed() const { return finisher_.displayed(); }

    /// Made when it is first asked for, and dropped by `rasterize`, with its images and the scene that it holds.
    ProgressiveTracer& tracer() { return tracer_ ? *tracer_ : tracer_.emplace(); }

private:
    [[nodiscard]] Finisher::Input inputOf(const gl::Texture& picture) const;

    RasterCommons& commons_;
    std::optional<Frame> frame_;
    Rasterizer rasterizer_;
    std::optional<ProgressiveTracer> tracer_;
    Overlay overlay_;
    Finisher finisher_;
    const gl::Texture* picture_ = nullptr;
};

}  // namespace diptych
