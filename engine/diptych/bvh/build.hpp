#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "diptych/core/math.hpp"

namespace diptych {

struct BvhNode {
    Box box;
    uint first;  ///< A leaf's first position in `Bvh::order`; otherwise the first of two adjacent children.
    uint count;  ///< The boxes in this subtree.
};

/// A binary tree whose root is node 0.
struct Bvh {
    std::vector<BvhNode> nodes;
    std::vector<uint> order;
    uint leafSize = 1;

    [[nodiscard]] bool isLeaf(const BvhNode& node) const { return node.count <= leafSize; }

    /// Whether `holds(index)` is true of any box in the leaves that touch `region`.
    template <class Holds>
    [[nodiscard]] bool anyWithin(const Box& region, const Holds& holds, uint root = 0) const {
        const BvhNode& node = nodes[root];
        if (!node.box.touches(region)) return false;
        if (isLeaf(node)) return std::ranges::any_of(std::span(order).subspan(node.first, node.count), holds);
        return anyWithin(region, holds, node.first) || anyWithin(region, holds, node.first + 1);
    }
};

struct BvhOptions {
    /// Runs of this many boxes are not split. Larger builds sooner; smaller leaves the collapse more to choose from.
    uint leafSize = 1;
};

/// Builds a tree over `boxes`, of which there must be some, on all cores by the binned surface area heuristic
/// (Wald 2007). Leaves refer to positions in `Bvh::order`.
Bvh buildBvh(std::span<const Box> boxes, const BvhOptions& options = {});

}  // namespace diptych
