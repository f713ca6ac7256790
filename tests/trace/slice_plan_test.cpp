// The planner against simulated cards. No clock is read.
#include "diptych/trace/slice_plan.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "support/files.hpp"

namespace diptych::test {
namespace {

constexpr ivec2 fullHd{1920, 1080};

/// One kernel on a card. Its times vary by a tenth, and are heard of only when `report` is called.
struct Kernel {
    double latency = 0;
    double fullHdMilliseconds = 0;
    SlicePlan plan;
    Random noise{1};
    std::deque<std::vector<std::pair<int, double>>> unreported;
    double longest = 0;
    int slices = 0;

    double runSlice(int tiles) {
        const double milliseconds =
            (latency + fullHdMilliseconds * tiles / tilesIn(fullHd)) * noise.between(0.95, 1.05);
        longest = std::max(longest, milliseconds);
        ++slices;
        return milliseconds;
    }

    /// As a first picture is sent: whole, hearing nothing meanwhile. Returns the card's time.
    double send(ivec2 size, int passes = 1) {
        auto& frame = unreported.emplace_back();
        double total = 0;
        for (int pass = 0; pass < passes; ++pass) {
            for (int left = tilesIn(size); left > 0; left -= frame.back().first) {
                const int tiles = std::min(plan.nextSlice(1e9), left);
                total += frame.emplace_back(tiles, runSlice(tiles)).second;
            }
        }
        return total;
    }

    void report(std::size_t framesLate) {
        for (; unreported.size() > framesLate; unreported.pop_front()) {
            for (const auto& [tiles, milliseconds] : unreported.front()) plan.record(tiles, milliseconds);
        }
        plan.expectSimilar();
    }

    /// As a patient render does it.
    void runWaiting(ivec2 size) {
        for (int left = tilesIn(size); left > 0;) {
            const int tiles = std::min(plan.nextSlice(1e9), left);
            plan.record(tiles, runSlice(tiles));
            left -= tiles;
        }
    }
};

/// Orbits with the denoiser on, and with times that arrive two frames late.
struct Orbit {
    Kernel samples;
    Kernel filter;
    double lastFrameMilliseconds = 0;

    int frame() {
        const std::vector<const SlicePlan*> filters(6, &filter.plan);
        const int divisor = firstDivisor(fullHd, samples.plan, filters);
        lastFrameMilliseconds = samples.send(divided(fullHd, divisor)) + filter.send(divided(fullHd, divisor), 6);
        samples.report(2);
        filter.report(2);
        return divisor;
    }
};

TEST(SlicePlan, NoSliceNearsAWatchdogHoweverTheCostJumps) {
    Random random(1);
    Kernel kernel{.latency = 0.1};
    for (int round = 0; round < 300; ++round) {
        // From a millisecond to twenty seconds for a sample of every pixel.
        kernel.fullHdMilliseconds = 2 * std::pow(10, random.between(-0.3, 4));
        kernel.plan.expectAnything();
        kernel.runWaiting(fullHd);
        ASSERT_LT(kernel.longest, 200) << kernel.fullHdMilliseconds;
    }
}

TEST(SlicePlan, FitsBothLatencyAndSlope) {
    for (const double latency : {0.05, 1.2, 3.0}) {
        Kernel kernel{.latency = latency, .fullHdMilliseconds = 5};
        for (int round = 0; round < 10; ++round) kernel.runWaiting(fullHd);
        kernel.slices = 0;
        kernel.runWaiting(fullHd);
        EXPECT_EQ(kernel.slices, 1);
        EXPECT_NEAR(kernel.plan.estimate(tilesIn(fullHd)), latency + 5, 0.1 * (latency + 5));
        EXPECT_NEAR(kernel.plan.estimateSlice(8), latency, 0.05 * (latency + 5));
    }
}

TEST(SlicePlan, ACardThatTracesFullHdInFiveMillisecondsOrbitsAtFullResolution) {
    for (const double latency : {0.02, 0.3, 1.2}) {
        Orbit orbit{{latency, 5}, {latency, 0.4}};
        for (int frame = 0; frame < 20; ++frame) orbit.frame();
        for (int frame = 0; frame < 200; ++frame) ASSERT_EQ(orbit.frame(), 1) << latency << " at " << frame;
        // After a change that could cost anything, it is soon back.
        orbit.samples.unreported.clear();
        orbit.samples.plan.expectAnything();
        for (int frame = 0; frame < 9; ++frame) orbit.frame();
        EXPECT_EQ(orbit.frame(), 1) << latency;
    }
}

TEST(SlicePlan, ASlowerCardKeepsItsFrameRateAtTheBestResolutionThatItCan) {
    for (const double fullHdMilliseconds : {40.0, 300.0, 3000.0}) {
        Orbit orbit{{0.5, fullHdMilliseconds}, {0.5, 2}};
        for (int frame = 0; frame < 30; ++frame) orbit.frame();
        for (int frame = 0; frame < 100; ++frame) {
            const int divisor = orbit.frame();
            EXPECT_LT(orbit.lastFrameMilliseconds, 1.2 * firstPictureMilliseconds);
            EXPECT_LE(divisor, std::ceil(1.1 * std::sqrt((fullHdMilliseconds + 12) / (firstPictureMilliseconds - 4))));
        }
    }
}

}  // namespace
}  // namespace diptych::test
