#include "diptych/geometry/topology.hpp"

#include <meshoptimizer.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <atomic>
#include <numeric>

#include "diptych/core/parallel.hpp"

namespace diptych {

Places findPlaces(const Mesh& mesh) {
    std::vector<vec3> positions(mesh.vertices.size());
    // meshoptimizer compares bytes, and adding zero turns -0 into 0.
    std::ranges::transform(mesh.vertices, positions.begin(), [](const Vertex& v) { return v.position + 0.0F; });
    Places places{std::vector<uint>(positions.size())};
    if (positions.empty()) return places;
    places.count = meshopt_generateVertexRemap(places.ofVertex.data(), nullptr, positions.size(), positions.data(),
                                               positions.size(), sizeof(vec3));
    return places;
}

CornersByPlace::CornersByPlace(const Mesh& mesh, const Places& places)
    : starts_(places.count + 2), corners_(3 * mesh.triangles.size()) {
    // A counting sort, shifted by one so that filling leaves each start in its place.
    for (const uvec3& triangle : mesh.triangles) {
        for (int i = 0; i < 3; ++i) ++starts_[places.ofVertex[triangle[i]] + 2];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    uint corner = 0;
    for (const uvec3& triangle : mesh.triangles) {
        for (int i = 0; i < 3; ++i) corners_[starts_[places.ofVertex[triangle[i]] + 1]++] = corner++;
    }
}

std::size_t countOpenEdges(const Mesh& mesh) {
    const Places places = findPlaces(mesh);
    const CornersByPlace corners(mesh, places);
    std::atomic<std::size_t> open = 0;
    parallelRuns(places.count, fineGrain, [&](std::size_t begin, std::size_t end) {
        std::vector<uint> neighbors;
        for (std::size_t place = begin; place < end; ++place) {
            neighbors.clear();
            for (const uint corner : corners.at(place)) {
                for (const uint step : {1U, 2U}) {
                    const uint other = places.ofVertex[mesh.vertexAt(corner / 3 * 3 + (corner + step) % 3)];
                    if (other > place) neighbors.push_back(other);
                }
            }
            std::ranges::sort(neighbors);
            for (auto run = neighbors.begin(); run != neighbors.end();) {
                const auto next = std::upper_bound(run, neighbors.end(), *run);
                if (next - run == 1) ++open;
                run = next;
            }
        }
    });
    return open;
}

std::vector<uvec2> polygonEdges(const Mesh& mesh, std::span<const Range> triangles) {
    std::vector<uvec2> edges;
    for (const Range range : triangles) {
        for (uint triangle = range.first; triangle < range.end(); ++triangle) {
            const uvec3 corners = mesh.triangles[triangle];
            for (int i = 0; i < 3; ++i) {
                if ((mesh.edgeFlags[triangle] >> i & 1) == 0) continue;
                const uint next = corners[(i + 1) % 3];
                edges.emplace_back(std::min(corners[i], next), std::max(corners[i], next));
            }
        }
    }
    tbb::parallel_sort(edges, [](uvec2 a, uvec2 b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
    edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
    return edges;
}

}  // namespace diptych
