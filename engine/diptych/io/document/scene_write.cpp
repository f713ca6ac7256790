#include <nlohmann/json.hpp>

#include "diptych/core/limits.hpp"
#include "diptych/core/overloaded.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/core/unicode.hpp"
#include "diptych/io/document/scene_file.hpp"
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

/// Gathers the members of `value` that differ from those of `base`.
template <class T>
struct Changes {
    const T& value;
    const T& base;
    Json& json;

    template <class Member>
    void operator()(std::string_view key, Member T::* member) const {
        if (value.*member != base.*member) json[key] = toJson(value.*member);
    }
};

/// An empty `folder` leaves paths as they are.
std::string pathFrom(const fs::path& folder, const std::string& path) {
    if (folder.empty() || path.starts_with(patternPrefix)) return path;
    // The file itself may be a link, and a model finds its materials beside the link.
    const fs::path file = fs::absolute(path);
    std::string relative =
        (fs::proximate(file.parent_path(), folder) / file.filename()).lexically_normal().generic_string();
    if (validUtf8(relative) != relative)
        throw Error("{}: a scene file cannot name it, since the path is not UTF-8", path);
    return relative;
}

Json mapJson(const Map& map, MapSlot slot, const fs::path& folder) {
    if (!map.texture) return {};
    Json json{{"file", pathFrom(folder, map.texture->source)}};
    const Map defaults;
    const Changes<Map> add{map, defaults, json};
    add("scale", &Map::scale);
    add("offset", &Map::offset);
    add("base", &Map::base);
    add("gain", &Map::gain);
    add("clamp", &Map::clamp);
    if (slot == MapSlot::Bump) json["as"] = map.texture->slopeScale > 0 ? "heights" : "normals";
    return json.size() == 1 ? json["file"] : json;
}

Json materialJson(const Material& material, const Material& base, const fs::path& folder) {
    Json json = Json::object();
    const Changes<Material> add{material, base, json};
    for (const MaterialField& field : materialFields())
        std::visit([&](auto member) { add(field.name, member); }, field.member);
    for (std::size_t slot = 0; slot < mapNames.size(); ++slot) {
        const Map& map = material.maps.at(slot);
        if (map != base.maps.at(slot)) json[mapNames.at(slot)] = mapJson(map, static_cast<MapSlot>(slot), folder);
    }
    return json;
}

void addPlacement(const Placement& placement, Json& json) {
    const Transform identity;
    const Changes<Transform> add{placement.transform, identity, json};
    add("position", &Transform::position);
    add("rotation", &Transform::rotation);
    add("scale", &Transform::scale);
    if (!placement.visible) json["visible"] = false;
}

Json lightJson(const Light& light) {
    Json json{{"type", lightTypeNames.at(static_cast<std::size_t>(light.type))}};
    const Light defaults;
    const Changes<Light> add{light, defaults, json};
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

Json settingsJson(const Settings& settings, const fs::path& folder) {
    Json json = Json::object();
    for (const Setting& setting : settingTable()) {
        if (!sameSetting(setting, settings, Settings())) json[setting.name] = settingJson(setting, settings);
    }
    if (isEnvironmentPath(settings.environment)) {
        const std::string path = pathFrom(folder, settings.environment);
        json["environment"] = isEnvironmentPath(path) ? path : "./" + path;
    }
    return json;
}

/// Adds a member without the search that `operator[]` makes, which would take quadratic time.
void appendMember(Json& object, const std::string& key, Json value) {
    if (object.is_null()) object = Json::object();
    object.get_ref<Json::object_t&>().emplace_back(key, std::move(value));
}

class SceneWriter {
public:
    SceneWriter(const Scene& scene, const fs::path& folder) : scene_(scene), folder_(folder) {}

    Json write(const Settings& settings) {
        Json objects = Json::array();
        std::vector<bool> isModels(scene_.materials.size());
        for (const Object& object : scene_.objects) {
            objects.push_back(objectJson(object));
            if (!object.oneMaterial)
                std::fill_n(isModels.begin() + static_cast<std::ptrdiff_t>(object.firstMaterial),
                            object.materialCount(), true);
        }
        // Materials that nothing uses are still the user's work.
        for (std::size_t index = 0; index < isModels.size(); ++index) {
            if (!isModels[index]) nameOf(index);
        }
        Json json{{"version", sceneFileVersion}, {"objects", objects}};
        if (!materials_.empty()) json["materials"] = materials_;
        for (const Light& light : scene_.lights) json["lights"].push_back(lightJson(light));
        json["settings"] = settingsJson(settings, folder_);
        for (const auto& [name, pane] : scene_.annotations.panes) json["panes"][name] = paneJson(pane);
        return json;
    }

private:
    /// Lists the material under a name that no other has.
    const std::string& nameOf(std::size_t index) {
        const auto [entry, isNew] = names_.try_emplace(index);
        if (isNew) {
            entry->second = taken_.add(scene_.materials[index].name, index);
            appendMember(materials_, entry->second, materialJson(scene_.materials[index], Material(), folder_));
        }
        return entry->second;
    }

    Json objectJson(const Object& object) {
        Json json = object.model ? Json{{"model", pathFrom(folder_, object.model->path.string())}}
                                 : Json{{"shape", shapeNames.at(static_cast<std::size_t>(object.shape))}};
        if (object.name != object.defaultName()) json["name"] = object.name;
        if (object.radius != 1) json["radius"] = object.radius;
        addPlacement(object.placement, json);
        if (object.oneMaterial) json["material"] = nameOf(object.firstMaterial);
        for (std::size_t i = 0; !object.oneMaterial && i < object.materialCount(); ++i) {
            const Material& loaded = object.model->materials[i];
            Json edits = materialJson(scene_.materials[object.firstMaterial + i], loaded, folder_);
            if (!edits.empty()) appendMember(json["materials"], loaded.name, std::move(edits));
        }
        for (const auto& [part, placement] : object.parts) {
            Json edits;
            addPlacement(placement, edits);
            if (!edits.empty()) appendMember(json["parts"], object.model->mesh->parts[part], std::move(edits));
        }
        return json;
    }

    const Scene& scene_;
    const fs::path& folder_;
    Json materials_;
    std::map<std::size_t, std::string> names_;
    UniqueNames taken_;
};

}  // namespace

std::string formatScene(const Document& document, const fs::path& folder) {
    return formatJson(SceneWriter(document.scene, folder).write(document.settings),
                      document.scene.annotations.comments);
}

Json describeMaterial(const Material& material) {
    Json json{{"name", material.name}};
    for (const MaterialField& field : materialFields()) {
        json[field.name] = std::visit([&](auto member) { return toJson(material.*member); }, field.member);
    }
    json["shininess"] = toJson(material.effectiveShininess());
    json["roughness"] = toJson(material.effectiveRoughness());
    for (std::size_t slot = 0; slot < mapNames.size(); ++slot) {
        json[mapNames.at(slot)] = mapJson(material.maps.at(slot), static_cast<MapSlot>(slot), {});
    }
    return json;
}

}  // namespace diptych
