#pragma once

#include <array>
#include <string>
#include <string_view>

#include "diptych/metrics/metrics.hpp"
#include "diptych/settings/settings.hpp"

namespace diptych {

/// From two pictures that agree, each step adds one thing that a tracer does differently.
enum class ComparisonStep { Matched, Shadows, Reflection, Refraction, Indirect };
constexpr std::array<std::string_view, 5> comparisonStepNames{"matched", "shadows", "reflection", "refraction",
                                                              "indirect"};

void applyStep(ComparisonStep step, Settings& raster, Settings& traced);

/// The step that the two are at, if they are at one.
std::optional<ComparisonStep> stepOf(const Settings& raster, const Settings& traced);

/// A few words that tell one picture of a comparison from another, as in "Whitted, Gouraud".
std::string captionOf(const Settings& settings);

/// Its three figures, on one line.
std::string describe(const Difference& difference);

}  // namespace diptych
