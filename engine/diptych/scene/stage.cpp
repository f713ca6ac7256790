#include "diptych/scene/stage.hpp"

namespace diptych {

std::vector<Range> Instance::triangles() const {
    std::vector<Range> ranges;
    forEachSection([&](const Section& section) { appendRange(ranges, section.triangles); });
    return ranges;
}

std::array<dvec3, 3> Instance::worldTriangle(std::size_t triangle) const {
    const auto corner = [&](int index) { return transformPoint(worldFromMesh, mesh->corner(triangle, index)); };
    return {corner(0), corner(1), corner(2)};
}

}  // namespace diptych
