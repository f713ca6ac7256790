#pragma once

#include <map>

#include "diptych/bvh/wide.hpp"
#include "diptych/core/background.hpp"
#include "diptych/gl/shader_library.hpp"
#include "diptych/prepare/shared.hpp"
#include "diptych/scene/stage.hpp"

namespace diptych {

/// The two-level BVH. A mesh's tree is built once, in its own space; moving an object rebuilds only the small tree
/// over the instances.
class Trees {
public:
    /// Builds the trees that the stage lacks in the background. Returns whether all are there, which with `waits` they
    /// are.
    bool build(const Stage& stage, bool waits);
    /// Call it once `build` has returned true, and again after anything has moved.
    void upload(const Stage& stage, std::span<const GpuInstance> instances);
    void bind() const;

    [[nodiscard]] uint topRoot() const { return topRoot_; }
    /// The entries that traversal needs on its stack.
    [[nodiscard]] int stackSize() const { return stackSize_; }
    [[nodiscard]] const WideBvh& treeOf(const Instance& instance) const { return trees_.at(keyOf(instance)).bvh; }
    /// The time spent on meshes' trees, and how many were built, so far.
    [[nodiscard]] double buildMilliseconds() const { return buildMilliseconds_; }
    [[nodiscard]] std::size_t buildCount() const { return buildCount_; }

private:
    using Key = std::pair<std::shared_ptr<const Mesh>, std::vector<Range>>;
    struct Tree {
        WideBvh bvh;  ///< Its order holds triangle numbers.
        uint root = 0;
    };
    struct Batch {
        std::map<Key, Tree> trees;
        double milliseconds = 0;
    };

    static Key keyOf(const Instance& instance) { return {instance.mesh, instance.triangles()}; }
    void uploadMeshTrees(uint firstNode);

    std::map<Key, Tree> trees_;
    std::unique_ptr<Background<Batch>> builder_;
    bool meshTreesAreUploaded_ = false;
    uint roomForTop_ = 0;
    uint topRoot_ = 0;
    int stackSize_ = 1;
    double buildMilliseconds_ = 0;
    std::size_t buildCount_ = 0;
    gl::Buffer nodes_;
    gl::Buffer leaves_;
    gl::Texture nodeTexels_;
    gl::Texture leafTexels_;
};

}  // namespace diptych
