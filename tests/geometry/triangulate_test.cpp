#include "diptych/geometry/triangulate.hpp"

#include <gmock/gmock.h>

#include <bit>
#include <cmath>

#include "support/files.hpp"

namespace diptych::test {
namespace {

/// Puts the outline in a random plane far from zero. Triangles that overlapped or lay outside would add area.
void expectCovered(std::vector<dvec2> outline, Random& random, bool isTurned = true) {
    std::ranges::rotate(outline, outline.begin() + random.below(outline.size()));
    double area = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const dvec2 next = outline[(i + 1) % outline.size()];
        area += (outline[i].x * next.y - outline[i].y * next.x) / 2;
    }
    const dvec3 normal = isTurned ? random.direction() : dvec3(0, -1, 0);
    const dvec3 u = anyPerpendicular(normal);
    const dvec3 origin = isTurned ? random.point(-1e5, 1e5) : dvec3(0);
    std::vector<dvec3> corners(outline.size());
    std::ranges::transform(outline, corners.begin(),
                           [&](dvec2 p) { return origin + p.x * u + p.y * cross(normal, u); });

    std::vector<uvec3> triangles;
    triangulate(corners, triangles);
    ASSERT_EQ(triangles.size(), outline.size() - 2);
    double covered = 0;
    std::size_t edges = 0;
    for (const uvec3 t : triangles) {
        covered += length(cross(corners[t.y] - corners[t.x], corners[t.z] - corners[t.x])) / 2;
        edges += std::popcount(outlineEdges(t, outline.size()));
    }
    EXPECT_NEAR(covered, area, 1e-6 * area);
    EXPECT_EQ(edges, outline.size());
}

std::vector<dvec2> star(std::size_t count, Random& random) {
    std::vector<dvec2> outline(count);
    for (double step = 0; dvec2 & corner : outline) {
        const double angle = 2 * pi * (step++ + random.between(0, 0.4)) / count;
        corner = random.between(0.1, 1) * dvec2(std::cos(angle), std::sin(angle));
    }
    return outline;
}

TEST(Triangulate, CoversRandomConcavePolygons) {
    Random random(1);
    for (int round = 0; round < 300; ++round) expectCovered(star(4 + random.below(60), random), random);
}

TEST(Triangulate, CoversAPolygonOfManyCorners) {
    Random random(2);
    expectCovered(star(20'000, random), random);
}

TEST(Triangulate, CoversASpiral) {
    Random random(3);
    std::vector<dvec2> outline(120);
    for (int i = 0; i < 60; ++i) {
        const dvec2 way(std::cos(0.3 * i), std::sin(0.3 * i));
        outline[i] = (1.5 + 0.1 * i) * way;
        outline[119 - i] = (1 + 0.1 * i) * way;
    }
    for (int round = 0; round < 20; ++round) expectCovered(outline, random);
}

TEST(Triangulate, LeavesBridgedHolesOpenAmongCornersInLine) {
    Random random(4);
    for (int round = 0; round < 200; ++round) {
        // A wall whose windows are each reached from its lower edge.
        const int windows = 1 + random.below(5);
        std::vector<dvec2> outline{{0, 0}};
        for (int window = 0; window < windows; ++window) {
            const double x = 3 * window + 1;
            const double top = 2 + random.below(3);
            outline.insert(outline.end(), {{x, 0}, {x, 1}, {x, top}, {x + 1, top}, {x + 1, 1}, {x, 1}, {x, 0}});
        }
        outline.insert(outline.end(), {{3 * windows, 0}, {3 * windows, 5}, {0, 5}});
        expectCovered(outline, random, round % 2 == 0);
    }
}

TEST(Triangulate, EndsOnOutlinesThatCrossThemselves) {
    Random random(5);
    for (int round = 0; round < 300; ++round) {
        std::vector<dvec3> corners(4 + random.below(30));
        for (dvec3& corner : corners) corner = floor(random.point(0, 4));
        std::vector<uvec3> triangles;
        triangulate(corners, triangles);
        EXPECT_EQ(triangles.size(), corners.size() - 2);
    }
}

}  // namespace
}  // namespace diptych::test
