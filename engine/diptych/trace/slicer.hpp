#pragma once

#include "diptych/core/stopwatch.hpp"
#include "diptych/gl/program.hpp"
#include "diptych/trace/slice_plan.hpp"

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

/// Runs a kernel of shaders/trace/tiles.glsl over a picture, a slice at a time.
class Slicer {
public:
    /// Goes on from where it stopped, for one slice at least. Returns whether the picture is finished.
    bool run(const gl::Program& kernel, ivec2 size, const Budget& budget);
    /// Starts on another picture, rather than on the next sample of this one.
    void rewind();

    /// About how long a whole picture takes.
    [[nodiscard]] double estimate(ivec2 size) const;

private:
    int nextTile_ = 0;
    SlicePlan plan_;
};

}  // namespace diptych
