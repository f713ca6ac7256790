#include "diptych/bvh/triangles.hpp"

namespace diptych {
namespace {

/// Relative to testing a node's eight boxes.
constexpr float triangleCost = 0.4F;
constexpr float instanceCost = 8;

constexpr float splitBudget = 0.5F;
/// Larger meshes are scans, whose even triangles gain nothing from splitting or from single-triangle leaves.
constexpr std::size_t mostForFineTree = 1'000'000;

WideBvh emptyTree() {
    return {.nodes = {WideNode{}}, .depth = 1};
}

}  // namespace

WideBvh buildTriangleTree(std::size_t count, const std::function<TriangleCorners(std::size_t)>& triangleAt) {
    if (count == 0) return emptyTree();
    const bool isFine = count <= mostForFineTree;
    const Fragments fragments = presplit(count, triangleAt, isFine ? splitBudget : 0);
    WideBvh tree = collapse(buildBvh(fragments.boxes, {.leafSize = isFine ? 1U : 2U}), triangleCost);
    for (uint& item : tree.order) item = fragments.triangles[item];
    return tree;
}

WideBvh buildInstanceTree(std::span<const Box> boxes) {
    return boxes.empty() ? emptyTree() : collapse(buildBvh(boxes), instanceCost);
}

}  // namespace diptych
