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

/// That of the largest model.
Up upAxisOf(const Scene& scene) {
    const std::vector<const Model*> models = scene.models();
    const auto radius = [](const Model* model) { return model->mesh->bulk.value_or(model->mesh->bounds).radius(); };
    return models.empty() ? Up::Y : std::ranges::max(models, {}, radius)->up;
}

}  // namespace

Settings rigFor(const Scene& scene) {
    Settings settings{
        .ground = true, .environment = "studio", .ambient = vec3(0.3F), .keyLight = 0.65, .indoorLight = 0.6};
    settings.up = upAxisOf(scene);
    const Stage stage = Stager().stage(scene, settings);
    if (!lightsItself(stage)) return settings;

    // A lit room with a wall missing is meant to be seen through that wall, by its own light.
    const dvec3 up = worldFromRig(settings.up)[1];
    const dvec3 upperMiddle = stage.bounds.center() + up * stage.bounds.size() / 4.0;
    const std::optional<dvec3> opening = Enclosure(stage).onlyOpening(upperMiddle);
    if (!opening || dot(*opening, up) != 0) return settings;
    return {.azimuth = rigAngles(settings.up, *opening).x,
            .elevation = 0,
            .up = settings.up,
            .environment = "studio",
            .environmentStrength = 0.2,
            .ambient = vec3(0.1F),
            .exposure = 1};
}

}  // namespace diptych
