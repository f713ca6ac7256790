#pragma once

#include <array>
#include <functional>
#include <vector>

#include "diptych/core/math.hpp"

namespace diptych {

using TriangleCorners = std::array<vec3, 3>;

/// Boxes that together cover some triangles.
struct Fragments {
    std::vector<Box> boxes;
    std::vector<uint> triangles;  ///< One for each box.
};

/// Gives large and slanting triangles several tight boxes in place of one loose one (Karras and Aila 2013).
/// `budget` bounds the extra boxes, as a share of `count`: more makes rays cheaper and the tree larger.
Fragments presplit(std::size_t count, const std::function<TriangleCorners(std::size_t)>& triangleAt, float budget);

}  // namespace diptych
