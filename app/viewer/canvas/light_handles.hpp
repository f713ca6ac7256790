#pragma once

#include "viewer/app.hpp"
#include "viewer/canvas/projector.hpp"

/// The lights' grips in the picture. The rig's key light has the index past the scene's last.
namespace diptych {

void markLights(App& app, const Projector& projector);

/// The light whose grip is at this point of the interface.
std::optional<std::size_t> lightAt(App& app, const Projector& projector, vec2 point);

/// Moves `App::light` along with the pointer.
void dragLight(App& app, const Projector& projector, vec2 motion);

}  // namespace diptych
