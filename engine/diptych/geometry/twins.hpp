#pragma once

#include "diptych/core/ranges.hpp"
#include "diptych/geometry/mesh.hpp"

namespace diptych {

/// Those of `triangles` whose face is also there the other way round, as SketchUp writes one for each side. Such a
/// face shows only its front. The two may be cut into triangles differently.
Ranges findTwins(const Mesh& mesh, std::span<const Range> triangles);

}  // namespace diptych
