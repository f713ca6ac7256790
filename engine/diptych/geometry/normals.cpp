#include "diptych/geometry/normals.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "diptych/core/parallel.hpp"
#include "diptych/geometry/topology.hpp"

namespace diptych {
namespace {

struct Face {
    uint corner;
    uint group;
    vec3 normal;  ///< Zero for a triangle with no area.
    float weight;
};

/// Around a place with more faces than this, each looks only at its neighbours in the file, to keep time linear.
constexpr std::size_t widestFan = 256;

Face faceAt(const Mesh& mesh, uint corner, std::span<const uint> groups) {
    const uint triangle = corner / 3;
    const auto position = [&](uint step) {
        return dvec3(mesh.corner(triangle, static_cast<int>((corner + step) % 3)));
    };
    const dvec3 next = position(1) - position(0);
    const dvec3 previous = position(2) - position(0);
    const dvec3 normal = cross(next, previous);
    const double size = length(normal);
    Face face{corner, groups.empty() ? creasedGroup : groups[triangle], vec3(0), 0};
    if (size > 0) {
        face.normal = normal / size;
        face.weight = std::atan2(1.0F, static_cast<float>(dot(next, previous) / size));
    }
    return face;
}

uint smoothNormal(std::span<const Face> faces, std::size_t index, float creaseCosine) {
    const Face& own = faces[index];
    vec3 sum(0);
    if (own.group != facetedGroup) {
        const bool anyAngle = own.group != creasedGroup || own.weight == 0;
        const std::size_t count = std::min(faces.size(), widestFan);
        const std::size_t first = count == faces.size() ? 0 : index + faces.size() - count / 2;
        for (std::size_t i = first; i < first + count; ++i) {
            const Face& other = faces[i < faces.size() ? i : i % faces.size()];
            if (other.group == own.group && (anyAngle || dot(own.normal, other.normal) >= creaseCosine)) {
                sum += other.weight * other.normal;
            }
        }
    }
    // The two sides of a sheet cancel.
    if (dot(sum, sum) < 1e-12F) sum = own.weight > 0 ? own.normal : vec3(0, 0, 1);
    return packNormal(sum);
}

std::vector<uint> cornerNormals(const Mesh& mesh, std::span<const uint> groups, float creaseCosine) {
    const Places places = findPlaces(mesh);
    const CornersByPlace corners(mesh, places);
    std::vector<uint> normals(3 * mesh.triangles.size(), noNormal);
    parallelRuns(places.count, fineGrain, [&](std::size_t begin, std::size_t end) {
        std::vector<Face> faces;
        for (std::size_t place = begin; place < end; ++place) {
            faces.clear();
            for (const uint corner : corners.at(place)) faces.push_back(faceAt(mesh, corner, groups));
            for (std::size_t i = 0; i < faces.size(); ++i) {
                const uint corner = faces[i].corner;
                const uint vertex = mesh.vertexAt(corner);
                if (mesh.vertices[vertex].normal == noNormal) normals[corner] = smoothNormal(faces, i, creaseCosine);
            }
        }
    });
    return normals;
}

}  // namespace

void generateNormals(Mesh& mesh, std::span<const uint> groups, double creaseDegrees) {
    // The slack keeps the halves of a flat polygon together at an angle of zero.
    const auto creaseCosine = static_cast<float>(std::cos(glm::radians(creaseDegrees)) - 1e-6);
    const std::vector<uint> normals = cornerNormals(mesh, groups, creaseCosine);

    std::unordered_map<std::uint64_t, uint> copies;  // by vertex and normal
    for (std::size_t corner = 0; corner < normals.size(); ++corner) {
        const uint normal = normals[corner];
        if (normal == noNormal) continue;
        uint& index = mesh.triangles[corner / 3][static_cast<int>(corner % 3)];
        if (mesh.vertices[index].normal == noNormal) mesh.vertices[index].normal = normal;
        if (mesh.vertices[index].normal == normal) continue;
        const auto [copy, isNew] =
            copies.try_emplace(std::uint64_t{index} << 32U | normal, static_cast<uint>(mesh.vertices.size()));
        if (isNew) {
            mesh.vertices.push_back(mesh.vertices[index]);
            mesh.vertices.back().normal = normal;
        }
        index = copy->second;
    }
}

Mesh withSmoothNormals(const Mesh& mesh, double creaseDegrees) {
    Mesh result = mesh;
    for (Vertex& vertex : result.vertices) vertex.normal = noNormal;
    generateNormals(result, {}, creaseDegrees);
    return result;
}

}  // namespace diptych
