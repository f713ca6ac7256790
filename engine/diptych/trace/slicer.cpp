#include "diptych/trace/slicer.hpp"

#include <numeric>

namespace diptych {
namespace {

constexpr int tileSide = 8;
constexpr double longestSlice = 40;
constexpr int fewestTiles = 8;

ivec2 tilesOf(ivec2 size) {
    return (size + tileSide - 1) / tileSide;
}

/// A step near the golden section that visits every row.
int rowStride(int rows) {
    int stride = std::max(rows * 618 / 1000, 1);
    while (std::gcd(stride, rows) != 1) ++stride;
    return stride;
}

}  // namespace

bool Slicer::run(const gl::Program& kernel, ivec2 size, const Budget& budget) {
    const ivec2 tiles = tilesOf(size);
    const int total = tiles.x * tiles.y;
    kernel.set("rowStride", rowStride(tiles.y));
    // Work that was queued before must not count as this kernel's.
    glFinish();
    do {
        const double affordable = std::min(budget.left(), longestSlice) / millisecondsPerTile_;
        const int count =
            std::min(static_cast<int>(std::clamp<double>(affordable, fewestTiles, largestSlice_)), total - nextTile_);
        const Stopwatch stopwatch;
        kernel.set("firstTile", nextTile_);
        kernel.dispatch({count, 1}, gl::Shaders | gl::Copies);
        glFinish();
        // Rows differ in cost, so the estimate rises at once and falls slowly. A first run, which may include
        // compiling, cannot raise it far.
        const double measured = std::min(stopwatch.milliseconds() / count, 4 * millisecondsPerTile_);
        millisecondsPerTile_ =
            std::max(glm::mix(millisecondsPerTile_, measured, measured > millisecondsPerTile_ ? 0.7 : 0.4), 1e-7);
        largestSlice_ = std::clamp(4 * count, largestSlice_, gl::mostGroups);
        nextTile_ += count;
    } while (nextTile_ < total && budget.left() > fewestTiles * millisecondsPerTile_);
    if (nextTile_ == total) rewind();
    return !isUnderWay();
}

double Slicer::estimate(ivec2 size) const {
    return millisecondsPerTile_ * tilesOf(size).x * tilesOf(size).y;
}

}  // namespace diptych
