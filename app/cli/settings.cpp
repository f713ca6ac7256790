#include "cli/commands.hpp"
#include "diptych/framing/rig.hpp"

namespace diptych {

ExitStatus runSettings() {
    fmt::print(
        "# Settings\n\n"
        "A setting has one name: it is the flag (`--fov=40`, `--camera-position=-1,2,3`, `--shadows=false`), the key "
        "under a\n"
        "scene file's `settings`, and the control in the viewer. Flags beat the file, and the file beats the defaults. "
        "A bare\n"
        "model gets a lighting rig, whose values stand in brackets. `diptych settings` prints this page.\n");
    constexpr std::array scopes{"Each pane has its own.", "All panes share the camera.", "All panes share these."};
    const Settings defaults;
    const Settings rig = rigFor({});
    const SettingGroup* group = nullptr;
    for (const Setting& setting : settingTable()) {
        if (std::exchange(group, setting.group) != setting.group) {
            fmt::print("\n## {}\n\n{}\n\n| Setting | Values | Default | Meaning |\n|---|---|---|---|\n", group->title,
                       scopes.at(static_cast<std::size_t>(group->scope)));
        }
        const std::string ofRig =
            sameSetting(setting, defaults, rig) ? "" : fmt::format(" ({})", formatSetting(setting, rig));
        fmt::print("| `{}` | {} | {}{} | {} |\n", setting.name, describeValues(setting),
                   formatSetting(setting, defaults), ofRig, setting.help);
    }
    return Done;
}

}  // namespace diptych
