#pragma once

#include "diptych/prepare/extras.hpp"
#include "diptych/prepare/shared.hpp"

/// The two levels of trees, as shaders/trace/traverse.glsl reads them. A piece's tree is built once, in its mesh's
/// space; moving an object rebuilds only the small tree over the instances.
namespace diptych {

/// The normal is scaled so that its largest component is 1. The other two follow it round in the order X, Y, Z.
struct LeafTriangle {
    vec3 first;
    uint numberAndFlags;
    vec3 second;
    float nextOfNormal;
    vec3 third;
    float lastOfNormal;
};
LeafTriangle leafOf(const Piece& piece, uint triangle);

struct TopItem {
    mat3x4 meshFromStage;
    uint instance;
    uint root;
    uint firstRank;
    uint flags;
    uvec4 unused;
};
static_assert(sizeof(TopItem) == sizeof(WideNode));

/// Where a piece's tree lies in the buffers of nodes and of leaves.
struct TreeSlot {
    PiecePtr piece;
    std::shared_ptr<const WideBvh> tree;
    uint firstNode = 0;
    uint firstLeaf = 0;

    bool operator==(const TreeSlot&) const = default;
};

struct PackedTrees {
    std::vector<TreeSlot> slots;
    /// One buffer holds these two: the items, and then the nodes.
    std::vector<TopItem> topItems;
    std::vector<WideNode> topNodes;
    int stackSize = 0;
};

/// The nodes of `tree`, pointing to where their children and items are put.
std::vector<WideNode> relocatedNodes(const WideBvh& tree, uint firstNode, uint firstItem);

/// Padded for the rounding of rays on their way into the mesh's space.
Box stageBounds(const Instance& instance, const dvec3& origin);

/// Every instance's piece must have its tree in `extras`.
PackedTrees packTrees(const Stage& stage, const Pieces& pieces, const Extras& extras,
                      std::span<const GpuInstance> instances);

}  // namespace diptych
