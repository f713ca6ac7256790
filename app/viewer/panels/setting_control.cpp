#include "diptych/core/limits.hpp"
#include "diptych/io/image/environment_file.hpp"
#include "viewer/document/file_actions.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/ui/color_control.hpp"
#include "viewer/ui/widgets.hpp"

namespace diptych {
namespace {

/// A control for each kind of field.
struct Control {
    App& app;
    Settings& settings;

    void operator()(Switch member) const { ImGui::Checkbox("##on", &(settings.*member)); }

    void operator()(const Choice& choice) const {
        std::size_t index = choice.get(settings);
        ui::choice(index, choice.names);
        choice.set(settings, index);
    }

    template <class T>
    void operator()(const Number<T>& field) const {
        number(settings.*field.member, field);
    }

    void operator()(ColorField member) const { ui::color(settings.*member, limits::coordinate, 1); }

    void operator()(PointField member) const {
        const Camera camera =
            app.panes.view(app.activePane) != nullptr ? app.panes.view(app.activePane)->camera() : Camera();
        ui::optional(settings.*member, member == &Settings::cameraPosition ? camera.eye : camera.target,
                     [&](dvec3& point) { ui::drag(point, lengthSpeed()); });
    }

    void operator()(SizeField member) const {
        ivec2 size = settings.*member;
        if (!ImGui::InputInt2("##size", &size.x)) return;
        size = clamp(size, 1, limits::outputSide);
        settings.*member = {size.x, std::min(size.y, static_cast<int>(limits::outputPixels) / size.x)};
    }

    /// The environment is the only text.
    void operator()(TextField member) const {
        std::string& value = settings.*member;
        const bool isPath = isEnvironmentPath(value);
        std::vector<std::string_view> names(builtInEnvironments.begin(), builtInEnvironments.end());
        names.insert(names.end(), {"a colour", "a panorama..."});
        const std::size_t colorIndex = builtInEnvironments.size();
        const std::string file = fs::path(value).filename().string();
        if (isPath) names.emplace_back(file);
        std::optional<vec3> color = parseColor(value);
        const std::size_t current = isPath  ? names.size() - 1
                                    : color ? colorIndex
                                            : static_cast<std::size_t>(std::ranges::find(names, value) - names.begin());
        std::size_t index = current;
        ui::choice(index, names);
        if (const std::optional<vec3> before = color) {
            ui::color(*color, limits::coordinate, 2);
            if (color != before) value = fmt::format("{},{},{}", color->r, color->g, color->b);
        }
        if (index != current && index <= colorIndex) value = index < colorIndex ? names[index] : "0.5,0.5,0.5";
        if (index == colorIndex + 1) browseForEnvironment(app);
    }

    [[nodiscard]] double lengthSpeed() const { return app.renderer.stage().radius() / 200; }

    template <class T, class Field>
    void number(T& value, const Field& field) const {
        auto wide = static_cast<double>(value);
        if (field.sliderHigh == limits::coordinate) {
            ui::drag(std::span(&wide, 1), lengthSpeed(), field.low, field.high);
        } else {
            ui::slider(wide, field.low, field.high, field.sliderHigh, std::is_integral_v<T>);
        }
        value = static_cast<T>(wide);
    }

    template <class T, class Field>
    void number(std::optional<T>& value, const Field& field) const {
        double first = glm::mix(field.low, field.sliderHigh, std::is_integral_v<T> ? 0.0155 : 0.25);
        if (field.sliderHigh == limits::coordinate && app.panes.view(app.activePane) != nullptr) {
            // A length starts where it shows: the near plane cuts the front of the scene, and the far plane its back.
            const Camera& camera = app.panes.view(app.activePane)->camera();
            const double margin = app.renderer.stage().radius() / 4;
            const void* const which = &value;
            first = which == &settings.orthoHeight ? camera.heightAt(camera.targetDistance())
                                                   : camera.targetDistance() + (which == &settings.nearPlane  ? -margin
                                                                                : which == &settings.farPlane ? margin
                                                                                                              : 0);
        }
        ui::optional(value, static_cast<T>(std::max(first, field.low)), [&](T& given) { number(given, field); });
    }
};

}  // namespace

void showSetting(App& app, std::string_view name, std::string_view label) {
    const Setting& setting = findSetting(name);
    const Settings& original = app.workspace.original().panes.at(app.activePane);
    const std::string help = fmt::format("{}\n--{}", setting.help, setting.name);
    app.changeSettings([&](Settings& settings) {
        ui::beginRow(label.empty() ? ui::labelOf(name) : label, help);
        std::visit(Control{app, settings}, setting.field);
        if (ui::endRow(help, !sameSetting(setting, settings, original))) copySetting(setting, original, settings);
    });
}

}  // namespace diptych
