#include "diptych/core/limits.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/io/document/material_read.hpp"
#include "diptych/io/document/name_index.hpp"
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

/// Adds the keys that are given at their defaults to `kept`.
Placement readPlacement(const JsonValue& value, std::set<std::string>& kept) {
    Placement placement;
    if (const auto position = value.find("position")) placement.transform.position = readPoint(*position);
    if (const auto rotation = value.find("rotation")) placement.transform.rotation = readPoint(*rotation);
    if (const auto visible = value.find("visible")) placement.visible = visible->boolean();
    if (const auto scale = value.find("scale")) {
        placement.transform.scale = scale->numbers<3>(-1e9, 1e9, true);
        if (minComponent(abs(placement.transform.scale)) < 1e-9) scale->fail("a scale cannot be zero");
    }
    const Transform& transform = placement.transform;
    for (const auto& [key, isDefault] : {std::pair("position", transform.position == dvec3(0)),
                                         {"rotation", transform.rotation == dvec3(0)},
                                         {"scale", transform.scale == dvec3(1)},
                                         {"visible", placement.visible}}) {
        if (const auto given = isDefault ? value.find(key) : std::nullopt) kept.insert(given->path());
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
        Overrides& own = panes[pane.first];
        for (const auto& member : pane.second.members()) {
            const std::string text = member.second.asFlag();
            member.second.blameFor([&] { own.add(member.first, text); });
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
        keepKeys(root);
        if (const auto panes = root.find("panes")) {
            scene().annotations.panes = readPanes(*panes);
            keepKeys(*panes);
            for (const auto& [name, pane] : panes->members()) keepKeys(pane);
        }
        if (const auto settings = root.find("settings")) readSettings(*settings);
        if (const auto lights = root.find("lights")) {
            for (const JsonValue& light : lights->elements()) {
                scene().lights.push_back(readLight(light));
                keepKeys(light);
            }
            if (scene().lights.size() > limits::lights)
                lights->fail(fmt::format("more than the limit of {}", limits::lights));
        }
        if (const auto materials = root.find("materials")) readMaterials(*materials);
        if (const auto objects = root.find("objects")) {
            for (const JsonValue& object : objects->elements()) scene().objects.push_back(readObject(object));
        }
        materials_.loadMaps(scene());
        return std::move(document_);
    }

private:
    Scene& scene() { return document_.scene; }
    std::set<std::string>& keptKeys() { return scene().annotations.keys; }

    void keepKeys(const JsonValue& value) {
        for (const auto& [key, member] : value.members()) keptKeys().insert(member.path());
    }

    void readSettings(const JsonValue& settings) {
        keepKeys(settings);
        for (const auto& member : settings.members()) {
            const std::string text = member.second.asFlag();
            member.second.blameFor([&] { parseSetting(findSetting(member.first), text, document_.settings); });
        }
        std::string& environment = document_.settings.environment;
        if (const auto value = settings.find("environment"); value && isEnvironmentPath(environment)) {
            environment = inputs_.absolutePathOf(environment);
            value->blameFor([&] { environmentFiles(environment); });
        }
    }

    void readMaterials(const JsonValue& materials) {
        for (const auto& [name, value] : materials.members()) {
            materialsByName_[name] = scene().materials.size();
            scene().materials.emplace_back();
            setMaterial(scene(), scene().materials.size() - 1, {.name = name}, materials_.read(value));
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

    /// Objects that use a model with the same edits share one copy of its materials.
    void readModelMaterials(Object& object, const std::optional<JsonValue>& edits) {
        const Model& model = *object.model;
        const auto [entry, isNew] =
            materialRuns_.try_emplace({&model, edits ? edits->dump() : ""}, scene().materials.size());
        object.firstMaterial = entry->second;
        if (!isNew) return;
        std::ranges::copy(model.materials, std::back_inserter(scene().materials));
        if (!edits) return;
        for (const auto& [name, value] : edits->members()) {
            const MaterialEdit edit = materials_.read(value);
            if (edit.keys.none()) keptKeys().insert(value.path());
            setModelMaterial(scene(), object, name, edit, names_);
        }
    }

    void readParts(const JsonValue& parts, Object& object) {
        for (const auto& [name, value] : parts.members()) {
            value.allowOnly(Keys{"position", "rotation", "scale", "visible"});
            const std::size_t keptBefore = keptKeys().size();
            const Placement placement = readPlacement(value, keptKeys());
            if (placement == Placement() || keptKeys().size() > keptBefore) keptKeys().insert(value.path());
            const auto part = names_.part(*object.model, name);
            (part ? object.parts[*part] : object.lostParts[name]) = placement;
        }
    }

    Object readObject(const JsonValue& value) {
        const auto model = value.find("model");
        const auto shape = value.find("shape");
        value.allowOnly(Keys{"model", "shape", "name", "radius", "position", "rotation", "scale", "visible", "material",
                             "materials", "parts"});
        if (model.has_value() == shape.has_value()) value.fail("an object needs either a model or a shape");
        Object object{.placement = readPlacement(value, keptKeys())};
        if (model) object.model = model->blameFor([&, written = model->text()] { return inputs_.model(written); });
        if (shape) object.shape = static_cast<Shape>(shape->choice(shapeNames));
        for (const char* key : {"name", "radius", "materials", "parts"}) {
            if (const auto given = value.find(key)) keptKeys().insert(given->path());
        }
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
        if (object.oneMaterial) {
            object.firstMaterial = material ? materialNamed(*material) : addMaterial({.name = "default"});
        } else {
            readModelMaterials(object, edits);
        }
        if (const auto parts = value.find("parts")) {
            if (shape) parts->fail("only a model has parts");
            readParts(*parts, object);
        }
        return object;
    }

    SceneInputs& inputs_;
    Document document_;
    MaterialReader materials_{inputs_, document_.scene.annotations.keys};
    NameIndex names_;
    std::map<std::string, std::size_t> materialsByName_;
    std::map<std::pair<const Model*, std::string>, std::size_t> materialRuns_;
};

}  // namespace

Document parseScene(std::string_view text, const std::string& fileName, SceneInputs& inputs) {
    return SceneReader(inputs).read(JsonValue::parse(text, fileName));
}

}  // namespace diptych
