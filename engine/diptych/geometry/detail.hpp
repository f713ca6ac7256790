#pragma once

#include "diptych/core/progress.hpp"
#include "diptych/geometry/mesh.hpp"

namespace diptych {

/// A simpler set of triangles over a mesh's own vertices.
struct DetailLevel {
    std::vector<uvec3> triangles;
    float error = 0;  ///< How far it may stray from the mesh, in the mesh's units.
};

/// Ever coarser levels, each about half the last. Seams of texture coordinates, normals and materials stay closed.
std::vector<DetailLevel> buildDetailLevels(const Mesh& mesh, Progress& progress);

}  // namespace diptych
