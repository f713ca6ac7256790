#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "diptych/core/color.hpp"

namespace diptych {

/// Stands for a normal that has yet to be worked out; `packNormal` never returns it.
constexpr uint noNormal = 0x80008000;

/// Two 16-bit coordinates on the unfolded octahedron (Cigolle and others 2014).
uint packNormal(const vec3& direction);
vec3 unpackNormal(uint packed);

/// Two texels of the GPU's vertex buffer, as they are uploaded.
struct Vertex {
    vec3 position{0};
    uint normal = noNormal;
    vec2 uv{0};
    Rgba8 color{255};   ///< sRGB.
    uint material = 0;  ///< Kept here so that any reordered or simplified triangle still finds it.
};
static_assert(sizeof(Vertex) == 32);

/// Consecutive elements of one part and one material.
struct Section {
    uint part = 0;
    uint material = 0;
    Range triangles;
    Range lines;
    Range points;
};

/// Bit i is set if the edge from corner i to the next is an edge of the file's polygon.
using EdgeFlags = std::uint8_t;
constexpr EdgeFlags allEdges = 7;

/// Elements stay in the file's order, which decides between coincident faces.
struct Mesh {
    dvec3 origin{0};  ///< Added to a position, it gives the file's coordinates.
    DBox bounds;      ///< In the file's coordinates.
    /// Set where a few stray elements lie far from the rest: the bounds without them, by which the model is framed.
    std::optional<DBox> bulk;
    std::vector<Vertex> vertices;
    std::vector<uvec3> triangles;
    std::vector<EdgeFlags> edgeFlags;  ///< One for each triangle.
    std::vector<uvec2> lines;
    std::vector<uint> points;
    std::vector<Section> sections;
    std::vector<std::string> parts;
    bool hasColors = false;

    [[nodiscard]] const vec3& corner(std::size_t triangle, int index) const {
        return vertices[triangles[triangle][index]].position;
    }
    /// The vertex at a corner that is numbered as 3 * triangle + index.
    [[nodiscard]] uint vertexAt(std::size_t corner) const {
        return triangles[corner / 3][static_cast<int>(corner % 3)];
    }
    /// The face normal, as long as twice the triangle's area.
    [[nodiscard]] dvec3 areaNormal(std::size_t triangle) const {
        const dvec3 first(corner(triangle, 0));
        return cross(dvec3(corner(triangle, 1)) - first, dvec3(corner(triangle, 2)) - first);
    }
    [[nodiscard]] Box triangleBounds(std::size_t triangle) const {
        Box box;
        for (int index = 0; index < 3; ++index) box.add(corner(triangle, index));
        return box;
    }
};

/// The bounds of a section's positions.
Box sectionBounds(const Mesh& mesh, const Section& section);

/// Adds `range` to the end of `ranges`, joined to the last if they touch.
void appendRange(std::vector<Range>& ranges, Range range);

}  // namespace diptych
