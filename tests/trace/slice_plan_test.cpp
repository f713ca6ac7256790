#include "diptych/trace/slice_plan.hpp"

#include <gtest/gtest.h>

#include "support/files.hpp"

namespace diptych::test {
namespace {

constexpr int tilesInWindow = 160 * 90;

/// A pretend GPU, on which even an empty dispatch takes time. No clock is read.
struct Picture {
    int slices = 0;
    double longest = 0;

    Picture(SlicePlan& plan, double millisecondsPerTile) {
        plan.startPicture();
        for (int left = tilesInWindow; left > 0; ++slices) {
            const int tiles = std::min(plan.nextSlice(1e9), left);
            const double milliseconds = 0.1 + tiles * millisecondsPerTile;
            plan.record(tiles, milliseconds);
            longest = std::max(longest, milliseconds);
            left -= tiles;
        }
    }
};

TEST(SlicePlan, NoSliceNearsAWatchdogHoweverTheCostJumps) {
    Random random(1);
    SlicePlan plan;
    for (int round = 0; round < 300; ++round) {
        // From a millisecond to ten seconds for a sample of every pixel.
        const double perTile = std::pow(10, random.between(0, 4)) / tilesInWindow;
        EXPECT_LT(Picture(plan, perTile).longest, 200) << perTile;
    }
}

TEST(SlicePlan, AFastGpuGetsFewSlicesAndATrueEstimate) {
    constexpr double milliseconds = 4;
    SlicePlan plan;
    for (int round = 0; round < 10; ++round) static_cast<void>(Picture(plan, milliseconds / tilesInWindow));
    EXPECT_LE(Picture(plan, milliseconds / tilesInWindow).slices, 3);
    EXPECT_NEAR(plan.estimate(tilesInWindow), milliseconds, 0.2 * milliseconds);
}

}  // namespace
}  // namespace diptych::test
