#include "diptych/geometry/detail.hpp"

#include <meshoptimizer.h>

namespace diptych {
namespace {

constexpr std::size_t fewestTriangles = 4000;
/// A level with more would never be worth drawing over the next, at any size of window.
constexpr std::size_t mostTriangles = 1'200'000;
/// As a share of the mesh's size: past this a level would serve only a view of a few dozen pixels.
constexpr float largestError = 0.02F;

}  // namespace

std::vector<DetailLevel> buildDetailLevels(const Mesh& mesh, Progress& progress) {
    const float* const positions = &mesh.vertices.front().position.x;
    const float size = meshopt_simplifyScale(positions, mesh.vertices.size(), sizeof(Vertex));
    std::vector<DetailLevel> levels;
    while (true) {
        const std::vector<uvec3>& source = levels.empty() ? mesh.triangles : levels.back().triangles;
        if (source.size() < 2 * fewestTriangles) break;
        progress.report(1 - static_cast<double>(source.size()) / static_cast<double>(mesh.triangles.size()));
        DetailLevel level{std::vector<uvec3>(source.size())};
        uint* const indices = &level.triangles.front().x;
        const std::size_t count = meshopt_simplify(indices, &source.front().x, 3 * source.size(), positions, mesh.vertices.size(), sizeof(Vertex),
                                                   3 * std::min(source.size() / 2, mostTriangles), largestError, 0, &level.error);
        if (count == 0 || count / 3 > source.size() * 3 / 4) break;
        meshopt_optimizeVertexCache(indices, indices, count, mesh.vertices.size());
        level.triangles.resize(count / 3);
        level.triangles.shrink_to_fit();
        // Each level is made from the last, so their errors add up.
        level.error = level.error * size + (levels.empty() ? 0 : levels.back().error);
        levels.push_back(std::move(level));
    }
    return levels;
}

}  // namespace diptych
