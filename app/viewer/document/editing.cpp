#include "viewer/document/editing.hpp"

#include <utility>

#include "diptych/io/image/environment_file.hpp"
#include "diptych/io/json/json_outline.hpp"
#include "diptych/scene/rig_axes.hpp"
#include "diptych/settings/values.hpp"
#include "system/platform.hpp"
#include "viewer/document/folders.hpp"

namespace diptych {
namespace {

void addPlacement(const Scene& scene, const Selection& selection, const Placement& placement, ScenePatch& patch) {
    if (!selection.part) {
        patch.objects[selection.object] = placement;
    } else {
        patch.parts[{selection.object, scene.objects[selection.object].model->mesh->parts[*selection.part]}] =
            placement;
    }
}

void addVisible(const Scene& scene, const Selection& selection, bool visible, ScenePatch& patch) {
    const Placement placement = placementOf(scene, selection);
    if (placement.visible != visible) addPlacement(scene, selection, {placement.transform, visible}, patch);
}

uint partCount(const Object& object) {
    return object.model ? static_cast<uint>(object.model->mesh->parts.size()) : 0;
}

/// `drops(slot)` says which of its missing maps go.
template <class Drops>
void setMaterialValues(Workspace& workspace, std::size_t index, const Material& material, const Drops& drops) {
    const Scene& scene = workspace.scene();
    const Material base = workspace.patcher().baseOf(scene, index);
    MaterialAnnotation annotation = materialEditOf(scene, index, base).annotation;
    std::erase_if(annotation.missingMaps, [&](const auto& missing) { return drops(missing.first); });
    ScenePatch patch;
    patch.materials[workspace.patcher().nameOf(scene, index)] = materialEditOf(material, std::move(annotation), base);
    workspace.change(patch);
}

void changeLighting(Workspace& workspace, Lighting lighting) {
    ScenePatch patch;
    patch.lighting[{}] = std::move(lighting);
    workspace.change(patch);
}

/// Where what stood at `path` among `count` lights belongs once one is removed.
std::string placeWithoutLight(const std::string& path, std::size_t removed, std::size_t count) {
    for (std::size_t later = removed; later < count; ++later) {
        const std::string own = elementPath("lights", later);
        if (path.starts_with(own))
            return later == removed ? "lights" : elementPath("lights", later - 1) + path.substr(own.size());
    }
    return path;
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

void place(Workspace& workspace, const Selection& selection, const Placement& placement) {
    ScenePatch patch;
    addPlacement(workspace.scene(), selection, placement, patch);
    workspace.change(patch);
}

void isolate(Workspace& workspace, const Selection& selection) {
    const Scene& scene = workspace.scene();
    ScenePatch patch;
    for (std::size_t object = 0; object < scene.objects.size(); ++object)
        addVisible(scene, {object}, object == selection.object, patch);
    for (uint part = 0; selection.part && part < partCount(scene.objects[selection.object]); ++part)
        addVisible(scene, {selection.object, part}, part == selection.part, patch);
    workspace.change(patch);
}

void showEverything(Workspace& workspace) {
    const Scene& scene = workspace.scene();
    ScenePatch patch;
    for (std::size_t object = 0; object < scene.objects.size(); ++object) {
        addVisible(scene, {object}, true, patch);
        for (const auto& [part, placement] : scene.objects[object].parts)
            addVisible(scene, {object, part}, true, patch);
    }
    workspace.change(patch);
}

std::size_t materialOf(const Scene& scene, const Selection& selection) {
    const Object& object = scene.objects[selection.object];
    if (object.oneMaterial) return object.firstMaterial;
    const std::vector<Section>& sections = object.model->mesh->sections;
    const auto section = std::ranges::find(sections, selection.part.value_or(0), &Section::part);
    return object.firstMaterial + (section != sections.end() ? section->material : 0);
}

void changeMaterial(Workspace& workspace, std::size_t index, const Material& material) {
    setMaterialValues(workspace, index, material, [&](MapSlot slot) { return material.has(slot); });
}

void removeMap(Workspace& workspace, std::size_t index, MapSlot slot) {
    Material material = workspace.scene().materials[index];
    material.map(slot) = {};
    setMaterialValues(workspace, index, material, [&](MapSlot other) { return other == slot; });
}

const MissingMap* missingMap(const Scene& scene, std::size_t index, MapSlot slot) {
    const auto annotation = scene.annotations.materials.find(index);
    if (annotation == scene.annotations.materials.end()) return nullptr;
    const auto missing = annotation->second.missingMaps.find(slot);
    return missing != annotation->second.missingMaps.end() ? &missing->second : nullptr;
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

void changeLight(Workspace& workspace, std::size_t index, const Light& light) {
    Lighting lighting = lightingOf(workspace.scene());
    lighting.lights.resize(std::max(lighting.lights.size(), index + 1));
    lighting.lights[index] = light;
    changeLighting(workspace, std::move(lighting));
}

void removeLight(Workspace& workspace, std::size_t index) {
    Lighting lighting = lightingOf(workspace.scene());
    const std::size_t count = lighting.lights.size();
    for (const auto& [path, comment] : std::exchange(lighting.comments, {}))
        lighting.comments.emplace(placeWithoutLight(path, index, count), comment);
    for (const std::string& path : std::exchange(lighting.keys, {}))
        lighting.keys.insert(placeWithoutLight(path, index, count));
    lighting.lights.erase(lighting.lights.begin() + static_cast<std::ptrdiff_t>(index));
    changeLighting(workspace, std::move(lighting));
}

std::string renderCommand(std::span<const fs::path> files, const Settings& fileSettings, const Settings& settings) {
    std::string command = "diptych render";
    for (const fs::path& file : files) command.append(" ").append(platform::shellQuoted(fromAnywhere(file).string()));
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
