#include "common/flags.hpp"

#include "diptych/scene/rig_axes.hpp"
#include "diptych/scene/stager.hpp"

namespace diptych {

void applyFlags(const Overrides& flags, Document& document) {
    Settings& settings = document.settings;
    flags.applyTo(settings);
    for (auto& [name, pane] : document.scene.annotations.panes) {
        for (const Setting& setting : settingTable()) {
            if (flags.has(setting.name)) pane.remove(setting.name);
        }
    }
    if (!settings.cameraPosition || flags.has("camera-position")) return;
    if (flags.has("inside") && settings.inside) {
        settings.cameraPosition.reset();
        if (!flags.has("camera-target")) settings.cameraTarget.reset();
    } else if (flags.has("azimuth") || flags.has("elevation")) {
        const Settings shape{.up = settings.up, .leftHanded = settings.leftHanded, .detail = settings.detail};
        const dvec3 target = settings.cameraTarget.value_or(Stager().stage(document.scene, shape).bounds.center());
        const dvec3 away = *settings.cameraPosition - target;
        const dvec2 angles = rigAngles(settings.up, away);
        const dvec3 direction = rigDirection(settings.up, flags.has("azimuth") ? settings.azimuth : angles.x,
                                             flags.has("elevation") ? settings.elevation : angles.y);
        settings.cameraPosition = target + length(away) * direction;
    }
}

}  // namespace diptych
