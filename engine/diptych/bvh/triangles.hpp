#pragma once

#include "diptych/bvh/presplit.hpp"
#include "diptych/bvh/wide.hpp"

namespace diptych {

/// The tracer's tree over `count` triangles. Its order holds their numbers, some more than once. With no triangles it
/// is one empty node.
WideBvh buildTriangleTree(std::size_t count, const std::function<TriangleCorners(std::size_t)>& triangleAt);

/// The tracer's tree over the boxes of instances, which cost far more to enter than a triangle does to test.
WideBvh buildInstanceTree(std::span<const Box> boxes);

}  // namespace diptych
