#pragma once

#include "diptych/settings/settings.hpp"

namespace diptych {

/// Turns the axes in which the rig is described, where Y is up and +Z is the front, into the world's.
dmat3 worldFromRig(Up up);

/// The unit vector at these angles, in degrees, from the front towards the right and above the horizon.
dvec3 rigDirection(Up up, double azimuth, double elevation);

/// The azimuth and elevation, in degrees, of a direction in the world.
dvec2 rigAngles(Up up, const dvec3& direction);

/// The height of the lowest point of `bounds`.
double floorHeight(Up up, const DBox& bounds);

}  // namespace diptych
