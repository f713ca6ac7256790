#include "diptych/framing/rig.hpp"

#include "diptych/framing/enclosure.hpp"
#include "diptych/scene/emitters.hpp"
#include "diptych/scene/rig_axes.hpp"
#include "diptych/scene/stager.hpp"

namespace diptych {
namespace {

/// Whether the emitters would light a room of the stage's size to a tenth of white or more.
bool lightsItself(const Stage& stage) {
    double power = 0;
    for (const Emitter& emitter : findEmitters(stage)) power += emitter.power();
    return power > 0.1 * stage.bounds.halfArea();
}

}  // namespace

Settings rigFor(const Scene& scene) {
    Settings settings{
        .ground = true, .environment = "studio", .ambient = vec3(0.3F), .keyLight = 0.65, .indoorLight = 0.6};
    const Stage stage = Stager().stage(scene, settings);
    if (!lightsItself(stage)) return settings;

    // A lit room with a wall missing is meant to be seen through that wall, by its own light.
    const dvec3 upperMiddle = stage.bounds.center() + dvec3(0, stage.bounds.size().y / 4, 0);
    const std::optional<dvec3> opening = Enclosure(stage).onlyOpening(upperMiddle);
    if (!opening || opening->y != 0) return settings;
    return {.azimuth = rigAngles(Up::Y, *opening).x,
            .elevation = 0,
            .environment = "studio",
            .environmentStrength = 0.2,
            .ambient = vec3(0.1F),
            .exposure = 1};
}

}  // namespace diptych
