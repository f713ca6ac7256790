#include "diptych/geometry/shapes.hpp"

#include <cmath>

#include "diptych/geometry/teapot.hpp"

namespace diptych {
namespace {

struct SurfacePoint {
    dvec3 position;
    dvec3 normal;
};

/// Adds a grid of quads over `surface(uv)`, whose front is the side on which u to v turns anticlockwise.
template <class Surface>
void addGrid(Mesh& mesh, ivec2 segments, const Surface& surface) {
    const auto first = static_cast<uint>(mesh.vertices.size());
    for (int row = 0; row <= segments.y; ++row) {
        for (int column = 0; column <= segments.x; ++column) {
            const dvec2 uv = dvec2(column, row) / dvec2(segments);
            const SurfacePoint point = surface(uv);
            mesh.vertices.push_back({.position = point.position, .normal = packNormal(point.normal), .uv = uv});
            mesh.bounds.add(point.position);
        }
    }
    const auto addTriangle = [&](uvec3 corners) {
        mesh.triangles.push_back(corners);
        if (mesh.areaNormal(mesh.triangles.size() - 1) == dvec3(0)) {
            mesh.triangles.pop_back();  // at a pole
        } else {
            mesh.edgeFlags.push_back(0b011);
        }
    };
    const uvec2 size(segments);
    for (uint row = 0; row < size.y; ++row) {
        for (uint column = 0; column < size.x; ++column) {
            const uint low = first + row * (size.x + 1) + column;
            const uint high = low + size.x + 1;
            addTriangle({low, low + 1, high + 1});
            addTriangle({high + 1, high, low});
        }
    }
}

void addSquare(Mesh& mesh, dvec3 normal, double offset) {
    const dvec3 up = normal.y == 0 ? dvec3(0, 1, 0) : dvec3(0, 0, -normal.y);
    addGrid(mesh, {1, 1}, [&](dvec2 uv) {
        return SurfacePoint{offset * normal + (uv.x - 0.5) * cross(up, normal) + (uv.y - 0.5) * up, normal};
    });
}

/// `sphereUv` in shaders/scene/geometry.glsl is its inverse.
SurfacePoint spherePoint(dvec2 uv) {
    // The seam and the poles are made exact, so that the mesh is closed.
    const double longitude = 2 * pi * (glm::fract(uv.x) - 0.5);
    const double radius = std::sin(pi * glm::fract(uv.y));
    const dvec3 point(radius * std::sin(longitude), -std::cos(pi * uv.y), radius * std::cos(longitude));
    return {point, point};
}

SurfacePoint patchPoint(const BezierPatch& patch, dvec2 uv) {
    // Tangents vanish at the poles of the lid and bottom, so the normal is taken just inside the patch.
    constexpr double step = 1e-5;
    const dvec2 inner = clamp(uv, 2 * step, 1 - 2 * step);
    const auto tangent = [&](dvec2 way) { return bezierPoint(patch, inner + way) - bezierPoint(patch, inner - way); };
    return {bezierPoint(patch, uv), normalize(cross(tangent({step, 0}), tangent({0, step})))};
}

}  // namespace

Mesh makeShape(Shape shape, int detail) {
    Mesh mesh;
    switch (shape) {
        case Shape::Sphere: addGrid(mesh, {8 * detail, 4 * detail}, spherePoint); break;
        case Shape::Plane: addSquare(mesh, {0, 1, 0}, 0); break;
        case Shape::Cube:
            for (int axis = 0; axis < 3; ++axis) {
                for (const double side : {1, -1}) addSquare(mesh, side * dmat3(1)[axis], 0.5);
            }
            break;
        case Shape::Teapot:
            for (const BezierPatch& patch : teapotPatches()) {
                addGrid(mesh, ivec2(detail), [&](dvec2 uv) { return patchPoint(patch, uv); });
            }
            break;
    }
    mesh.parts.emplace_back(shapeNames.at(static_cast<std::size_t>(shape)));
    mesh.sections.push_back({.triangles = {0, static_cast<uint>(mesh.triangles.size())}});
    return mesh;
}

}  // namespace diptych
