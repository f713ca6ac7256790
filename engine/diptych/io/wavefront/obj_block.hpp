#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "diptych/core/color.hpp"
#include "diptych/scene/report.hpp"

namespace diptych {

/// The position, texture coordinate and normal of an element's corner: from 1, or 0 for none.
using ObjCorner = ivec3;

enum class ObjElementKind { Face, Line, Points };

struct ObjElement {
    uint line;
    uint cornerCount;
    ObjElementKind kind;
};

/// A statement that holds for the elements after it.
struct ObjState {
    enum class Kind { Library, Material, Object, Group, Smoothing };

    Kind kind;
    std::string text;
    std::size_t firstElement;
    std::size_t line;
};

/// Positions that stand on consecutive lines.
struct PositionRun {
    std::size_t firstPosition;
    std::size_t firstLine;
};

/// What one block of an OBJ file says. Blocks are read independently, so lines count from the block's start.
struct ObjBlock {
    std::vector<dvec3> positions;  ///< Infinite where the file has NaN.
    std::vector<PositionRun> positionRuns;
    std::vector<vec2> uvs;
    std::vector<uint> normals;  ///< Packed; `noNormal` for one with no direction.
    std::vector<vec3> colors;   ///< As written, for the first positions; negative for one that has none.
    std::vector<Rgba8> polypaint;

    std::vector<ObjElement> elements;
    std::vector<ObjCorner> corners;
    /// The components, as 3 * corner + component, whose index was negative and now counts from the block's start.
    std::vector<std::size_t> relative;
    std::vector<ObjState> states;

    std::size_t lineCount = 0;
    Report report;
    Note failure;  ///< Why reading stopped, if `what` is not empty.
};

ObjBlock parseObjBlock(std::string_view text);

}  // namespace diptych
