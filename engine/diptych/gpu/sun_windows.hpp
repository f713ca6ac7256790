#pragma once

#include "diptych/gpu/shot.hpp"

namespace diptych {

/// What one map of a directional light covers: a square beam, in the light's axes about the stage's origin.
struct SunWindow {
    dvec3 middle{0};
    double halfWidth = 0;
    double depthRange = 0;

    bool operator==(const SunWindow&) const = default;
};

/// Z points to the light.
dmat4 lightFromWorld(const Stage& stage, const dvec3& direction);

/// A window on the whole stage and, where the camera looks at a small part of that, up to `most - 1` ever finer ones
/// around that part. They do not move as the camera orbits, and otherwise only in steps.
std::vector<SunWindow> sunWindows(const Stage& stage, const Shot& shot, const dvec3& direction, int most);

}  // namespace diptych
