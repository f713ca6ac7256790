#pragma once

#include "diptych/raster/draw_list.hpp"

namespace diptych {

/// The grid that a pass samples.
struct SampleGrid {
    ivec2 size;
    std::vector<vec2> offsets;  ///< Within a pixel.
};

/// The corners, in order, of the triangles in `ranges` that may cover a sample. Most of a large scan's fall between
/// the samples. A GPU drops those by itself; a software driver takes far longer over each than this does.
std::vector<NumberedCorner> trianglesOnSamples(const Mesh& mesh, std::span<const Range> ranges,
                                               const mat4& clipFromMesh, const SampleGrid& grid);

}  // namespace diptych
