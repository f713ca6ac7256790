#include "flags.hpp"

#include "diptych/scene/rig_axes.hpp"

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
    const bool turns = flags.has("azimuth") || flags.has("elevation");
    if (flags.has("inside") && settings.inside) {
        settings.cameraPosition.reset();
        if (!flags.has("camera-target")) settings.cameraTarget.reset();
    } else if (turns && settings.cameraTarget) {
        const dvec3 away = *settings.cameraPosition - *settings.cameraTarget;
        const dvec2 angles = rigAngles(settings.up, away);
        const dvec3 direction = rigDirection(settings.up, flags.has("azimuth") ? settings.azimuth : angles.x,
                                             flags.has("elevation") ? settings.elevation : angles.y);
        settings.cameraPosition = *settings.cameraTarget + length(away) * direction;
    } else if (turns) {
        settings.cameraPosition.reset();
    }
}

}  // namespace diptych
