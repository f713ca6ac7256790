#pragma once

#include "diptych/bvh/build.hpp"
#include "diptych/bvh/presplit.hpp"

namespace diptych {

float distanceToTriangle(const vec3& point, const TriangleCorners& triangle);

/// The farthest that any of `count` points lies from the nearest of `triangles`, of which there must be some.
float farthestDistance(std::size_t count, const std::function<vec3(std::size_t)>& pointAt,
                       std::span<const TriangleCorners> triangles);

}  // namespace diptych
