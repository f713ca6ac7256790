#pragma once

#include <array>
#include <vector>

#include "diptych/core/math.hpp"

namespace diptych {

/// The control points of a bicubic Bézier patch, a row for each step in v.
using BezierPatch = std::array<std::array<dvec3, 4>, 4>;

/// Martin Newell's teapot (University of Utah, 1975), with its later bottom: 32 patches, Y up and 1 high.
std::vector<BezierPatch> teapotPatches();

dvec3 bezierPoint(const BezierPatch& patch, dvec2 uv);

}  // namespace diptych
