#include "diptych/geometry/triangulate.hpp"

#include <algorithm>
#include <array>
#include <deque>

namespace diptych {
namespace {

/// Twice the area of a, b, c; positive if they turn anticlockwise.
double turn(const dvec2& a, const dvec2& b, const dvec2& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Newell's normal, about the first corner so that a far-off polygon keeps its precision.
dvec3 polygonNormal(std::span<const dvec3> outline) {
    dvec3 normal(0);
    for (std::size_t i = 2; i < outline.size(); ++i)
        normal += cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
    return normal;
}

/// Whether every triangle of the fan from the first corner has area and faces along `normal`.
bool fanCovers(std::span<const dvec3> outline, const dvec3& normal) {
    for (std::size_t i = 2; i < outline.size(); ++i) {
        if (dot(cross(outline[i - 1] - outline[0], outline[i] - outline[0]), normal) <= 0) return false;
    }
    // A spiral can pass the test above, but it also has a corner that turns the wrong way.
    for (std::size_t i = 2; outline.size() > 4 && i + 1 < outline.size(); ++i) {
        if (dot(cross(outline[i] - outline[i - 1], outline[i + 1] - outline[i]), normal) < 0) return false;
    }
    return true;
}

/// Drops the normal's largest axis, which is exact, leaving the outline anticlockwise.
std::vector<dvec2> flatten(std::span<const dvec3> outline, const dvec3& normal) {
    const int axis = maxAxis(abs(normal));
    const int u = (axis + (normal[axis] > 0 ? 1 : 2)) % 3;
    const int v = 3 - axis - u;
    std::vector<dvec2> points;
    for (const dvec3& corner : outline) points.emplace_back(corner[u] - outline[0][u], corner[v] - outline[0][v]);
    return points;
}

/// Ear clipping (Meisters 1975). Only corners that are not convex can spoil an ear, and a k-d tree finds those.
class EarClipper {
public:
    explicit EarClipper(std::vector<dvec2> points) : points_(std::move(points)), corners_(points_.size()) {
        const auto count = static_cast<uint>(points_.size());
        for (uint i = 0; i < count; ++i) corners_[i] = {(i + count - 1) % count, (i + 1) % count};
        for (uint i = 0; i < count; ++i) {
            if (turnAt(i) <= 0) tree_.push_back(i);
        }
        subtreeBounds_.resize(tree_.size());
        buildTree(0, tree_.size());
    }

    void clipInto(std::vector<uvec3>& triangles) {
        uint survivor = 0;
        std::size_t remaining = points_.size();
        // An outline that crosses itself runs out of ears; each later round asks less of one.
        for (const Standard standard : {Standard::Ear, Standard::Convex, Standard::Any}) {
            std::deque<uint> candidates;
            for (uint corner = survivor; candidates.size() < remaining; corner = corners_[corner].next) {
                candidates.push_back(corner);
                corners_[corner].waiting = 1;
            }
            for (; remaining > 2 && !candidates.empty(); candidates.pop_front()) {
                Corner& corner = corners_[candidates.front()];
                // A corner queued again waits for its last turn, which keeps triangles from growing into long fans.
                if (--corner.waiting > 0 || !meets(standard, candidates.front())) continue;
                triangles.emplace_back(corner.previous, candidates.front(), corner.next);
                corner.clipped = true;
                corners_[corner.previous].next = corner.next;
                corners_[corner.next].previous = survivor = corner.previous;
                --remaining;
                for (const uint neighbor : {corner.previous, corner.next}) {
                    candidates.push_back(neighbor);
                    ++corners_[neighbor].waiting;
                }
            }
        }
    }

private:
    enum class Standard { Ear, Convex, Any };
    struct Corner {
        uint previous = 0;
        uint next = 0;
        int waiting = 0;
        bool clipped = false;
    };
    struct Rectangle {
        dvec2 low;
        dvec2 high;
    };
    using Triangle = std::array<dvec2, 3>;

    [[nodiscard]] Triangle triangleAt(uint corner) const {
        return {points_[corners_[corner].previous], points_[corner], points_[corners_[corner].next]};
    }

    [[nodiscard]] double turnAt(uint corner) const {
        const auto [a, b, c] = triangleAt(corner);
        return turn(a, b, c);
    }

    [[nodiscard]] bool meets(Standard standard, uint corner) const {
        const auto [a, b, c] = triangleAt(corner);
        // A repeated corner or a spike encloses nothing, and would hide the true turn beside it.
        const bool isSpike = turn(a, b, c) == 0 && dot(a - b, c - b) >= 0;
        if (standard == Standard::Any || isSpike) return true;
        return turn(a, b, c) > 0 && (standard == Standard::Convex || !isSpoiled({a, b, c}, 0, tree_.size()));
    }

    void buildTree(std::size_t begin, std::size_t end) {
        if (begin == end) return;
        Rectangle bounds{points_[tree_[begin]], points_[tree_[begin]]};
        for (std::size_t i = begin; i < end; ++i) {
            bounds = {min(bounds.low, points_[tree_[i]]), max(bounds.high, points_[tree_[i]])};
        }
        const int axis = bounds.high.x - bounds.low.x > bounds.high.y - bounds.low.y ? 0 : 1;
        const std::size_t middle = (begin + end) / 2;
        const std::span<uint> run = std::span(tree_).subspan(begin, end - begin);
        std::ranges::nth_element(run, run.begin() + std::ssize(run) / 2, {}, [&](uint i) { return points_[i][axis]; });
        subtreeBounds_[middle] = bounds;
        buildTree(begin, middle);
        buildTree(middle + 1, end);
    }

    static bool overlaps(const Triangle& ear, const Rectangle& box) {
        if (any(lessThan(max(max(ear[0], ear[1]), ear[2]), box.low))) return false;
        if (any(greaterThan(min(min(ear[0], ear[1]), ear[2]), box.high))) return false;
        for (std::size_t i = 0; i < 3; ++i) {
            const dvec2 from = ear[i];
            const dvec2 to = ear[(i + 1) % 3];
            const dvec2 innermost(to.y < from.y ? box.high.x : box.low.x, to.x > from.x ? box.high.y : box.low.y);
            if (turn(from, to, innermost) < 0) return false;
        }
        return true;
    }

    /// Whether the outline enters `ear` at `corner`.
    [[nodiscard]] bool spoils(uint corner, const Triangle& ear) const {
        const dvec2 point = points_[corner];
        if (corners_[corner].clipped || !overlaps(ear, {point, point})) return false;
        const auto* const twin = std::ranges::find(ear, point);
        if (twin == ear.end()) return true;
        // The ends of a bridge to a hole are there twice. A twin matters only if one of its edges leads into the ear.
        const auto index = static_cast<std::size_t>(twin - ear.begin());
        return std::ranges::any_of(triangleAt(corner), [&](const dvec2& end) {
            return turn(point, ear[(index + 1) % 3], end) > 0 && turn(ear[(index + 2) % 3], point, end) > 0;
        });
    }

    [[nodiscard]] bool isSpoiled(const Triangle& ear, std::size_t begin, std::size_t end) const {
        const std::size_t middle = (begin + end) / 2;
        if (begin == end || !overlaps(ear, subtreeBounds_[middle])) return false;
        return spoils(tree_[middle], ear) || isSpoiled(ear, begin, middle) || isSpoiled(ear, middle + 1, end);
    }

    std::vector<dvec2> points_;
    std::vector<Corner> corners_;
    std::vector<uint> tree_;  ///< A subtree's root lies in the middle of its run.
    std::vector<Rectangle> subtreeBounds_;
};

}  // namespace

void triangulate(std::span<const dvec3> outline, std::vector<uvec3>& triangles) {
    const dvec3 normal = polygonNormal(outline);
    if (normal == dvec3(0) || fanCovers(outline, normal)) {
        for (uint i = 2; i < outline.size(); ++i) triangles.emplace_back(0, i - 1, i);
    } else {
        EarClipper(flatten(outline, normal)).clipInto(triangles);
    }
}

EdgeFlags outlineEdges(const uvec3& triangle, uint cornerCount) {
    uint flags = 0;
    for (int i = 0; i < 3; ++i) {
        if ((triangle[i] + 1) % cornerCount == triangle[(i + 1) % 3]) flags |= 1U << i;
    }
    return static_cast<EdgeFlags>(flags);
}

}  // namespace diptych
