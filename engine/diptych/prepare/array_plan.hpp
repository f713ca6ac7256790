#pragma once

#include <span>
#include <vector>

#include "diptych/core/math.hpp"

namespace diptych {

struct TextureShape {
    ivec2 size;
    bool isSrgb;
};

struct ArrayLimits {
    std::size_t arrays;
    int side;
    std::size_t layers;
    double texelsInArray;
    double texelsInAll;
};

struct ArrayPlan {
    TextureShape shape;
    std::vector<std::size_t> textures;  ///< One for each layer.
};

/// Shares textures out among a few arrays. They keep their size while there are few sizes; otherwise the smaller ones
/// are enlarged where that wastes least, and only what cannot fit is made smaller. Throws if there are too many.
std::vector<ArrayPlan> planArrays(std::span<const TextureShape> textures, const ArrayLimits& limits);

}  // namespace diptych
