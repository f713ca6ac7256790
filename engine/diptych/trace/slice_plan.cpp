#include "diptych/trace/slice_plan.hpp"

#include <algorithm>
#include <cmath>

#include "diptych/gl/program.hpp"
#include "diptych/prepare/shared.hpp"

namespace diptych {
namespace {

constexpr double longestMilliseconds = 40;
/// Until a slice of a new picture has been timed. That picture could cost 200 times more and stay under a watchdog.
constexpr double longestUnconfirmed = 10;
/// About a fiftieth of a window.
constexpr double firstSlice = 256;
constexpr double growth = 8;
constexpr std::size_t slicesRemembered = 12;
constexpr int coarsest = 24;

}  // namespace

void SlicePlan::expectAnything() {
    expectSimilar();
    largestSlice_ = std::min(largestSlice_, firstSlice);
    recent_.clear();
}

int SlicePlan::nextSlice(double milliseconds) const {
    const double allowed = std::min(milliseconds, isConfirmed_ ? longestMilliseconds : longestUnconfirmed);
    // Less work than the latency would leave the GPU mostly idle.
    const double affordable = std::max(allowed - latency_, latency_) / millisecondsPerTile_;
    return static_cast<int>(std::clamp<double>(std::min(affordable, largestSlice_), fewestTiles, gl::mostGroups));
}

double SlicePlan::estimate(int tiles) const {
    return std::ceil(static_cast<double>(tiles) / nextSlice(longestUnconfirmed)) * latency_ +
           millisecondsPerTile_ * tiles;
}

/// Least squares of the relative errors. Slices of one size cannot tell the two terms apart.
void SlicePlan::fitLatency() {
    const auto [smallest, largest] = std::ranges::minmax(recent_, {}, &Slice::tiles);
    if (largest.tiles < 2 * smallest.tiles) return;
    glm::dmat2 normal(0);
    dvec2 moments(0);
    for (const Slice& slice : recent_) {
        const dvec2 row = dvec2(1, slice.tiles) / slice.milliseconds;
        normal += outerProduct(row, row);
        moments += row;
    }
    const double quickest = std::ranges::min(recent_, {}, &Slice::milliseconds).milliseconds;
    if (determinant(normal) > 0) latency_ = std::clamp((inverse(normal) * moments).x, 0.0, quickest);
}

void SlicePlan::record(int tiles, double milliseconds) {
    milliseconds = std::max(milliseconds, 1e-3);
    const double safe = tiles * std::min(longestMilliseconds / milliseconds, growth);
    largestSlice_ = milliseconds > longestMilliseconds ? safe : std::max(largestSlice_, safe);
    isConfirmed_ = true;
    recent_.push_back({static_cast<double>(tiles), milliseconds});
    if (recent_.size() > slicesRemembered) recent_.pop_front();
    fitLatency();

    // A slice that was, as expected, mostly latency says nothing of its tiles.
    const double work = std::max(milliseconds - latency_, 0.1 * milliseconds);
    if (std::max(work, millisecondsPerTile_ * tiles) < latency_ / 2) return;
    // One slow slice, which may include compiling, cannot raise the estimate far.
    const double ratio = std::min(work / tiles / millisecondsPerTile_, 4.0);
    millisecondsPerTile_ *= std::pow(ratio, ratio > 1 || ratio < 0.25 ? 0.8 : 0.4);
}

int tilesIn(ivec2 size) {
    const ivec2 tiles = divided(size, tileSide);
    return tiles.x * tiles.y;
}

int firstDivisor(ivec2 size, const SlicePlan& samples, std::span<const SlicePlan* const> filters) {
    const auto isAffordable = [&](int tiles) {
        double cost = samples.estimate(tiles);
        for (const SlicePlan* const filter : filters) cost += filter->estimate(tiles);
        return cost <= firstPictureMilliseconds && samples.trusts(tiles);
    };
    int divisor = 1;
    while (divisor < coarsest && !isAffordable(tilesIn(divided(size, divisor)))) ++divisor;
    return divisor;
}

}  // namespace diptych
