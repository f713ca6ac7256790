#include "viewer/document/editing.hpp"

#include <utility>

#include "diptych/io/image/environment_file.hpp"
#include "diptych/io/json/json_outline.hpp"
#include "diptych/scene/rig_axes.hpp"
#include "diptych/settings/values.hpp"
#include "system/platform.hpp"

namespace diptych {
namespace {

void setVisible(Scene& scene, const Selection& selection, bool visible) {
    place(scene, selection, {placementOf(scene, selection).transform, visible});
}

uint partCount(const Object& object) {
    return object.model ? static_cast<uint>(object.model->mesh->parts.size()) : 0;
}

}  // namespace

bool exists(const Scene& scene, const Selection& selection) {
    if (selection.object >= scene.objects.size()) return false;
    const Object& object = scene.objects[selection.object];
    return !selection.part || (object.model && *selection.part < object.model->mesh->parts.size());
}

Placement placementOf(const Scene& scene, const Selection& selection) {
    const Object& object = scene.objects[selection.object];
    if (!selection.part) return object.placement;
    const auto edit = object.parts.find(*selection.part);
    return edit != object.parts.end() ? edit->second : Placement();
}

void place(Scene& scene, const Selection& selection, const Placement& placement) {
    Object& object = scene.objects[selection.object];
    if (!selection.part) {
        object.placement = placement;
    } else if (placement == Placement()) {
        object.parts.erase(*selection.part);
    } else {
        object.parts[*selection.part] = placement;
    }
}

void isolate(Scene& scene, const Selection& selection) {
    for (std::size_t object = 0; object < scene.objects.size(); ++object)
        setVisible(scene, {object}, object == selection.object);
    for (uint part = 0; selection.part && part < partCount(scene.objects[selection.object]); ++part) {
        setVisible(scene, {selection.object, part}, part == selection.part);
    }
}

void showEverything(Scene& scene) {
    for (std::size_t object = 0; object < scene.objects.size(); ++object) {
        setVisible(scene, {object}, true);
        for (uint part = 0; part < partCount(scene.objects[object]); ++part) setVisible(scene, {object, part}, true);
    }
}

std::size_t materialOf(const Scene& scene, const Selection& selection) {
    const Object& object = scene.objects[selection.object];
    if (object.oneMaterial) return object.firstMaterial;
    const std::vector<Section>& sections = object.model->mesh->sections;
    const auto section = std::ranges::find(sections, selection.part.value_or(0), &Section::part);
    return object.firstMaterial + (section != sections.end() ? section->material : 0);
}

void applyPreset(Material& material, const Material& preset) {
    Material result = preset;
    result.name = material.name;
    material = std::move(result);
}

Light newLight(LightType type, const DBox& bounds, Up up) {
    const double reach = 1.5 * (bounds.radius() > 0 ? bounds.radius() : 1);
    const dvec3 towards = rigDirection(up, 50, 35);
    Light light{.type = type, .position = bounds.center() + reach * towards, .direction = -towards};
    if (type == LightType::Rect) light.size = dvec2(reach / 2);
    const double strength = type == LightType::Directional ? 1 : type == LightType::Rect ? 4 * pi : reach * reach;
    light.intensity = vec3(static_cast<float>(0.7 * strength));
    return light;
}

void removeLight(Scene& scene, std::size_t index) {
    for (const auto& [path, comment] : std::exchange(scene.annotations.comments, {})) {
        std::string moved = path;
        for (std::size_t later = index; later < scene.lights.size(); ++later) {
            const std::string own = elementPath("lights", later);
            if (!path.starts_with(own)) continue;
            moved = later == index ? "lights" : elementPath("lights", later - 1) + path.substr(own.size());
        }
        scene.annotations.comments.emplace(moved, comment);
    }
    scene.lights.erase(scene.lights.begin() + static_cast<std::ptrdiff_t>(index));
}

std::string renderCommand(std::span<const fs::path> files, const Settings& fileSettings, const Settings& settings) {
    std::string command = "diptych render";
    for (const fs::path& file : files)
        command.append(" ").append(platform::shellQuoted((fs::exists(file) ? fs::absolute(file) : file).string()));
    command += " -o picture.png";
    for (const Setting& setting : settingTable()) {
        if (sameSetting(setting, fileSettings, settings)) continue;
        std::string value = formatSetting(setting, settings);
        if (setting.name == "environment" && isEnvironmentPath(value)) value = fs::absolute(value).string();
        command.append(" ").append(platform::shellQuoted(fmt::format("--{}={}", setting.name, value)));
    }
    return command;
}

}  // namespace diptych
