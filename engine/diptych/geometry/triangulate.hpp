#pragma once

#include "diptych/geometry/mesh.hpp"

namespace diptych {

/// Splits a polygon into `outline.size() - 2` triangles of its own winding, and appends their corners' positions
/// in `outline`. It may be concave or bent, and may reach holes by an edge that is walked twice.
void triangulate(std::span<const dvec3> outline, std::vector<uvec3>& triangles);

/// Which edges of one of those triangles lie on the outline.
EdgeFlags outlineEdges(const uvec3& triangle, uint cornerCount);

}  // namespace diptych
