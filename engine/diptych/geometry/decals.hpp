#pragma once

#include "diptych/core/ranges.hpp"
#include "diptych/geometry/mesh.hpp"

namespace diptych {

/// Faces closer together than this share of their model's size may coincide in some view.
constexpr float decalGap = 2e-5F;

/// Those of `triangles` that lie on an earlier one, and so must show in its place. Of `twins`, two that face opposite
/// ways do not count, since only one is ever seen.
Ranges findDecals(const Mesh& mesh, std::span<const Range> triangles, std::span<const Range> twins);

}  // namespace diptych
