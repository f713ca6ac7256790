#pragma once

#include "diptych/core/image.hpp"

namespace diptych {

/// The paper's default: a 0.7 m wide 4K monitor seen from 0.7 m.
constexpr float flipPixelsPerDegree = 67;

/// The difference, from 0 to 1, that one sees at each pixel when flipping between two sRGB pictures. It follows
/// Andersson and others, "FLIP: A Difference Evaluator for Alternating Images" (2020).
BasicImage<float> flipErrors(const Image8& reference, const Image8& test);

}  // namespace diptych
