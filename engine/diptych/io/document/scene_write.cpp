#include <nlohmann/json.hpp>

#include "diptych/core/limits.hpp"
#include "diptych/core/overloaded.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/io/document/material_edit.hpp"
#include "diptych/io/document/scene_file.hpp"
#include "diptych/io/document/written_path.hpp"
#include "diptych/io/image/environment_file.hpp"
#include "diptych/scene/patterns.hpp"
#include "diptych/settings/values.hpp"

namespace diptych {
namespace {

template <class T>
Json toJson(const T& value) {
    return value;
}

/// No reader takes a larger number, and a drag or a zoom can make one.
Json toJson(double value) {
    return std::clamp(value, -limits::coordinate, limits::coordinate);
}

/// By way of its shortest text, so that 0.8F is not written as 0.800000011920929.
Json toJson(float value) {
    return toJson(parseNumber(fmt::format("{}", value)).value_or(0));
}

template <int N, class T>
Json toJson(const glm::vec<N, T>& vector) {
    Json list = Json::array();
    for (int i = 0; i < N; ++i) list.push_back(toJson(vector[i]));
    return list;
}

template <class T>
Json toJson(const std::optional<T>& value) {
    return value ? toJson(*value) : Json();
}

Json toJson(Channel channel) {
    return channelNames.at(static_cast<std::size_t>(channel));
}

/// A place in the file, such as `objects[2].scale`, that knows whether the scene's own file had it.
class Place {
public:
    explicit Place(const std::set<std::string>& kept, std::string path = "") : kept_(kept), path_(std::move(path)) {}

    Place operator/(std::string_view key) const { return Place(kept_, memberPath(path_, key)); }
    Place operator[](std::size_t index) const { return Place(kept_, elementPath(path_, index)); }
    [[nodiscard]] bool had(std::string_view key) const { return kept_.contains(memberPath(path_, key)); }

private:
    const std::set<std::string>& kept_;
    std::string path_;
};

/// Gathers the members of `value` that differ from their defaults, or that the file had.
template <class T>
struct Members {
    const T& value;
    const Place& place;
    Json& json;

    template <class Member>
    void operator()(std::string_view key, Member T::* member) const {
        if (value.*member != T().*member || place.had(key)) json[key] = toJson(value.*member);
    }
};

Json mapJson(const Map& map, const std::string& source, std::optional<bool> isHeights, const Place& place,
             const fs::path& folder) {
    Json json{{"file", source.starts_with(patternPrefix) ? source : writePath(source, folder)}};
    const Members<Map> add{map, place, json};
    add("scale", &Map::scale);
    add("offset", &Map::offset);
    add("base", &Map::base);
    add("gain", &Map::gain);
    add("clamp", &Map::clamp);
    add("sharp", &Map::sharp);
    add("channel", &Map::channel);
    if (isHeights) json["as"] = *isHeights ? "heights" : "normals";
    return json.size() == 1 && !place.had("file") ? json["file"] : json;
}

Json materialJson(const MaterialEdit& edit, const Place& place, const fs::path& folder) {
    Json json = Json::object();
    for (std::size_t key = 0; const MaterialField& field : materialFields()) {
        if (edit.keys[key++])
            json[field.name] = std::visit([&](auto member) { return toJson(edit.values.*member); }, field.member);
    }
    for (const MapSlot slot : mapSlots()) {
        if (!edit.keys[keyOf(slot)]) continue;
        const std::optional<MissingMap> named = describeMap(edit.values, edit.annotation, slot);
        json[nameOf(slot)] =
            named ? mapJson(named->map, named->source, named->isHeights, place / nameOf(slot), folder) : Json();
    }
    return json;
}

void addPlacement(const Placement& placement, const Place& place, Json& json) {
    const Members<Transform> add{placement.transform, place, json};
    add("position", &Transform::position);
    add("rotation", &Transform::rotation);
    add("scale", &Transform::scale);
    Members<Placement>{placement, place, json}("visible", &Placement::visible);
}

Json lightJson(const Light& light, const Place& place) {
    Json json{{"type", lightTypeNames.at(static_cast<std::size_t>(light.type))}};
    const Members<Light> add{light, place, json};
    add("position", &Light::position);
    add("direction", &Light::direction);
    add("intensity", &Light::intensity);
    add("radius", &Light::radius);
    add("angle", &Light::angle);
    add("softness", &Light::softness);
    add("size", &Light::size);
    add("across", &Light::across);
    return json;
}

Json settingJson(const Setting& setting, const Settings& settings) {
    const auto asText = [&] { return Json(formatSetting(setting, settings)); };
    const auto inRange = [&]<class T>(const Number<T>& number) {
        const Json value = toJson(settings.*number.member);
        return value.is_number_float() ? Json(std::clamp(value.get<double>(), number.low, number.high)) : value;
    };
    return std::visit(Overloaded{[&](const Choice&) { return asText(); }, [&](SizeField) { return asText(); }, inRange,
                                 [&]<class T>(T Settings::* member) { return toJson(settings.*member); }},
                      setting.field);
}

Json paneJson(const Overrides& pane) {
    Settings values;
    pane.applyTo(values);
    Json json = Json::object();
    for (const Setting& setting : settingTable()) {
        if (pane.has(setting.name)) json[setting.name] = settingJson(setting, values);
    }
    return json;
}

Json settingsJson(const Settings& settings, const Place& place, const fs::path& folder) {
    Json json = Json::object();
    for (const Setting& setting : settingTable()) {
        if (!sameSetting(setting, settings, Settings()) || place.had(setting.name))
            json[setting.name] = settingJson(setting, settings);
    }
    if (isEnvironmentPath(settings.environment)) {
        const std::string path = writePath(settings.environment, folder);
        json["environment"] = isEnvironmentPath(path) ? path : "./" + path;
    }
    return json;
}

/// Adds a member without the search that `operator[]` makes, which would take quadratic time.
void appendMember(Json& object, const std::string& key, Json value) {
    object.get_ref<Json::object_t&>().emplace_back(key, std::move(value));
}

class SceneWriter {
public:
    SceneWriter(const Scene& scene, const fs::path& folder) : scene_(scene), folder_(folder) {}

    Json write(const Settings& settings) {
        Json objects = Json::array();
        std::vector<bool> isModels(scene_.materials.size());
        for (const Object& object : scene_.objects) {
            objects.push_back(objectJson(object, (root_ / "objects")[objects.size()]));
            if (!object.oneMaterial)
                std::fill_n(isModels.begin() + static_cast<std::ptrdiff_t>(object.firstMaterial),
                            object.materialCount(), true);
        }
        // Materials that nothing uses are still the user's work.
        for (std::size_t index = 0; index < isModels.size(); ++index) {
            if (!isModels[index]) listMaterial(index);
        }
        Json lights = Json::array();
        for (const Light& light : scene_.lights) lights.push_back(lightJson(light, (root_ / "lights")[lights.size()]));
        Json panes = Json::object();
        for (const auto& [name, pane] : scene_.annotations.panes) panes[name] = paneJson(pane);

        Json json{{"version", sceneFileVersion}};
        json["objects"] = std::move(objects);
        addGroup(json, root_, "materials", std::move(materials_));
        addGroup(json, root_, "lights", std::move(lights));
        json["settings"] = settingsJson(settings, root_ / "settings", folder_);
        addGroup(json, root_, "panes", std::move(panes));
        return json;
    }

private:
    /// An empty one is left out, unless the file had it.
    static void addGroup(Json& json, const Place& place, const std::string& key, Json group) {
        if (!group.empty() || place.had(key)) appendMember(json, key, std::move(group));
    }

    /// Lists the material under a name that no other has, and returns that.
    const std::string& listMaterial(std::size_t index) {
        const auto [entry, isNew] = names_.try_emplace(index);
        std::string& name = entry->second;
        if (isNew) {
            name = taken_.add(scene_.materials[index].name, index);
            appendMember(materials_, name,
                         materialJson(materialEditOf(scene_, index, {}), root_ / "materials" / name, folder_));
        }
        return name;
    }

    /// Objects that share a model's materials get the same text, and so share them when they are read.
    const Json& modelMaterialsJson(const Object& object, const Place& place) {
        const auto [entry, isNew] = runs_.try_emplace(object.firstMaterial, Json::object());
        Json& json = entry->second;
        if (!isNew) return json;
        const auto add = [&](const std::string& name, const MaterialEdit& edit) {
            addGroup(json, place, name, materialJson(edit, place / name, folder_));
        };
        for (std::size_t index = object.firstMaterial; const Material& own : object.model->materials)
            add(own.name, materialEditOf(scene_, index++, own));
        for (const auto& [name, edit] : object.lostMaterials) add(name, edit);
        return json;
    }

    static Json partsJson(const Object& object, const Place& place) {
        Json json = Json::object();
        const auto add = [&](const std::string& name, const Placement& placement) {
            Json edits = Json::object();
            addPlacement(placement, place / name, edits);
            addGroup(json, place, name, std::move(edits));
        };
        for (const auto& [part, placement] : object.parts) add(object.model->mesh->parts[part], placement);
        for (const auto& [name, placement] : object.lostParts) add(name, placement);
        return json;
    }

    Json objectJson(const Object& object, const Place& place) {
        Json json = object.model ? Json{{"model", writePath(object.model->path, folder_)}}
                                 : Json{{"shape", shapeNames.at(static_cast<std::size_t>(object.shape))}};
        if (object.name != object.defaultName() || place.had("name")) json["name"] = object.name;
        if (!object.model && object.shape == Shape::Sphere)
            Members<Object>{object, place, json}("radius", &Object::radius);
        addPlacement(object.placement, place, json);
        if (object.oneMaterial) {
            json["material"] = listMaterial(object.firstMaterial);
        } else {
            addGroup(json, place, "materials", modelMaterialsJson(object, place / "materials"));
        }
        if (object.model) addGroup(json, place, "parts", partsJson(object, place / "parts"));
        return json;
    }

    const Scene& scene_;
    const fs::path& folder_;
    const Place root_{scene_.annotations.keys};
    Json materials_ = Json::object();
    std::map<std::size_t, std::string> names_;
    UniqueNames taken_;
    std::map<std::size_t, Json> runs_;  ///< By their first material.
};

}  // namespace

std::string formatScene(const Document& document, const fs::path& folder) {
    return formatJson(SceneWriter(document.scene, folder).write(document.settings),
                      document.scene.annotations.comments);
}

Json describeMaterial(const Material& material) {
    MaterialEdit whole{material, MaterialKeys().set()};
    whole.values.shininess = material.effectiveShininess();
    whole.values.roughness = material.effectiveRoughness();
    const std::set<std::string> noKeys;
    Json json{{"name", material.name}};
    json.update(materialJson(whole, Place(noKeys), {}));
    return json;
}

}  // namespace diptych
