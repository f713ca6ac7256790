#include "diptych/trace/slice_plan.hpp"

#include <algorithm>
#include <cmath>

#include "diptych/gl/program.hpp"

namespace diptych {
namespace {

constexpr double longestMilliseconds = 40;
/// About a fiftieth of a window.
constexpr double firstSlice = 256;
constexpr double growth = 8;
/// A shorter slice leaves most of a GPU idle, so its time says only that tiles cost no more.
constexpr double shortestTelling = 1;

}  // namespace

void SlicePlan::startPicture() {
    largestSlice_ = std::min(largestSlice_, firstSlice);
}

int SlicePlan::nextSlice(double milliseconds) const {
    const double affordable = std::min(milliseconds, longestMilliseconds) / millisecondsPerTile_;
    return static_cast<int>(std::clamp<double>(std::min(affordable, largestSlice_), fewestTiles, gl::mostGroups));
}

void SlicePlan::record(int tiles, double milliseconds) {
    const double safe = tiles * std::min(longestMilliseconds / std::max(milliseconds, 1e-6), growth);
    largestSlice_ = milliseconds > longestMilliseconds ? safe : std::max(largestSlice_, safe);

    // Rows differ in cost, so the estimate rises at once and falls slowly. A first run, which may include
    // compiling, cannot raise it far.
    const double most = (milliseconds < shortestTelling ? 1 : 4) * millisecondsPerTile_;
    const double measured = std::clamp(milliseconds / tiles, 1e-7, most);
    millisecondsPerTile_ = std::lerp(millisecondsPerTile_, measured, measured > millisecondsPerTile_ ? 0.7 : 0.4);
}

}  // namespace diptych
