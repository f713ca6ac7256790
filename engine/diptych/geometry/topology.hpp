#pragma once

#include "diptych/geometry/mesh.hpp"

namespace diptych {

/// Groups vertices by position, across seams of texture coordinates, normals and materials.
struct Places {
    std::vector<uint> ofVertex;
    std::size_t count = 0;
};

Places findPlaces(const Mesh& mesh);

/// For each place, the triangle corners there, numbered as 3 * triangle + corner.
class CornersByPlace {
public:
    CornersByPlace(const Mesh& mesh, const Places& places);

    [[nodiscard]] std::span<const uint> at(std::size_t place) const {
        return std::span(corners_).subspan(starts_[place], starts_[place + 1] - starts_[place]);
    }

private:
    std::vector<uint> starts_;
    std::vector<uint> corners_;
};

/// The edges that only one triangle has: the rims of holes and sheets.
std::size_t countOpenEdges(const Mesh& mesh);

/// The file's polygon edges among `triangles`, each once.
std::vector<uvec2> polygonEdges(const Mesh& mesh, std::span<const Range> triangles);

}  // namespace diptych
