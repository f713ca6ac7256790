#pragma once

#include "diptych/gl/queries.hpp"
#include "diptych/gpu/frame.hpp"
#include "diptych/trace/budget.hpp"
#include "diptych/trace/slice_plan.hpp"

namespace diptych {

/// What the next picture may cost, beside the last.
enum class Outlook { Similar, Unknown };

/// Runs a kernel of shaders/trace/tiles.glsl over a picture, a slice at a time, and keeps some in flight.
class Slicer {
public:
    /// Goes on from where it stopped: for one slice at least, unless it must first hear how the last ones went. Returns
    /// whether all of the picture has been sent.
    bool run(const Frame& frame, const gl::Program& kernel, GpuTilePass pass, Budget& budget);
    /// Starts on another picture, rather than on the next sample of this one.
    void rewind(Outlook outlook);
    /// Takes in the times of the slices that are done, or with `waits` of all.
    void collect(gl::Waits waits);

    [[nodiscard]] const SlicePlan& plan() const { return plan_; }
    [[nodiscard]] bool isIdle() const { return timers_.inFlight().empty(); }
    /// What the slices that have not been heard of should take.
    [[nodiscard]] double millisecondsInFlight() const;
    /// Those, and all that have been timed since `rewind`.
    [[nodiscard]] double millisecondsSent() const { return timedMilliseconds_ + estimateFrom(earlierSlices_); }
    /// Of the last whole picture that has been timed since then.
    [[nodiscard]] std::optional<double> pictureMilliseconds() const { return pictureMilliseconds_; }

private:
    bool collectOne(gl::Waits waits);
    [[nodiscard]] double estimateFrom(std::size_t firstInFlight) const;
    [[nodiscard]] bool isFull(int pictureTiles, Budget::Manner manner) const;

    SlicePlan plan_;
    gl::Timers timers_;  ///< Tagged with their tiles.
    int nextTile_ = 0;
    int pictureTiles_ = 0;
    /// Of those in flight, how many are of earlier pictures, and how many of those say nothing of this one.
    std::size_t earlierSlices_ = 0;
    std::size_t staleSlices_ = 0;
    double timedMilliseconds_ = 0;
    gl::Timers::Span openPicture_;  ///< The sum of the slices that have been timed since the last whole picture.
    std::optional<double> pictureMilliseconds_;
};

}  // namespace diptych
