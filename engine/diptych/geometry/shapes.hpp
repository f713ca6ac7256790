#pragma once

#include <array>
#include <string_view>

#include "diptych/geometry/mesh.hpp"

namespace diptych {

enum class Shape { Sphere, Cube, Plane, Teapot };
constexpr std::array<std::string_view, 4> shapeNames{"sphere", "box", "plane", "teapot"};

/// A sphere of radius 1, a centred box or an upward plane of side 1, or a teapot 1 high that stands on the origin.
/// `detail` is the number of segments along a teapot patch, and along an eighth of the sphere's equator.
Mesh makeShape(Shape shape, int detail);

}  // namespace diptych
