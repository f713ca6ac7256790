#include "diptych/geometry/detail.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>

#include "diptych/bvh/distance.hpp"
#include "diptych/core/parallel.hpp"

namespace diptych {
namespace {

/// meshoptimizer works in floats, whose rounding hides errors under about a thousandth of what it is given. So it is
/// given patches, with their rims held still. They also run in parallel.
constexpr std::size_t largestPatch = 6000;
constexpr std::size_t fewestTriangles = 3000;
/// As shares of the mesh's size: from a small part of a pixel in a large window, to one in a thumbnail.
constexpr float firstError = 4e-5F;
constexpr float lastError = 0.01F;
constexpr float errorGrowth = 1.3F;

/// Halves the triangles along `axes` until the patches are small. Other axes put the next round's rims elsewhere.
void splitIntoPatches(const Mesh& mesh, std::span<uvec3> triangles, const mat3& axes,
                      std::vector<std::span<uvec3>>& patches) {
    if (triangles.size() <= largestPatch) {
        patches.push_back(triangles);
        return;
    }
    Box box;
    for (std::size_t i = 0; i < triangles.size(); i += triangles.size() / 256)
        box.add(mesh.vertices[triangles[i].x].position * axes);
    const vec3 axis = axes[maxAxis(box.size())];
    const float middle = box.center()[maxAxis(box.size())];
    const auto upper =
        std::ranges::partition(triangles, [&](uvec3 t) { return dot(mesh.vertices[t.x].position, axis) < middle; });
    const std::size_t count = std::clamp(upper.size(), triangles.size() / 64, triangles.size() - triangles.size() / 64);
    splitIntoPatches(mesh, triangles.first(triangles.size() - count), axes, patches);
    splitIntoPatches(mesh, triangles.last(count), axes, patches);
}

std::vector<uvec3> simplifyPatch(const Mesh& mesh, std::span<const uvec3> patch, float error) {
    const std::span<const uint> global(&patch.front().x, 3 * patch.size());
    std::vector<uint> vertices(global.begin(), global.end());
    std::ranges::sort(vertices);
    vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
    std::vector<vec3> positions(vertices.size());
    std::ranges::transform(vertices, positions.begin(), [&](uint vertex) { return mesh.vertices[vertex].position; });
    std::vector<uint> local(global.size());
    std::ranges::transform(global, local.begin(), [&](uint vertex) {
        return static_cast<uint>(std::ranges::lower_bound(vertices, vertex) - vertices.begin());
    });

    const float size = std::max(meshopt_simplifyScale(&positions.front().x, positions.size(), sizeof(vec3)), 1e-30F);
    local.resize(meshopt_simplify(local.data(), local.data(), local.size(), &positions.front().x, positions.size(),
                                  sizeof(vec3), 0, std::min(error / size, 1.0F), meshopt_SimplifyLockBorder, nullptr));
    meshopt_optimizeVertexCache(local.data(), local.data(), local.size(), positions.size());
    std::vector<uvec3> result(local.size() / 3);
    for (std::size_t i = 0; i < result.size(); ++i)
        result[i] = {vertices[local[3 * i]], vertices[local[3 * i + 1]], vertices[local[3 * i + 2]]};
    return result;
}

std::vector<uvec3> simplify(const Mesh& mesh, std::vector<uvec3> triangles, float error, int round,
                            Progress& progress) {
    const dvec3 axis = normalize(sin(dvec3(1, 2, 3) * (1.0 + round)));
    std::vector<std::span<uvec3>> patches;
    splitIntoPatches(mesh, triangles, dmat3(axis, anyPerpendicular(axis), cross(axis, anyPerpendicular(axis))),
                     patches);
    std::vector<std::vector<uvec3>> simpler(patches.size());
    parallelFor(patches.size(), [&](std::size_t i) {
        progress.report(progress.fraction());
        simpler[i] = simplifyPatch(mesh, patches[i], error);
    });
    triangles.clear();
    for (const std::vector<uvec3>& patch : simpler) triangles.insert(triangles.end(), patch.begin(), patch.end());
    return triangles;
}

/// For each vertex, the number from 1 of the last section whose triangles use it; 0 if none does.
std::vector<uint> lastSections(const Mesh& mesh) {
    std::vector<uint> sections(mesh.vertices.size());
    for (uint number = 0; const Section& section : mesh.sections) {
        ++number;
        for (const uvec3 t : std::span(mesh.triangles).subspan(section.triangles.first, section.triangles.count))
            sections[t.x] = sections[t.y] = sections[t.z] = number;
    }
    return sections;
}

/// How far the mesh's farthest vertex lies from `triangles`. The simplifier's own error is only a mean.
float measureError(const Mesh& mesh, std::span<const uint> sections, std::span<const uvec3> triangles) {
    const auto position = [&](std::size_t vertex) { return mesh.vertices[vertex].position; };
    std::vector<TriangleCorners> corners(triangles.size());
    std::ranges::transform(triangles, corners.begin(),
                           [&](uvec3 t) { return TriangleCorners{position(t.x), position(t.y), position(t.z)}; });
    return farthestDistance(
        sections.size(),
        [&](std::size_t vertex) { return sections[vertex] > 0 ? position(vertex) : corners.front()[0]; }, corners);
}

}  // namespace

std::vector<DetailLevel> buildDetailLevels(const Mesh& mesh, Progress& progress) {
    const std::vector<uint> sections = lastSections(mesh);
    const auto size = static_cast<float>(maxComponent(mesh.bounds.size()));
    const auto rounds = static_cast<int>(std::log(lastError / firstError) / std::log(errorGrowth));
    std::vector<DetailLevel> levels;
    std::vector<uvec3> triangles = mesh.triangles;
    for (int round = 0; round < rounds && triangles.size() > fewestTriangles; ++round) {
        progress.report(static_cast<double>(round) / rounds);
        const float error = size * firstError * std::pow(errorGrowth, static_cast<float>(round));
        triangles = simplify(mesh, std::move(triangles), error, round, progress);
        // A level must save enough to be worth its memory.
        const std::size_t most = levels.empty() ? mesh.triangles.size() / 2 : levels.back().triangles.size() * 4 / 5;
        if (!triangles.empty() && triangles.size() <= most) levels.push_back({triangles});
    }
    parallelFor(levels.size(), [&](std::size_t i) {
        progress.report(1);
        std::ranges::stable_sort(levels[i].triangles, {},
                                 [&](uvec3 t) { return std::min({sections[t.x], sections[t.y], sections[t.z]}); });
        levels[i].error = measureError(mesh, sections, levels[i].triangles);
    });
    return levels;
}

}  // namespace diptych
