#pragma once

#include "diptych/scene/camera.hpp"

/// Each move starts from `camera`, which is what `settings` give now, and leaves them holding the new camera outright.
namespace diptych {

void holdCamera(Settings& settings, const Camera& camera);

/// Turns the eye about the target, towards the right and upwards, in degrees. It stops short of the poles.
void orbit(Settings& settings, const Camera& camera, dvec2 degrees);
/// Turns the target about the eye.
void lookAround(Settings& settings, const Camera& camera, dvec2 degrees);
/// Moves eye and target together, in the world.
void slide(Settings& settings, const Camera& camera, const dvec3& offset);
/// Scales the distance to the target, and a parallel view's height.
void zoom(Settings& settings, const Camera& camera, double factor);
/// Leaves the camera to frame the scene, from the direction that it has now.
void frameScene(Settings& settings, const Camera& camera);
void frameScene(Settings& settings, double azimuth, double elevation);

}  // namespace diptych
