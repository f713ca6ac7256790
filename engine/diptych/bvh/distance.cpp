#include "diptych/bvh/distance.hpp"

#include <algorithm>

namespace diptych {
namespace {

class Search {
public:
    explicit Search(std::span<const TriangleCorners> triangles) : triangles_(triangles) {
        std::vector<Box> boxes(triangles.size());
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            for (const vec3& corner : triangles[i]) boxes[i].add(corner);
        }
        bvh_ = buildBvh(boxes, {.leafSize = 2});
    }

    /// The distance to the nearest triangle; or, if there is one within `enough`, to the first such that turns up.
    float nearest(const vec3& point, float enough) {
        // Points come in runs, so the last one's triangle often settles it.
        float best = distanceToTriangle(point, triangles_[lastTriangle_]);
        stack_.assign(1, 0);
        while (!stack_.empty() && best > enough) {
            const BvhNode& node = bvh_.nodes[stack_.back()];
            stack_.pop_back();
            if (node.box.distanceTo(point) >= best) continue;
            if (!bvh_.isLeaf(node)) {
                const uint nearer =
                    bvh_.nodes[node.first + 1].box.distanceTo(point) < bvh_.nodes[node.first].box.distanceTo(point) ? 1
                                                                                                                    : 0;
                stack_.push_back(node.first + 1 - nearer);
                stack_.push_back(node.first + nearer);
                continue;
            }
            for (const uint triangle : std::span(bvh_.order).subspan(node.first, node.count)) {
                const float reach = distanceToTriangle(point, triangles_[triangle]);
                if (reach < best) lastTriangle_ = triangle;
                best = std::min(best, reach);
            }
        }
        return best;
    }

private:
    std::span<const TriangleCorners> triangles_;
    Bvh bvh_;
    std::vector<uint> stack_;
    uint lastTriangle_ = 0;
};

}  // namespace

float distanceToTriangle(const vec3& point, const TriangleCorners& triangle) {
    const dvec3 normal = cross(dvec3(triangle[1] - triangle[0]), dvec3(triangle[2] - triangle[0]));
    double toEdges = std::numeric_limits<double>::max();
    bool isOver = true;
    for (std::size_t i = 0; i < 3; ++i) {
        const dvec3 edge(triangle[(i + 1) % 3] - triangle[i]);
        const dvec3 offset(point - triangle[i]);
        isOver = isOver && dot(cross(edge, offset), normal) > 0;
        const dvec3 across = offset - edge * std::clamp(dot(offset, edge) / (dot(edge, edge) + 1e-300), 0.0, 1.0);
        toEdges = std::min(toEdges, dot(across, across));
    }
    return static_cast<float>(isOver ? std::abs(dot(dvec3(point - triangle[0]), normal)) / length(normal)
                                     : std::sqrt(toEdges));
}

float farthestDistance(std::size_t count, const std::function<vec3(std::size_t)>& pointAt,
                       std::span<const TriangleCorners> triangles) {
    // A point matters only if no triangle is within the farthest so far (Taha and Hanbury 2015).
    Search search(triangles);
    float farthest = 0;
    for (std::size_t i = 0; i < count; ++i) farthest = std::max(farthest, search.nearest(pointAt(i), farthest));
    return farthest;
}

}  // namespace diptych
