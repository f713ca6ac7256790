#include "diptych/prepare/trees.hpp"

#include "diptych/bvh/triangles.hpp"
#include "diptych/core/limits.hpp"

namespace diptych {

static_assert(limits::triangles <= leafNumberMask);

LeafTriangle leafOf(const Piece& piece, uint triangle) {
    const Mesh& mesh = piece.source();
    const dvec3 normal = mesh.areaNormal(triangle);
    const int axis = maxAxis(abs(normal));
    const vec3 scaled = normal[axis] != 0 ? normal / normal[axis] : normal;
    const uint flags = (axis == 1 ? leafFacesY : 0) | (axis == 2 ? leafFacesZ : 0) |
                       (contains(piece.knownTwins(), triangle) ? leafHasTwin : 0);
    return {mesh.corner(triangle, 0), triangle | flags,         mesh.corner(triangle, 1),
            scaled[(axis + 1) % 3],   mesh.corner(triangle, 2), scaled[(axis + 2) % 3]};
}

std::vector<WideNode> relocatedNodes(const WideBvh& tree, uint firstNode, uint firstItem) {
    std::vector<WideNode> nodes = tree.nodes;
    for (WideNode& node : nodes) {
        node.firstChild += firstNode;
        node.firstItem += firstItem;
    }
    return nodes;
}

Box stageBounds(const Instance& instance, const dvec3& origin) {
    const DBox bounds{instance.bounds.low - origin, instance.bounds.high - origin};
    const DBox padded = bounds.padded(2e-6 * maxComponent(max(abs(bounds.low), abs(bounds.high))));
    return {padded.low, padded.high};
}

PackedTrees packTrees(const Stage& stage, const Pieces& pieces, const Extras& extras,
                      std::span<const GpuInstance> instances) {
    PackedTrees packed;
    std::vector<uint> roots;
    uint nodeCount = 0;
    uint leafCount = 0;
    int depth = 0;
    for (const PiecePtr& piece : pieces.all) {
        roots.push_back(nodeCount);
        const auto found = extras.trees.find(piece->id);
        if (found == extras.trees.end()) continue;
        const WideBvh& tree = *packed.slots.emplace_back(TreeSlot{piece, found->second, nodeCount, leafCount}).tree;
        nodeCount += static_cast<uint>(tree.nodes.size());
        leafCount += static_cast<uint>(tree.order.size());
        depth = std::max(depth, tree.depth);
    }

    std::vector<Box> boxes;
    for (const Instance& instance : stage.instances) boxes.push_back(stageBounds(instance, stage.origin));
    const WideBvh top = buildInstanceTree(boxes);
    for (const uint index : top.order) {
        const GpuInstance& instance = instances[index];
        packed.topItems.push_back(
            {instance.meshFromStage, index, roots[pieces.ofInstance[index]], instance.firstRank, instance.flags});
    }
    packed.topNodes = relocatedNodes(top, static_cast<uint>(packed.topItems.size()), 0);
    // In steps, so that most scenes share one compiled kernel.
    packed.stackSize = std::max((std::max(depth, top.depth) + 2) / 4 * 4, 8);
    return packed;
}

}  // namespace diptych
