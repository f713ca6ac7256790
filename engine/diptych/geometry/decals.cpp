#include "diptych/geometry/decals.hpp"

#include "diptych/bvh/build.hpp"
#include "diptych/core/parallel.hpp"

namespace diptych {
namespace {

struct Triangle {
    std::array<dvec3, 3> corners;
    dvec3 areaNormal;

    Triangle(const Mesh& mesh, uint number)
        : corners{mesh.corner(number, 0), mesh.corner(number, 1), mesh.corner(number, 2)},
          areaNormal(mesh.areaNormal(number)) {}

    /// Whether all of `other` lies beyond one of its edges, or within a thousandth of its width of that.
    [[nodiscard]] bool hasEdgeAgainst(const Triangle& other) const {
        for (std::size_t i = 0; i < 3; ++i) {
            const dvec3 inwards = cross(areaNormal, corners[(i + 1) % 3] - corners[i]);
            const dvec3 depths = inwards * dmat3(other.corners[0] - corners[i], other.corners[1] - corners[i],
                                                 other.corners[2] - corners[i]);
            const double width = std::min(maxComponent(depths) - minComponent(depths), dot(areaNormal, areaNormal));
            if (maxComponent(depths) <= 1e-3 * width) return true;
        }
        return false;
    }
};

bool coincide(const Triangle& first, const Triangle& second, double gap) {
    if (first.hasEdgeAgainst(second) || second.hasEdgeAgainst(first)) return false;
    // The larger one's plane is the surer.
    const bool firstIsLarger = dot(first.areaNormal, first.areaNormal) > dot(second.areaNormal, second.areaNormal);
    const Triangle& larger = firstIsLarger ? first : second;
    const dvec3 normal = normalize(larger.areaNormal);
    return std::ranges::all_of((firstIsLarger ? second : first).corners, [&](const dvec3& corner) {
        return std::abs(dot(corner - larger.corners[0], normal)) <= gap;
    });
}

}  // namespace

Ranges findDecals(const Mesh& mesh, std::span<const Range> triangles, std::span<const Range> twins) {
    const std::vector<uint> numbers = numbersIn(triangles);
    if (numbers.empty()) return {};
    std::vector<Box> boxes(numbers.size());
    parallelFor(boxes.size(), [&](std::size_t i) { boxes[i] = mesh.triangleBounds(numbers[i]); }, fineGrain);
    const Bvh bvh = buildBvh(boxes, {.leafSize = 4});
    const auto gap = static_cast<float>(decalGap * maxComponent(mesh.bulk.value_or(mesh.bounds).size()));

    std::vector<std::uint8_t> isDecal(numbers.size());
    const auto judge = [&](std::size_t position) {
        // In the tree's order, neighbours follow each other.
        const uint index = bvh.order[position];
        const Triangle own(mesh, numbers[index]);
        const Box reach = boxes[index].padded(gap);
        isDecal[index] = bvh.anyWithin(reach, [&](uint earlier) {
            if (earlier >= index || !reach.touches(boxes[earlier])) return false;
            const Triangle other(mesh, numbers[earlier]);
            const bool hidesIt = dot(own.areaNormal, other.areaNormal) < 0 && contains(twins, numbers[index]) &&
                                 contains(twins, numbers[earlier]);
            return !hidesIt && coincide(own, other, gap);
        });
    };
    parallelFor(numbers.size(), judge, 256);

    Ranges decals;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        if (isDecal[i] != 0) appendRange(decals, {numbers[i], 1});
    }
    return decals;
}

}  // namespace diptych
