#include <gmock/gmock.h>

#include <bit>
#include <cmath>

#include "diptych/bvh/triangles.hpp"
#include "support/files.hpp"

namespace diptych::test {
namespace {

/// Whether a walk through boxes that hold `point` comes to `triangle`.
bool reaches(const WideBvh& tree, uint index, const vec3& point, uint triangle) {
    const WideNode& node = tree.nodes[index];
    uint child = node.firstChild;
    uint item = node.firstItem;
    for (uint slot = 0; slot < wideBranching; ++slot) {
        const bool holds = node.childBox(slot).distanceTo(point) <= 1e-6F * length(point);
        if (node.isNode(slot) && holds && reaches(tree, child, point, triangle)) return true;
        child += node.isNode(slot) ? 1 : 0;
        const auto items = std::span(tree.order).subspan(item, std::popcount(node.contents >> (3 * slot) & 7U));
        if (holds && std::ranges::count(items, triangle) > 0) return true;
        item += items.size();
    }
    return false;
}

WideBvh treeOver(const std::vector<TriangleCorners>& triangles) {
    return buildTriangleTree(triangles.size(), [&](std::size_t i) { return triangles[i]; });
}

std::vector<TriangleCorners> mixedSizes(std::size_t count, Random& random) {
    std::vector<TriangleCorners> triangles(count);
    for (TriangleCorners& triangle : triangles) {
        const dvec3 center = random.point(5, 15);
        const double size = std::pow(10, random.between(-3, 0.7));
        for (vec3& corner : triangle) corner = center + size * random.direction();
    }
    return triangles;
}

TEST(Bvh, EveryPointOfEveryTriangleCanBeReached) {
    Random random(1);
    for (const std::size_t count : {1, 2, 3, 9, 100, 5000}) {
        const std::vector<TriangleCorners> triangles = mixedSizes(count, random);
        const WideBvh tree = treeOver(triangles);
        EXPECT_LE(tree.order.size(), count * 3 / 2);
        for (uint i = 0; i < count; ++i) {
            const dvec3 weights = pow(random.point(0, 1), dvec3(3));
            const vec3 point =
                dmat3(triangles[i][0], triangles[i][1], triangles[i][2]) * weights / dot(weights, dvec3(1));
            ASSERT_TRUE(reaches(tree, 0, point, i)) << i << " of " << count;
        }
    }
}

TEST(Bvh, StaysShallowOnDegenerateInput) {
    const std::vector<TriangleCorners> same(3000, {vec3(0), vec3(1, 0, 0), vec3(0, 1, 0)});
    EXPECT_LE(treeOver(same).depth, 8);
    const std::vector<TriangleCorners> points(3000, {vec3(1), vec3(1), vec3(1)});
    EXPECT_LE(treeOver(points).depth, 12);
    std::vector<TriangleCorners> growing;
    for (int i = -100; i < 100; ++i)
        growing.push_back({vec3(std::pow(1.4F, i)), vec3(std::pow(1.4F, i), 0, 0), vec3(0, std::pow(1.4F, i), 0)});
    EXPECT_LE(treeOver(growing).depth, 32);
}

TEST(Bvh, DoesNotDependOnTheTimingOfThreads) {
    Random random(2);
    const std::vector<TriangleCorners> triangles = mixedSizes(140'000, random);
    const WideBvh first = treeOver(triangles);
    const WideBvh second = treeOver(triangles);
    EXPECT_EQ(first.order, second.order);
    EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(first.nodes)), std::as_bytes(std::span(second.nodes))));
}

TEST(Bvh, ListsItsBoxesByLevel) {
    Random random(3);
    const WideBvh tree = treeOver(mixedSizes(2000, random));
    EXPECT_EQ(boxesAtLevel(tree, 0).size(), wideBranching);
    EXPECT_FALSE(boxesAtLevel(tree, tree.depth - 1).empty());
    EXPECT_TRUE(boxesAtLevel(tree, tree.depth).empty());
}

}  // namespace
}  // namespace diptych::test
