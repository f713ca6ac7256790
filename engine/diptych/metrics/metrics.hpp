#pragma once

#include "diptych/core/image.hpp"

namespace diptych {

/// How two pictures differ, as they are displayed.
struct Difference {
    double rmse = 0;  ///< Of the sRGB values, from 0 to 1.
    double psnr = 0;  ///< In decibels; infinite for equal pictures.
    double flip = 0;  ///< The mean of `flipMap`.
    BasicImage<float> flipMap;
};

/// The pictures must be of one size. Transparent parts are seen over black.
Difference measureDifference(const Image8& left, const Image8& right);

/// Errors from 0 to 1, painted from black through purple and orange to pale yellow.
Image8 paintErrors(const BasicImage<float>& errors);

}  // namespace diptych
