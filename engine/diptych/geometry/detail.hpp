#pragma once

#include "diptych/core/progress.hpp"
#include "diptych/geometry/mesh.hpp"

namespace diptych {

/// A simpler set of triangles over a mesh's own vertices.
struct DetailLevel {
    std::vector<uvec3> triangles;
    float error = 0;  ///< The farthest that one of the mesh's vertices lies from it, in the mesh's units.
};

/// Ever coarser levels. Seams of texture coordinates, normals and materials stay closed, and open edges stay where
/// they are. Sections keep their order, which decides between coincident faces.
std::vector<DetailLevel> buildDetailLevels(const Mesh& mesh, Progress& progress);

}  // namespace diptych
