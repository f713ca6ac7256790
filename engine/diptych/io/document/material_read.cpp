#include "diptych/io/document/material_read.hpp"

#include "diptych/core/limits.hpp"
#include "diptych/core/overloaded.hpp"

namespace diptych {
namespace {

using Keys = std::vector<std::string_view>;
constexpr double largest = limits::coordinate;

std::optional<SceneInputs::TextureRequest> requestOf(const JsonValue& map, MapSlot slot) {
    if (map.isNull()) return std::nullopt;
    const TextureUse usual = usualUse(slot);
    if (map.isText()) return std::pair(map.text(), usual);
    map.allowOnly(Keys{"file", "scale", "offset", "base", "gain", "clamp", "as"});
    const auto file = map.find("file");
    if (!file) map.fail("a map needs a file");
    const auto as = map.find("as");
    if (as && slot != MapSlot::Bump) as->fail("only a bump map takes this");
    return std::pair(file->text(), as ? static_cast<TextureUse>(as->choice(Keys{"normals", "heights"})) : usual);
}

Map readMap(const JsonValue& value, MapSlot slot, SceneInputs& inputs) {
    const auto request = requestOf(value, slot);
    if (!request) return {};
    Map map{value.blameFor([&] { return inputs.texture(*request); })};
    if (const auto scale = value.find("scale")) map.scale = scale->numbers<2>(-largest, largest, true);
    if (const auto offset = value.find("offset")) map.offset = offset->numbers<2>(-largest, largest, true);
    if (const auto base = value.find("base")) map.base = static_cast<float>(base->number(-largest, largest));
    if (const auto gain = value.find("gain")) map.gain = static_cast<float>(gain->number(-largest, largest));
    if (const auto clamp = value.find("clamp")) map.clamp = clamp->boolean();
    return map;
}

void readField(const MaterialField& field, const JsonValue& value, Material& material) {
    const auto number = [&] {
        if (field.name != "ior" || !value.isText())
            return static_cast<float>(value.number(field.low - 1e-6 * std::abs(field.low), field.high * (1 + 1e-6)));
        Keys names;
        for (const NamedIor& named : namedIors) names.push_back(named.name);
        return namedIors.at(value.choice(names)).ior;
    };
    std::visit(Overloaded{[&](vec3 Material::* m) { material.*m = value.numbers<3>(field.low, field.high, true); },
                          [&](bool Material::* m) { material.*m = value.boolean(); },
                          [&](float Material::* m) { material.*m = number(); },
                          [&](std::optional<float> Material::* m) {
                              material.*m = value.isNull() ? std::nullopt : std::optional(number());
                          }},
               field.member);
}

}  // namespace

void readMaterial(const JsonValue& value, SceneInputs& inputs, Material& material) {
    Keys keys(mapNames.begin(), mapNames.end());
    for (const MaterialField& field : materialFields()) keys.push_back(field.name);
    value.allowOnly(keys);
    for (const MaterialField& field : materialFields()) {
        if (const auto given = value.find(field.name)) readField(field, *given, material);
    }
    for (std::size_t slot = 0; slot < mapNames.size(); ++slot) {
        if (const auto given = value.find(mapNames.at(slot)))
            material.maps.at(slot) = readMap(*given, static_cast<MapSlot>(slot), inputs);
    }
}

void preloadMaps(const JsonValue& materials, SceneInputs& inputs) {
    std::vector<SceneInputs::TextureRequest> requests;
    for (const auto& [name, material] : materials.members()) {
        for (std::size_t slot = 0; slot < mapNames.size(); ++slot) {
            const auto map = material.find(mapNames.at(slot));
            if (const auto request = map ? requestOf(*map, static_cast<MapSlot>(slot)) : std::nullopt)
                requests.push_back(*request);
        }
    }
    inputs.preload(requests);
}

}  // namespace diptych
