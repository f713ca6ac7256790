#include "diptych/bvh/build.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <mutex>

#include "diptych/core/parallel.hpp"

namespace diptych {
namespace {

constexpr int mostBins = 16;
constexpr uint parallelSubtree = 2048;
constexpr uint parallelBinning = 1U << 17U;
/// Below this depth runs are halved, which bounds the traversal stack whatever the input.
constexpr int deepestHeuristic = 48;

/// A box in two vector registers; the fourth lanes are unused.
struct alignas(16) Bounds {
    vec4 low;
    vec4 high;

    static Bounds none() {
        return {vec4(std::numeric_limits<float>::max()), vec4(std::numeric_limits<float>::lowest())};
    }
    void add(const Bounds& other) {
        low = min(low, other.low);
        high = max(high, other.high);
    }
    [[nodiscard]] vec4 doubledCenter() const { return low + high; }
    [[nodiscard]] float halfArea() const {
        const vec4 size = high - low;
        return size[0] * (size[1] + size[2]) + size[1] * size[2];
    }
    [[nodiscard]] Box box() const { return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}}; }
};

/// Maps box centres to bins, on all three axes at once.
struct Binning {
    vec4 start;
    vec4 scale;
    int count;

    Binning(const Bounds& centers, int binCount)
        : start(centers.low),
          scale(0.9999F * static_cast<float>(binCount) / max(centers.high - centers.low, vec4(1e-30F))),
          count(binCount) {}
    [[nodiscard]] ivec4 binsOf(const Bounds& box) const { return ivec4((box.doubledCenter() - start) * scale); }
};

struct Bin {
    Bounds bounds;
    uint count;

    void add(const Bin& other) {
        bounds.add(other.bounds);
        count += other.count;
    }
};

struct Split {
    int axis = -1;  ///< Negative if no plane parts the centres.
    int firstRightBin = 0;
};

class Bins {
public:
    // Only the bins in use are cleared: most nodes are small, and use few.
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init)
    Bins(const Binning& binning, std::span<const Bounds> boxes) : count_(binning.count) {
        for (int axis = 0; axis < 3; ++axis) std::fill_n(&at(axis, 0), count_, Bin{Bounds::none(), 0});
        for (const Bounds& box : boxes) {
            const ivec4 bins = binning.binsOf(box);
            at(0, bins[0]).add({box, 1});
            at(1, bins[1]).add({box, 1});
            at(2, bins[2]).add({box, 1});
        }
    }

    void add(const Bins& other) {
        for (std::size_t i = 0; i < bins_.size(); ++i) bins_[i].add(other.bins_[i]);
    }

    Split cheapestSplit() {
        Split best;
        float bestCost = std::numeric_limits<float>::max();
        for (int axis = 0; axis < 3; ++axis) {
            std::array<float, mostBins> rightCost;  // NOLINT(cppcoreguidelines-pro-type-member-init)
            Bin side = at(axis, count_ - 1);
            // The first and last bins hold the extreme centres, unless all centres coincide.
            if (side.count == 0) continue;
            for (int bin = count_ - 1; bin > 0; --bin) {
                rightCost[static_cast<std::size_t>(bin)] = side.bounds.halfArea() * static_cast<float>(side.count);
                side.add(at(axis, bin - 1));
            }
            side = at(axis, 0);
            for (int bin = 1; bin < count_; ++bin) {
                const float cost =
                    side.bounds.halfArea() * static_cast<float>(side.count) + rightCost[static_cast<std::size_t>(bin)];
                best = cost < bestCost ? Split{axis, bin} : best;
                bestCost = std::min(cost, bestCost);
                side.add(at(axis, bin));
            }
        }
        return best;
    }

private:
    Bin& at(int axis, int bin) { return bins_[static_cast<uint>(axis * mostBins + bin)]; }

    std::array<Bin, std::size_t{3} * mostBins> bins_;
    int count_;
};

class Builder {
public:
    Builder(std::span<const Box> boxes, Bvh& bvh) : boxes_(boxes.size()), bvh_(bvh) {
        bvh.order.resize(boxes.size());
        bvh.nodes.resize(2 * boxes.size() - 1);
        parallelFor(
            boxes.size(),
            [&](std::size_t i) {
                boxes_[i] = {vec4(boxes[i].low, 0), vec4(boxes[i].high, 0)};
                bvh.order[i] = static_cast<uint>(i);
            },
            fineGrain);
    }

    /// A subtree over n boxes has at most 2n - 2 nodes below its root, so each is handed its own run of nodes from
    /// `firstFree`. Threads then share nothing, and the tree does not depend on their timing.
    Bounds build(uint node, uint firstFree, Range run, int depth) {
        Bounds bounds = Bounds::none();
        if (run.count <= bvh_.leafSize) {
            for (const Bounds& box : boxesIn(run)) bounds.add(box);
            bvh_.nodes[node] = {bounds.box(), run.first, run.count};
            return bounds;
        }
        const uint leftCount = run.count == 2 || depth > deepestHeuristic ? run.count / 2 : partition(run);
        Bounds right = Bounds::none();
        const auto buildLeft = [&] { bounds = build(firstFree, firstFree + 2, {run.first, leftCount}, depth + 1); };
        const auto buildRight = [&] {
            right = build(firstFree + 1, firstFree + 2 * leftCount, {run.first + leftCount, run.count - leftCount},
                          depth + 1);
        };
        if (run.count > parallelSubtree) {
            parallelInvoke(buildLeft, buildRight);
        } else {
            buildLeft();
            buildRight();
        }
        bounds.add(right);
        bvh_.nodes[node] = {bounds.box(), firstFree, run.count};
        return bounds;
    }

private:
    std::span<const Bounds> boxesIn(Range run) { return std::span(boxes_).subspan(run.first, run.count); }

    static Split findSplit(const Binning& binning, std::span<const Bounds> boxes) {
        if (boxes.size() < parallelBinning) return Bins(binning, boxes).cheapestSplit();
        Bins total(binning, {});
        std::mutex mutex;
        parallelRuns(boxes.size(), fineGrain, [&](std::size_t begin, std::size_t end) {
            const Bins some(binning, boxes.subspan(begin, end - begin));
            const std::scoped_lock lock(mutex);
            total.add(some);
        });
        return total.cheapestSplit();
    }

    /// Sorts the run to the two sides of its cheapest split, and returns the size of the first.
    uint partition(Range run) {
        Bounds centers = Bounds::none();
        for (const Bounds& box : boxesIn(run)) centers.add({box.doubledCenter(), box.doubledCenter()});
        const Binning binning(centers, static_cast<int>(std::min<uint>(mostBins, 3 + run.count / 4)));
        const Split split = findSplit(binning, boxesIn(run));
        if (split.axis < 0) return run.count / 2;

        // Swapping every element costs less than a branch that cannot be predicted.
        uint middle = run.first;
        for (uint i = run.first; i < run.end(); ++i) {
            const bool goesLeft = binning.binsOf(boxes_[i])[split.axis] < split.firstRightBin;
            std::swap(boxes_[i], boxes_[middle]);
            std::swap(bvh_.order[i], bvh_.order[middle]);
            middle += goesLeft ? 1 : 0;
        }
        return middle - run.first;
    }

    std::vector<Bounds> boxes_;
    Bvh& bvh_;
};

}  // namespace

Bvh buildBvh(std::span<const Box> boxes, const BvhOptions& options) {
    assert(!boxes.empty());
    Bvh bvh{.leafSize = options.leafSize};
    Builder(boxes, bvh).build(0, 1, {0, static_cast<uint>(boxes.size())}, 0);
    return bvh;
}

}  // namespace diptych
