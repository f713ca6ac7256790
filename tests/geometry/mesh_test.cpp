#include <gmock/gmock.h>

#include <cmath>

#include "diptych/bvh/distance.hpp"
#include "diptych/geometry/detail.hpp"
#include "diptych/geometry/normals.hpp"
#include "diptych/geometry/topology.hpp"
#include "support/files.hpp"

namespace diptych::test {
namespace {

double volumeOf(const Mesh& mesh) {
    double volume = 0;
    for (std::size_t i = 0; i < mesh.triangles.size(); ++i)
        volume += dot(dvec3(mesh.corner(i, 0)), mesh.areaNormal(i)) / 6;
    return volume;
}

TEST(Normals, SurvivePacking) {
    Random random(1);
    for (int round = 0; round < 2000; ++round) {
        const vec3 normal = round < 6 ? dmat3(round < 3 ? 1 : -1)[round % 3] : random.direction();
        EXPECT_NE(packNormal(normal), noNormal);
        EXPECT_CLOSE(unpackNormal(packNormal(normal)), normal, 1e-4);
    }
}

TEST(Normals, AreSmoothUpToTheCreaseAngleAcrossSeams) {
    const Mesh cube = makeShape(Shape::Cube, 1);
    const Mesh sharp = withSmoothNormals(cube, 89);
    const Mesh round = withSmoothNormals(cube, 91);
    for (std::size_t i = 0; i < cube.triangles.size(); ++i) {
        EXPECT_CLOSE(unpackNormal(sharp.vertices[sharp.triangles[i].x].normal), normalize(cube.areaNormal(i)), 1e-4);
        // Weighting by angle makes it the diagonal, however the faces were split.
        EXPECT_CLOSE(unpackNormal(round.vertices[round.triangles[i].x].normal), normalize(cube.corner(i, 0)), 1e-4);
    }
}

TEST(Shapes, HaveTheirTextbookMeasures) {
    const Mesh sphere = makeShape(Shape::Sphere, 32);
    EXPECT_NEAR(surfaceArea(sphere), 4 * pi, 0.01);
    EXPECT_NEAR(volumeOf(sphere), 4 * pi / 3, 0.01);
    EXPECT_EQ(countOpenEdges(sphere), 0U);
    const Mesh cube = makeShape(Shape::Cube, 1);
    EXPECT_DOUBLE_EQ(volumeOf(cube), 1);
    EXPECT_EQ(countOpenEdges(cube), 0U);
    const Mesh plane = makeShape(Shape::Plane, 1);
    EXPECT_EQ(plane.areaNormal(0), dvec3(0, 1, 0));
    EXPECT_EQ(countOpenEdges(plane), 4U);
    EXPECT_EQ(polygonEdges(plane, std::array{plane.sections[0].triangles}).size(), 4U);
}

TEST(Shapes, TheTeapotFacesOutwardsAndIsOpenOnlyAtItsRims) {
    const Mesh teapot = makeShape(Shape::Teapot, 8);
    EXPECT_CLOSE(teapot.bounds.low, dvec3(-3, 0, -2) / 3.15, 1e-6);
    EXPECT_NEAR(teapot.bounds.high.y, 1, 1e-9);
    for (const Vertex& vertex : teapot.vertices) {
        // The widest point of the body, the spout and the handle each face the way they bulge.
        const vec3 normal = unpackNormal(vertex.normal);
        if (std::abs(normal.z) > 0.9F && vertex.position.y < 0.7F) {
            EXPECT_GT(normal.z * vertex.position.z, 0);
        }
    }
    // The body's and the lid's rims have four patches each; both ends of handle and spout have two.
    EXPECT_EQ(countOpenEdges(teapot), 8U * (2 * 4 + 4 * 2));
}

TEST(DetailLevels, StayWithinTheirErrorAndClosed) {
    const Mesh mesh = *bumpyBall(20)->mesh;
    Progress progress;
    const std::vector<DetailLevel> levels = buildDetailLevels(mesh, progress);
    ASSERT_GE(levels.size(), 3U);
    for (const DetailLevel& level : {levels.front(), levels.back()}) {
        Mesh simple = mesh;
        simple.triangles = level.triangles;
        EXPECT_EQ(countOpenEdges(simple), 0U);
        float farthest = 0;
        for (std::size_t vertex = 1000; vertex < mesh.vertices.size() - 1000; vertex += 61) {
            float nearest = 1;
            for (std::size_t i = 0; i < simple.triangles.size(); ++i) {
                if (distance(simple.corner(i, 0), mesh.vertices[vertex].position) > 0.6F) continue;
                nearest = std::min(nearest,
                                   distanceToTriangle(mesh.vertices[vertex].position,
                                                      {simple.corner(i, 0), simple.corner(i, 1), simple.corner(i, 2)}));
            }
            farthest = std::max(farthest, nearest);
        }
        EXPECT_LE(farthest, level.error);
        EXPECT_GT(farthest, level.error / 5);
        // A triangle across the seam would span the whole texture.
        for (const uvec3 t : level.triangles)
            ASSERT_LT(std::abs(mesh.vertices[t.x].uv.x - mesh.vertices[t.y].uv.x), 0.9F);
    }
}

TEST(Distance, ToATriangleIsToItsFaceEdgeOrCorner) {
    const TriangleCorners triangle{vec3(0), vec3(2, 0, 0), vec3(0, 2, 0)};
    EXPECT_FLOAT_EQ(distanceToTriangle({0.5, 0.5, -3}, triangle), 3);
    EXPECT_FLOAT_EQ(distanceToTriangle({1, -3, 4}, triangle), 5);
    EXPECT_FLOAT_EQ(distanceToTriangle({-3, -4, 0}, triangle), 5);
}

}  // namespace
}  // namespace diptych::test
