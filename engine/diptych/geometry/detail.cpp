#include "diptych/geometry/detail.hpp"

#include <meshoptimizer.h>

#include <algorithm>

#include "diptych/bvh/distance.hpp"

namespace diptych {
namespace {

constexpr std::size_t fewestTriangles = 4000;
/// A mesh with more goes down to this in one step: a finer level would save too little to be worth its memory.
constexpr std::size_t mostTriangles = 600'000;
/// As a share of the mesh's size: past this a level would serve only a view of a few dozen pixels.
constexpr float largestError = 0.02F;

/// How far the mesh's farthest vertex lies from `triangles`.
float measureError(const Mesh& mesh, const std::vector<bool>& isUsed, std::span<const uvec3> triangles) {
    const auto position = [&](std::size_t vertex) { return mesh.vertices[vertex].position; };
    std::vector<TriangleCorners> corners(triangles.size());
    std::ranges::transform(triangles, corners.begin(), [&](uvec3 t) { return TriangleCorners{position(t.x), position(t.y), position(t.z)}; });
    return farthestDistance(isUsed.size(), [&](std::size_t vertex) { return isUsed[vertex] ? position(vertex) : corners.front()[0]; }, corners);
}

}  // namespace

std::vector<DetailLevel> buildDetailLevels(const Mesh& mesh, Progress& progress) {
    const float* const positions = &mesh.vertices.front().position.x;
    const float size = meshopt_simplifyScale(positions, mesh.vertices.size(), sizeof(Vertex));
    std::vector<bool> isUsed(mesh.vertices.size());
    for (const uvec3& triangle : mesh.triangles) isUsed[triangle.x] = isUsed[triangle.y] = isUsed[triangle.z] = true;
    std::vector<DetailLevel> levels;
    while (true) {
        const std::vector<uvec3>& source = levels.empty() ? mesh.triangles : levels.back().triangles;
        if (source.size() < 2 * fewestTriangles) break;
        progress.report(1 - static_cast<double>(source.size()) / static_cast<double>(mesh.triangles.size()));
        DetailLevel level{std::vector<uvec3>(source.size())};
        uint* const indices = &level.triangles.front().x;
        const std::size_t count = meshopt_simplify(indices, &source.front().x, 3 * source.size(), positions, mesh.vertices.size(), sizeof(Vertex),
                                                   3 * std::min(source.size() * 3 / 5, mostTriangles), largestError, 0, &level.error);
        if (count == 0 || count / 3 > source.size() * 3 / 4) break;
        meshopt_optimizeVertexCache(indices, indices, count, mesh.vertices.size());
        level.triangles.resize(count / 3);
        level.triangles.shrink_to_fit();
        // The simplifier's error is a mean, so the largest is measured too.
        level.error = std::max(level.error * size, measureError(mesh, isUsed, level.triangles));
        levels.push_back(std::move(level));
    }
    return levels;
}

}  // namespace diptych
