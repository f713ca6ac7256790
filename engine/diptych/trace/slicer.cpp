#include "diptych/trace/slicer.hpp"

#include <numeric>

#include "diptych/prepare/shared.hpp"

namespace diptych {
namespace {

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
    // Work that was queued before must not count as this kernel's, nor still be reading what it writes.
    glFinish();
    do {
        const int count = std::min(plan_.nextSlice(budget.left()), total - nextTile_);
        const Stopwatch stopwatch;
        kernel.set("firstTile", nextTile_);
        kernel.dispatch({count, 1}, gl::Shaders | gl::Copies);
        glFinish();
        plan_.record(count, stopwatch.milliseconds());
        nextTile_ = (nextTile_ + count) % total;
    } while (nextTile_ > 0 && plan_.fits(budget.left()));
    return nextTile_ == 0;
}

void Slicer::rewind() {
    nextTile_ = 0;
    plan_.startPicture();
}

double Slicer::estimate(ivec2 size) const {
    return plan_.estimate(tilesOf(size).x * tilesOf(size).y);
}

}  // namespace diptych
