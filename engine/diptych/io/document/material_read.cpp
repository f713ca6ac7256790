#include "diptych/io/document/material_read.hpp"

#include "diptych/core/limits.hpp"
#include "diptych/core/overloaded.hpp"
#include "diptych/scene/patterns.hpp"

namespace diptych {
namespace {

using Keys = std::vector<std::string_view>;
constexpr double largest = limits::coordinate;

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

MaterialEdit MaterialReader::read(const JsonValue& value) {
    Keys keys(mapNames.begin(), mapNames.end());
    for (const MaterialField& field : materialFields()) keys.push_back(field.name);
    value.allowOnly(keys);
    MaterialEdit edit;
    for (std::size_t key = 0; const MaterialField& field : materialFields()) {
        const auto given = value.find(field.name);
        if (given) readField(field, *given, edit.values);
        edit.keys[key++] = given.has_value();
    }
    for (const MapSlot slot : mapSlots()) {
        const auto given = value.find(nameOf(slot));
        if (given && !given->isNull()) edit.annotation.missingMaps[slot] = readMap(*given, slot);
        edit.keys[keyOf(slot)] = given.has_value();
    }
    edit.annotation.given = edit.keys;
    requestMaps(edit, textures_);
    return edit;
}

MissingMap MaterialReader::readMap(const JsonValue& value, MapSlot slot) {
    if (!value.isText()) {
        value.allowOnly(Keys{"file", "scale", "offset", "base", "gain", "clamp", "sharp", "channel", "as"});
        for (const auto& [key, member] : value.members()) keptKeys_.insert(member.path());
    }
    const auto file = value.isText() ? value : value.find("file");
    if (!file || file->text().empty()) value.fail("a map needs a file");
    MissingMap unread{.source = file->text()};
    if (unread.source.starts_with(patternPrefix)) {
        patterns_.try_emplace(unread.source, value);
    } else {
        unread.source = inputs_.absolutePathOf(unread.source);
    }
    if (const auto as = value.find("as")) {
        if (slot != MapSlot::Bump) as->fail("only a bump map takes this");
        unread.isHeights = as->choice(Keys{"normals", "heights"}) == 1;
    }
    Map& map = unread.map;
    if (const auto scale = value.find("scale")) map.scale = scale->numbers<2>(-largest, largest, true);
    if (const auto offset = value.find("offset")) map.offset = offset->numbers<2>(-largest, largest, true);
    if (const auto base = value.find("base")) map.base = static_cast<float>(base->number(-largest, largest));
    if (const auto gain = value.find("gain")) map.gain = static_cast<float>(gain->number(-largest, largest));
    if (const auto clamp = value.find("clamp")) map.clamp = clamp->boolean();
    if (const auto sharp = value.find("sharp")) map.sharp = sharp->boolean();
    if (const auto channel = value.find("channel")) map.channel = static_cast<Channel>(channel->choice(channelNames));
    return unread;
}

void MaterialReader::loadMaps(Scene& scene) {
    loadTextures(textures_, inputs_.progress());
    // A file may come back, but a pattern's name is just wrong.
    for (const auto& [request, loaded] : textures_) {
        if (!loaded.texture && patterns_.contains(request.first)) patterns_.at(request.first).fail(loaded.problem);
    }
    for (auto& [index, annotation] : scene.annotations.materials)
        relinkMaps(scene.materials[index], annotation, annotation.given, textures_);
    for (Object& object : scene.objects) {
        for (auto& [name, edit] : object.lostMaterials) relinkMaps(edit, textures_);
    }
}

}  // namespace diptych
