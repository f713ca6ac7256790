#pragma once

#include <functional>

#include "diptych/geometry/mesh.hpp"

namespace diptych {

/// A few elements so far from the rest that a picture of them all would show next to nothing.
struct Strays {
    DBox bulk;              ///< The bounds of the rest.
    std::size_t count = 0;  ///< Of triangles, lines and points.
    uint vertex = 0;        ///< The first vertex that is a stray's farthest corner.
};

/// Looks at the mesh's bounds and elements, but not at its vertices: `positionOf` places those, since one
/// stray can cost all the others their precision as floats. A mesh with no far corners takes constant time.
std::optional<Strays> findStrays(const Mesh& mesh, const std::function<dvec3(uint)>& positionOf);

}  // namespace diptych
