#pragma once

#include <deque>
#include <span>

#include "diptych/core/math.hpp"

namespace diptych {

/// Sizes slices of a kernel's work by how long earlier ones took, as a latency for each plus a cost for each tile. That
/// keeps the window responsive, a GPU busy, and each submission far from the driver's watchdog. It reads no clock, and
/// may hear of a slice frames after it was sent.
class SlicePlan {
public:
    /// The next picture costs about what the last did, as after a move of the camera.
    void expectSimilar() { isConfirmed_ = false; }
    /// The next picture may cost any amount more, so its slices start small again.
    void expectAnything();

    /// How many tiles to do next, with this much time left.
    [[nodiscard]] int nextSlice(double milliseconds) const;
    void record(int tiles, double milliseconds);

    [[nodiscard]] double estimateSlice(int tiles) const { return latency_ + millisecondsPerTile_ * tiles; }
    /// In as many slices as that would take now.
    [[nodiscard]] double estimate(int tiles) const;
    /// Whether another slice fits.
    [[nodiscard]] bool fits(double milliseconds) const { return milliseconds > estimateSlice(fewestTiles); }
    /// Whether so many tiles may be sent without hearing how the first of them went.
    [[nodiscard]] bool trusts(int tiles) const { return tiles <= 2 * largestSlice_; }

private:
    struct Slice {
        double tiles;
        double milliseconds;
    };
    static constexpr int fewestTiles = 8;

    void fitLatency();

    double latency_ = 0;
    double millisecondsPerTile_ = 0.25;
    /// What has been seen to be safe, whatever the estimate says.
    double largestSlice_ = 2 * fewestTiles;
    bool isConfirmed_ = false;
    std::deque<Slice> recent_;
};

int tilesIn(ivec2 size);

/// A picture's resolution, divided along each side.
inline ivec2 divided(ivec2 size, int divisor) {
    return (size + divisor - 1) / divisor;
}

/// What the first picture after a change may cost. The rest of a 30 ms frame is for showing it.
constexpr double firstPictureMilliseconds = 22;

/// The least divisor at which that pays for a sample of every pixel and for one run of each of `filters`.
int firstDivisor(ivec2 size, const SlicePlan& samples, std::span<const SlicePlan* const> filters);

}  // namespace diptych
