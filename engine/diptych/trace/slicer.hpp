#pragma once

#include "diptych/core/stopwatch.hpp"
#include "diptych/gl/program.hpp"

namespace diptych {

/// A time allowance that started when it was made.
class Budget {
public:
    explicit Budget(double milliseconds) : milliseconds_(milliseconds) {}
    [[nodiscard]] double left() const { return milliseconds_ - stopwatch_.milliseconds(); }

private:
    double milliseconds_;
    Stopwatch stopwatch_;
};

/// Runs a kernel of shaders/trace/tiles.glsl over a picture in slices, sized by how long earlier ones took. That keeps
/// the window responsive and each submission far from the driver's watchdog, on any driver.
class Slicer {
public:
    /// Goes on from where it stopped, for one slice at least. Returns whether the picture is finished.
    bool run(const gl::Program& kernel, ivec2 size, const Budget& budget);
    void rewind() { nextTile_ = 0; }

    [[nodiscard]] bool isUnderWay() const { return nextTile_ > 0; }
    /// About how long a whole picture takes.
    [[nodiscard]] double estimate(ivec2 size) const;

private:
    int nextTile_ = 0;
    int largestSlice_ = 16;
    double millisecondsPerTile_ = 0.25;
};

}  // namespace diptych
