#include "diptych/bvh/presplit.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "diptych/core/parallel.hpp"

namespace diptych {
namespace {

constexpr uint mostPieces = 256;

/// Grows with the triangle's size, and with the box area that splitting could save.
float priority(const TriangleCorners& corners, const Box& box, float sceneSize) {
    const vec3 normal = cross((corners[1] - corners[0]) / sceneSize, (corners[2] - corners[0]) / sceneSize);
    const vec3 size = box.size() / sceneSize;
    const float waste = Box{vec3(0), size}.halfArea() - dot(abs(normal), vec3(0.5F));
    return std::sqrt(maxComponent(size) * std::sqrt(std::max(waste, 0.0F)));
}

/// The plane through `box` that a tree of spatial medians over `scene` would use first.
float mostImportantPlane(const Box& box, const Box& scene, int axis) {
    float low = scene.low[axis];
    float high = low + maxComponent(scene.size());
    for (int level = 0; level < std::numeric_limits<float>::digits; ++level) {
        const float middle = (low + high) / 2;
        if (middle > box.low[axis] && middle < box.high[axis]) return middle;
        (middle <= box.low[axis] ? low : high) = middle;
    }
    return box.center()[axis];
}

/// The boxes around the triangle's parts on either side of a plane, within `box`.
std::array<Box, 2> cut(const TriangleCorners& corners, const Box& box, int axis, float plane) {
    std::array<Box, 2> sides;
    for (std::size_t i = 0; i < 3; ++i) {
        const dvec3 from(corners[i]);
        const dvec3 to(corners[(i + 1) % 3]);
        sides[from[axis] < plane ? 0 : 1].add(corners[i]);
        if ((from[axis] < plane) == (to[axis] < plane)) continue;
        const vec3 crossing(mix(from, to, (plane - from[axis]) / (to[axis] - from[axis])));
        // The padding covers the rounding of the crossing, and the triangle test's, which grows with the triangle.
        Box padded{crossing, crossing};
        const vec3 padding = 2e-7F * abs(crossing) + 1e-6F * static_cast<float>(distance(from, to));
        padded.low -= padding;
        padded.high += padding;
        for (Box& side : sides) side.add(padded);
    }
    for (Box& side : sides) side = {max(side.low, box.low), min(side.high, box.high)};
    return sides;
}

/// Fills `pieces` with boxes that cover the triangle's part within `box`.
void splitInto(const TriangleCorners& corners, const Box& box, const Box& scene, std::span<Box> pieces) {
    const int axis = maxAxis(box.size());
    const auto isValid = [](const Box& side) { return all(lessThanEqual(side.low, side.high)); };
    const auto [left, right] =
        pieces.size() > 1 ? cut(corners, box, axis, mostImportantPlane(box, scene, axis)) : std::array<Box, 2>();
    if (!isValid(left) || !isValid(right)) {
        std::ranges::fill(pieces, box);
        return;
    }
    const float leftSize = maxComponent(left.size());
    const float share = leftSize / std::max(leftSize + maxComponent(right.size()), 1e-30F);
    const auto wanted = static_cast<std::size_t>(std::lround(share * static_cast<float>(pieces.size())));
    const std::size_t leftCount = std::clamp<std::size_t>(wanted, 1, pieces.size() - 1);
    splitInto(corners, left, scene, pieces.first(leftCount));
    splitInto(corners, right, scene, pieces.subspan(leftCount));
}

}  // namespace

Fragments presplit(std::size_t count, const std::function<TriangleCorners(std::size_t)>& triangleAt, float budget) {
    Fragments result{std::vector<Box>(count), std::vector<uint>(count)};
    std::iota(result.triangles.begin(), result.triangles.end(), 0);
    const auto bound = [&](std::size_t i) {
        for (const vec3& corner : triangleAt(i)) result.boxes[i].add(corner);
    };
    parallelFor(count, bound, fineGrain);
    if (budget == 0) return result;

    Box scene;
    for (const Box& box : result.boxes) scene.add(box);
    const float sceneSize = std::max(maxComponent(scene.size()), 1e-30F);

    std::vector<float> priorities(count);
    const auto rank = [&](std::size_t i) { priorities[i] = priority(triangleAt(i), result.boxes[i], sceneSize); };
    parallelFor(count, rank, fineGrain);
    const double total = std::accumulate(priorities.begin(), priorities.end(), 1e-30);
    const double splitsPerPriority = budget * static_cast<double>(count) / total;

    std::vector<Box> pieces;
    for (std::size_t i = 0; i < count; ++i) {
        const auto splits = static_cast<uint>(std::min<double>(priorities[i] * splitsPerPriority, mostPieces - 1));
        if (splits == 0) continue;
        pieces.resize(splits + 1);
        splitInto(triangleAt(i), result.boxes[i], scene, pieces);
        result.boxes[i] = pieces.back();
        result.boxes.insert(result.boxes.end(), pieces.begin(), pieces.end() - 1);
        result.triangles.insert(result.triangles.end(), splits, static_cast<uint>(i));
    }
    return result;
}

}  // namespace diptych
