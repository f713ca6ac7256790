#include "diptych/trace/slicer.hpp"

#include <numeric>

namespace diptych {
namespace {

/// One runs while the next waits, so the GPU is never idle.
constexpr std::size_t slicesAhead = 2;

/// A step near the golden section that visits every row.
int rowStride(int rows) {
    int stride = std::max(rows * 618 / 1000, 1);
    while (std::gcd(stride, rows) != 1) ++stride;
    return stride;
}

}  // namespace

bool Slicer::isFull(int pictureTiles, Budget::Manner manner) const {
    if (manner == Budget::Manner::Whole || timers_.inFlight().size() < slicesAhead) return false;
    // A live budget bounds the work in flight by itself, once the estimate can be trusted.
    return manner == Budget::Manner::Patient || !plan_.trusts(std::min(pictureTiles, 4 * plan_.nextSlice(1e9)));
}

bool Slicer::run(const Frame& frame, const gl::Program& kernel, GpuTilePass pass, Budget& budget) {
    pictureTiles_ = tilesIn(frame.region().size);
    pass.rowStride = rowStride(divided(frame.region().size, tileSide).y);
    do {
        collect(gl::Waits::No);
        while (isFull(pictureTiles_, budget.manner())) {
            if (budget.manner() != Budget::Manner::Patient) return false;
            collectOne(gl::Waits::Yes);
        }
        const int count = std::min(plan_.nextSlice(budget.left()), pictureTiles_ - nextTile_);
        pass.firstTile = nextTile_;
        frame.commands().setBlock(passBlock, pass);
        timers_.begin();
        kernel.dispatch({count, 1}, gl::Shaders | gl::Copies);
        timers_.end(count);
        budget.charge(plan_.estimateSlice(count));
        nextTile_ = (nextTile_ + count) % pictureTiles_;
    } while (nextTile_ > 0 && plan_.fits(budget.left()));
    return nextTile_ == 0;
}

bool Slicer::collectOne(gl::Waits waits) {
    const std::optional<gl::Timers::Span> slice = timers_.collect(waits);
    if (!slice) return false;
    if (staleSlices_ == 0) plan_.record(slice->tag, slice->milliseconds);
    if (earlierSlices_ > 0) {
        --earlierSlices_;
        staleSlices_ -= std::min<std::size_t>(staleSlices_, 1);
        plan_.expectSimilar();
        return true;
    }
    timedMilliseconds_ += slice->milliseconds;
    openPicture_ = {openPicture_.tag + slice->tag, openPicture_.milliseconds + slice->milliseconds};
    if (openPicture_.tag == pictureTiles_) pictureMilliseconds_ = std::exchange(openPicture_, {}).milliseconds;
    return true;
}

void Slicer::collect(gl::Waits waits) {
    while (collectOne(waits)) continue;
}

void Slicer::rewind(Outlook outlook) {
    nextTile_ = 0;
    timedMilliseconds_ = 0;
    openPicture_ = {};
    pictureMilliseconds_.reset();
    earlierSlices_ = timers_.inFlight().size();
    if (outlook == Outlook::Similar) return plan_.expectSimilar();
    staleSlices_ = earlierSlices_;
    plan_.expectAnything();
}

double Slicer::estimateFrom(std::size_t firstInFlight) const {
    double sum = 0;
    for (std::size_t i = firstInFlight; i < timers_.inFlight().size(); ++i)
        sum += plan_.estimateSlice(timers_.inFlight()[i]);
    return sum;
}

double Slicer::millisecondsInFlight() const {
    return estimateFrom(0);
}

}  // namespace diptych
