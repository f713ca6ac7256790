#include "diptych/scene/rig_axes.hpp"

#include <cmath>

namespace diptych {

dmat3 worldFromRig(Up up) {
    return up == Up::Y ? dmat3(1) : dmat3({1, 0, 0}, {0, 0, 1}, {0, -1, 0});
}

dvec3 rigDirection(Up up, double azimuth, double elevation) {
    const double turn = glm::radians(azimuth);
    const double rise = glm::radians(elevation);
    return worldFromRig(up) * dvec3(std::sin(turn) * std::cos(rise), std::sin(rise), std::cos(turn) * std::cos(rise));
}

dvec2 rigAngles(Up up, const dvec3& direction) {
    const dvec3 way = transpose(worldFromRig(up)) * direction;
    const double level = std::hypot(way.x, way.z);
    return degrees(dvec2(level > 1e-9 * std::abs(way.y) ? std::atan2(way.x, way.z) : 0, std::atan2(way.y, level)));
}

double floorHeight(Up up, const DBox& bounds) {
    return dot(bounds.center() - bounds.size() / 2.0, worldFromRig(up)[1]);
}

}  // namespace diptych
