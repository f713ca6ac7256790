#pragma once

#include "diptych/core/math.hpp"

namespace diptych::ui {

/// A linear colour, picked in sRGB as RGB, HSV or HSL. Beside it stands its brightest channel, up to `high`.
void color(vec3& value, double high, double sliderHigh);

/// Hue, saturation and lightness, each from 0 to 1.
vec3 hslFromRgb(const vec3& rgb);
vec3 rgbFromHsl(const vec3& hsl);

}  // namespace diptych::ui
