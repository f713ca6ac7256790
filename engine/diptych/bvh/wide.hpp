#pragma once

#include <array>

#include "diptych/bvh/build.hpp"

namespace diptych {

constexpr uint wideBranching = 8;
constexpr uint wideLeafSize = 3;

/// Eight children in five texels, after Ylitie, Karras and Laine 2017; shaders/trace/node.glsl reads it.
/// A child's box is stored in bytes, as steps from `origin`. Children sit in slots by their position, so
/// that the slot's number, xor a ray's octant, orders them from front to back.
struct WideNode {
    vec3 origin;
    uint stepXY;  ///< The upper halves of two floats; x in the upper bits.
    float stepZ;
    uint firstChild;  ///< Children that are nodes follow each other, in the order of their slots.
    uint firstItem;   ///< Likewise the leaves' positions in `WideBvh::order`.
    uint contents;    ///< Bit 24 + s: slot s is a node. Bits 3s to 3s + 2: one for each item of a leaf in slot s.
    struct Axis {
        std::array<std::uint8_t, wideBranching> low;
        std::array<std::uint8_t, wideBranching> high;
    };
    std::array<Axis, 3> axes;

    [[nodiscard]] bool isNode(uint slot) const { return (contents >> (24 + slot) & 1U) != 0; }
    [[nodiscard]] bool isLeaf(uint slot) const { return (contents >> (3 * slot) & 1U) != 0; }
    [[nodiscard]] Box childBox(uint slot) const;
};
static_assert(sizeof(WideNode) == 80);

struct WideBvh {
    std::vector<WideNode> nodes;  ///< The root is the first.
    std::vector<uint> order;
    int depth = 0;  ///< Levels of nodes; traversal needs a stack entry for each but the last.
};

/// Picks the wide nodes that make the surface area cost least. `itemCost` is the cost of testing one item,
/// where a node's is 1. The binary tree's leaves may hold `wideLeafSize` items at most.
WideBvh collapse(const Bvh& bvh, float itemCost);

/// The boxes of the children at `level`, where the root's are level 0.
std::vector<Box> boxesAtLevel(const WideBvh& bvh, int level);

}  // namespace diptych
