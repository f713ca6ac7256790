#pragma once

#include "diptych/prepare/extras.hpp"

namespace diptych {

/// What lines and points are drawn from: a model's own, and its wireframe.
enum class Strokes { Lines, Points, Edges, Corners };

/// Where a piece lies in the buffers that all share.
struct PieceSlot {
    struct Level {
        Range triangles;  ///< Numbered on from the mesh's own.
        float error;
    };
    uint firstVertex = 0;
    uint firstTriangle = 0;
    uint firstTwinBit = 0;  ///< Its sum with a triangle's number, which may wrap around, is that triangle's bit.
    std::vector<Level> levels;
    std::array<Range, 4> strokes{};  ///< By `Strokes`.
};

/// A buffer, as the arrays that follow each other in it. The packed scene keeps them alive.
template <class T>
struct Gather {
    std::vector<std::span<const T>> arrays;
    std::size_t count = 0;

    /// Returns where it starts.
    uint append(std::span<const T> array) {
        if (!array.empty()) arrays.push_back(array);
        return static_cast<uint>(std::exchange(count, count + array.size()));
    }
    /// Whether both gather the very same arrays.
    bool operator==(const Gather& other) const {
        const auto place = [](std::span<const T> array) { return std::pair(array.data(), array.size()); };
        return std::ranges::equal(arrays, other.arrays, {}, place, place);
    }
};

/// One buffer of each kind for all meshes. The rasterizer draws from them, and both renderers' shading fetches from
/// them.
struct GeometryLayout {
    std::vector<PieceSlot> slots;  ///< One for each piece.
    Gather<Vertex> vertices;
    Gather<uvec3> triangles;
    Gather<uint> strokes;
    std::vector<uint> twinBits;
};

GeometryLayout layOutGeometry(std::span<const PiecePtr> pieces, const Extras& extras);

}  // namespace diptych
