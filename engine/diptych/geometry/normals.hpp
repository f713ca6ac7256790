#pragma once

#include "diptych/geometry/mesh.hpp"

namespace diptych {

/// Smoothing groups with a meaning of their own; any other is smooth within itself, at any angle.
constexpr uint facetedGroup = 0;
constexpr uint creasedGroup = ~0U;

/// Gives a normal to each triangle corner whose vertex has `noNormal`, splitting vertices along sharp edges.
/// Faces are weighted by their angle at the corner (Thürmer and Wüthrich 1998). `groups` has a smoothing
/// group for each triangle, or is empty for `creasedGroup`, which is smooth up to `creaseDegrees`.
void generateNormals(Mesh& mesh, std::span<const uint> groups, double creaseDegrees);

/// A copy of `mesh` with all normals made anew.
Mesh withSmoothNormals(const Mesh& mesh, double creaseDegrees);

}  // namespace diptych
