#include "diptych/gpu/trees.hpp"

#include <numeric>

#include "diptych/bvh/triangles.hpp"
#include "diptych/core/parallel.hpp"
#include "diptych/core/stopwatch.hpp"

namespace diptych {
namespace {

/// shaders/trace/traverse.glsl reads these two.
struct LeafTriangle {
    struct Corner {
        vec3 position;
        uint triangle;
    };
    std::array<Corner, 3> corners;
};

struct TopItem {
    mat3x4 meshFromStage;
    uint instance;
    uint root;
    uint firstRank;
    uint flags;
    uvec4 unused;
};
static_assert(sizeof(TopItem) == sizeof(WideNode));

/// Leaves are gathered and uploaded this many at a time, so that there is no second copy of them all.
constexpr std::size_t leavesAtOnce = 1 << 16;

WideBvh buildMeshTree(const Mesh& mesh, std::span<const Range> ranges) {
    std::vector<uint> numbers;
    for (const Range range : ranges) {
        numbers.resize(numbers.size() + range.count);
        std::iota(numbers.end() - range.count, numbers.end(), range.first);
    }
    WideBvh tree = buildTriangleTree(numbers.size(), [&](std::size_t i) {
        return TriangleCorners{mesh.corner(numbers[i], 0), mesh.corner(numbers[i], 1), mesh.corner(numbers[i], 2)};
    });
    for (uint& item : tree.order) item = numbers[item];
    return tree;
}

void writeNodes(const gl::Buffer& buffer, std::vector<WideNode> nodes, uint firstNode, uint firstItem) {
    for (WideNode& node : nodes) {
        node.firstChild += firstNode;
        node.firstItem += firstItem;
    }
    buffer.write<WideNode>(firstNode, nodes);
}

void writeLeaves(const gl::Buffer& buffer, const Mesh& mesh, std::span<const uint> order, uint firstLeaf) {
    std::vector<LeafTriangle> leaves;
    for (std::size_t done = 0; done < order.size(); done += leaves.size()) {
        leaves.resize(std::min(leavesAtOnce, order.size() - done));
        const auto gather = [&](std::size_t i) {
            const uint triangle = order[done + i];
            for (int corner = 0; LeafTriangle::Corner & out : leaves[i].corners)
                out = {mesh.corner(triangle, corner++), triangle};
        };
        parallelFor(leaves.size(), gather, fineGrain);
        buffer.write<LeafTriangle>(firstLeaf + done, leaves);
    }
}

/// Padded for the rounding of rays on their way into the mesh's space.
Box stageBounds(const Instance& instance, const dvec3& origin) {
    const DBox bounds{instance.bounds.low - origin, instance.bounds.high - origin};
    const double padding = 2e-6 * maxComponent(max(abs(bounds.low), abs(bounds.high)));
    return {bounds.low - padding, bounds.high + padding};
}

}  // namespace

bool Trees::build(const Stage& stage, bool waits) {
    while (!builder_ || waits || builder_->isDone()) {
        if (builder_) {
            Batch batch = std::exchange(builder_, nullptr)->take();
            buildMilliseconds_ += batch.milliseconds;
            buildCount_ += batch.trees.size();
            trees_.merge(batch.trees);
            meshTreesAreUploaded_ = false;
        }
        std::set<Key> wanted;
        for (const Instance& instance : stage.instances) wanted.insert(keyOf(instance));
        // A hidden object's tree is kept for as long as anything else holds its mesh.
        std::erase_if(trees_, [&](const auto& entry) {
            const std::shared_ptr<const Mesh>& mesh = entry.first.first;
            const auto sibling = wanted.lower_bound({mesh, {}});
            const bool meshIsShown = sibling != wanted.end() && sibling->first == mesh;
            return !wanted.contains(entry.first) && (meshIsShown || mesh.use_count() == 1);
        });
        std::erase_if(wanted, [&](const Key& key) { return trees_.contains(key); });
        if (wanted.empty()) return true;
        builder_ =
            std::make_unique<Background<Batch>>([keys = std::vector(wanted.begin(), wanted.end())](Progress& progress) {
                const Stopwatch stopwatch;
                std::vector<WideBvh> built(keys.size());
                parallelFor(keys.size(), [&](std::size_t i) {
                    progress.report(0);
                    built[i] = buildMeshTree(*keys[i].first, keys[i].second);
                });
                Batch batch{.milliseconds = stopwatch.milliseconds()};
                for (std::size_t i = 0; i < keys.size(); ++i) batch.trees[keys[i]].bvh = std::move(built[i]);
                return batch;
            });
    }
    return false;
}

void Trees::uploadMeshTrees(uint firstNode) {
    meshTreesAreUploaded_ = false;
    std::size_t nodeCount = firstNode;
    std::size_t leafCount = 0;
    for (const auto& [key, tree] : trees_) {
        nodeCount += tree.bvh.nodes.size();
        leafCount += tree.bvh.order.size();
    }
    nodes_ = gl::Buffer(nodeCount * sizeof(WideNode));
    leaves_ = gl::Buffer(leafCount * sizeof(LeafTriangle));
    nodeTexels_ = gl::Texture(GL_RGBA32UI, nodes_);
    leafTexels_ = gl::Texture(GL_RGBA32UI, leaves_);
    roomForTop_ = firstNode;
    uint firstLeaf = 0;
    for (auto& [key, tree] : trees_) {
        tree.root = firstNode;
        writeNodes(nodes_, tree.bvh.nodes, firstNode, firstLeaf);
        writeLeaves(leaves_, *key.first, tree.bvh.order, firstLeaf);
        firstNode += static_cast<uint>(tree.bvh.nodes.size());
        firstLeaf += static_cast<uint>(tree.bvh.order.size());
    }
    meshTreesAreUploaded_ = true;
}

void Trees::upload(const Stage& stage, std::span<const GpuInstance> instances) {
    // The top tree has an item for each instance and fewer nodes than that; the rest is room to grow.
    const auto needed = static_cast<uint>(2 * instances.size() + 1);
    if (!meshTreesAreUploaded_ || needed > roomForTop_) uploadMeshTrees(2 * needed + 64);

    std::vector<Box> boxes;
    for (const Instance& instance : stage.instances) boxes.push_back(stageBounds(instance, stage.origin));
    const WideBvh top = buildInstanceTree(boxes);
    std::vector<TopItem> items;
    int depth = top.depth;
    for (const uint index : top.order) {
        const Tree& tree = trees_.at(keyOf(stage.instances[index]));
        items.push_back(
            {instances[index].meshFromStage, index, tree.root, instances[index].firstRank, instances[index].flags});
        depth = std::max(depth, tree.bvh.depth);
    }
    topRoot_ = static_cast<uint>(items.size());
    nodes_.write<TopItem>(0, items);
    writeNodes(nodes_, top.nodes, topRoot_, 0);
    // In steps, so that most scenes share one compiled kernel.
    stackSize_ = (depth + 2) / 4 * 4;
    stackSize_ = std::max(stackSize_, 8);
}

void Trees::bind() const {
    nodeTexels_.bind(nodeUnit);
    leafTexels_.bind(leafUnit);
}

}  // namespace diptych
