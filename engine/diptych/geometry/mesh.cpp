#include "diptych/geometry/mesh.hpp"

namespace diptych {
namespace {

/// Reflects the octahedron's lower half over the edges of the upper; its own inverse.
vec2 fold(vec2 point) {
    const vec2 side(point.x >= 0 ? 1 : -1, point.y >= 0 ? 1 : -1);
    return (1.0F - abs(vec2(point.y, point.x))) * side;
}

}  // namespace

uint packNormal(const vec3& direction) {
    const vec2 point = vec2(direction) / dot(abs(direction), vec3(1));
    const vec2 scaled = (direction.z >= 0 ? point : fold(point)) * 32767.0F;
    const uvec2 rounded(ivec2(scaled + sign(scaled) * 0.5F));
    return (rounded.x & 0xffffU) | rounded.y << 16U;
}

vec3 unpackNormal(uint packed) {
    const vec2 point = glm::unpackSnorm2x16(packed);
    const float z = 1 - glm::abs(point.x) - glm::abs(point.y);
    return normalize(vec3(z >= 0 ? point : fold(point), z));
}

Box sectionBounds(const Mesh& mesh, const Section& section) {
    Box box;
    for (uint i = section.triangles.first; i < section.triangles.end(); ++i) box.add(mesh.triangleBounds(i));
    for (uint i = section.lines.first; i < section.lines.end(); ++i) {
        box.add(mesh.vertices[mesh.lines[i].x].position);
        box.add(mesh.vertices[mesh.lines[i].y].position);
    }
    for (uint i = section.points.first; i < section.points.end(); ++i) box.add(mesh.vertices[mesh.points[i]].position);
    return box;
}

void appendRange(std::vector<Range>& ranges, Range range) {
    if (range.count == 0) return;
    if (!ranges.empty() && ranges.back().end() == range.first) {
        ranges.back().count += range.count;
    } else {
        ranges.push_back(range);
    }
}

}  // namespace diptych
