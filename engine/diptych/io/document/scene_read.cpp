#include "diptych/core/limits.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/io/document/material_read.hpp"
#include "diptych/io/document/scene_file.hpp"
#include "diptych/io/image/environment_file.hpp"
#include "diptych/settings/values.hpp"

namespace diptych {
namespace {

using Keys = std::vector<std::string_view>;
constexpr double largest = limits::coordinate;

dvec3 readPoint(const JsonValue& value) {
    return value.numbers<3>(-largest, largest, false);
}

dvec3 readDirection(const JsonValue& value) {
    const dvec3 direction = readPoint(value);
    if (length(direction) < 1e-30) value.fail("a direction cannot be zero");
    return direction;
}

Placement readPlacement(const JsonValue& value) {
    Placement placement;
    if (const auto position = value.find("position")) placement.transform.position = readPoint(*position);
    if (const auto rotation = value.find("rotation")) placement.transform.rotation = readPoint(*rotation);
    if (const auto visible = value.find("visible")) placement.visible = visible->boolean();
    if (const auto scale = value.find("scale")) {
        placement.transform.scale = scale->numbers<3>(-1e9, 1e9, true);
        if (minComponent(abs(placement.transform.scale)) < 1e-9) scale->fail("a scale cannot be zero");
    }
    return placement;
}

Light readLight(const JsonValue& value) {
    value.allowOnly(
        Keys{"type", "position", "direction", "intensity", "radius", "angle", "softness", "size", "across"});
    const auto type = value.find("type");
    if (!type) value.fail(fmt::format("a light needs a type: {}", joined(lightTypeNames)));
    Light light{.type = static_cast<LightType>(type->choice(lightTypeNames))};
    if (const auto position = value.find("position")) light.position = readPoint(*position);
    if (const auto direction = value.find("direction")) light.direction = readDirection(*direction);
    if (const auto across = value.find("across")) light.across = readDirection(*across);
    if (const auto intensity = value.find("intensity")) light.intensity = intensity->numbers<3>(0, largest, true);
    if (const auto radius = value.find("radius")) light.radius = radius->number(0, light.hasPosition() ? largest : 45);
    if (const auto angle = value.find("angle")) light.angle = angle->number(0.01, 180);
    if (const auto softness = value.find("softness")) light.softness = softness->number(0, 1);
    if (const auto size = value.find("size")) light.size = size->numbers<2>(1e-12, largest, true);
    return light;
}

std::map<std::string, Overrides> readPanes(const JsonValue& value) {
    value.allowOnly(paneNames);
    std::map<std::string, Overrides> panes;
    for (const auto& pane : value.members()) {
        for (const auto& member : pane.second.members()) {
            const std::string text = member.second.asFlag();
            member.second.blameFor([&] { panes[pane.first].add(member.first, text); });
            if (findSetting(member.first).group->scope != Scope::Pane)
                member.second.fail("all panes share this setting, so it belongs under settings");
        }
    }
    return panes;
}

class SceneReader {
public:
    explicit SceneReader(SceneInputs& inputs) : inputs_(inputs) {}

    Document read(const JsonValue& root) {
        if (const auto version = root.find("version"); version && version->number(1, largest) != sceneFileVersion) {
            version->fail(fmt::format("this Diptych reads version {}; the file needs a newer one", sceneFileVersion));
        }
        root.allowOnly(Keys{"version", "objects", "materials", "lights", "settings", "panes"});
        scene().annotations.comments = root.comments();
        if (const auto panes = root.find("panes")) scene().annotations.panes = readPanes(*panes);
        if (const auto settings = root.find("settings")) readSettings(*settings);
        if (const auto lights = root.find("lights")) {
            for (const JsonValue& light : lights->elements()) scene().lights.push_back(readLight(light));
            if (scene().lights.size() > limits::lights)
                lights->fail(fmt::format("more than the limit of {}", limits::lights));
        }
        if (const auto materials = root.find("materials")) readMaterials(*materials);
        if (const auto objects = root.find("objects")) {
            for (const JsonValue& object : objects->elements()) scene().objects.push_back(readObject(object));
        }
        return std::move(document_);
    }

private:
    Scene& scene() { return document_.scene; }

    void readSettings(const JsonValue& settings) {
        for (const auto& member : settings.members()) {
            const std::string text = member.second.asFlag();
            member.second.blameFor([&] { parseSetting(findSetting(member.first), text, document_.settings); });
        }
        std::string& environment = document_.settings.environment;
        if (const auto value = settings.find("environment"); value && isEnvironmentPath(environment)) {
            environment = fs::absolute(inputs_.pathOf(environment)).string();
            value->blameFor([&] { environmentFiles(environment); });
        }
    }

    void readMaterials(const JsonValue& materials) {
        preloadMaps(materials, inputs_);
        for (const auto& [name, value] : materials.members()) {
            materialsByName_[name] = scene().materials.size();
            readMaterial(value, inputs_, scene().materials.emplace_back(Material{.name = name}));
        }
    }

    std::size_t materialNamed(const JsonValue& value) {
        const std::string name = value.text();
        if (const auto found = materialsByName_.find(name); found != materialsByName_.end()) return found->second;
        Keys known;
        for (const Material& preset : materialPresets()) {
            if (preset.name == name) return addMaterial(preset);
            known.push_back(preset.name);
        }
        for (const auto& entry : materialsByName_) known.push_back(entry.first);
        value.fail(
            fmt::format("there is no material {}; the nearest is {}", quote(name), quote(nearestWord(name, known))));
    }

    std::size_t addMaterial(const Material& material) {
        const auto [entry, isNew] = materialsByName_.try_emplace(material.name, scene().materials.size());
        if (isNew) scene().materials.push_back(material);
        return entry->second;
    }

    /// Calls `use(index, value)` for each member of `edits`, whose keys must be among `names`.
    template <class Use>
    static void forEachNamed(const JsonValue& edits, const Keys& names, const Use& use) {
        std::map<std::string, std::size_t> indices;
        for (std::size_t i = 0; i < names.size(); ++i) indices.emplace(names[i], i);
        for (const auto& [name, value] : edits.members()) {
            const auto found = indices.find(name);
            if (found == indices.end())
                value.fail(
                    fmt::format("the model has no {}, so this entry must be renamed or removed; the nearest is {}",
                                quote(name), quote(nearestWord(name, names))));
            use(found->second, value);
        }
    }

    /// Objects that use a model with the same edits share one copy of its materials.
    std::size_t materialsOf(const Model& model, const std::optional<JsonValue>& edits) {
        const auto [entry, isNew] =
            materialRuns_.try_emplace({&model, edits ? edits->dump() : ""}, scene().materials.size());
        const std::size_t first = entry->second;
        if (!isNew) return first;
        std::ranges::copy(model.materials, std::back_inserter(scene().materials));
        if (!edits) return first;
        Keys names;
        for (const Material& material : model.materials) names.push_back(material.name);
        forEachNamed(*edits, names, [&](std::size_t i, const JsonValue& edit) {
            readMaterial(edit, inputs_, scene().materials[first + i]);
        });
        return first;
    }

    Object readObject(const JsonValue& value) {
        const auto model = value.find("model");
        const auto shape = value.find("shape");
        value.allowOnly(Keys{"model", "shape", "name", "radius", "position", "rotation", "scale", "visible", "material",
                             "materials", "parts"});
        if (model.has_value() == shape.has_value()) value.fail("an object needs either a model or a shape");
        Object object{.placement = readPlacement(value)};
        if (model) object.model = model->blameFor([&, written = model->text()] { return inputs_.model(written); });
        if (shape) object.shape = static_cast<Shape>(shape->choice(shapeNames));
        const auto name = value.find("name");
        object.name = name ? name->text() : object.defaultName();
        if (const auto radius = value.find("radius")) {
            if (model || object.shape != Shape::Sphere) radius->fail("only a sphere has a radius; use scale");
            object.radius = radius->number(1e-9, largest);
        }

        const auto material = value.find("material");
        const auto edits = value.find("materials");
        if (edits && (shape || material))
            edits->fail("this edits a model's own materials, so it cannot go with a shape or a material");
        object.oneMaterial = shape || material;
        object.firstMaterial = material ? materialNamed(*material)
                               : shape  ? addMaterial({.name = "default"})
                                        : materialsOf(*object.model, edits);
        if (const auto parts = value.find("parts")) {
            if (shape) parts->fail("only a model has parts");
            const std::vector<std::string>& names = object.model->mesh->parts;
            forEachNamed(*parts, Keys(names.begin(), names.end()), [&](std::size_t part, const JsonValue& edit) {
                edit.allowOnly(Keys{"position", "rotation", "scale", "visible"});
                object.parts[static_cast<uint>(part)] = readPlacement(edit);
            });
        }
        return object;
    }

    SceneInputs& inputs_;
    Document document_;
    std::map<std::string, std::size_t> materialsByName_;
    std::map<std::pair<const Model*, std::string>, std::size_t> materialRuns_;
};

}  // namespace

Document parseScene(std::string_view text, const std::string& fileName, SceneInputs& inputs) {
    return SceneReader(inputs).read(JsonValue::parse(text, fileName));
}

}  // namespace diptych
