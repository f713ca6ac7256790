#include "diptych/io/document/material_edit.hpp"

#include <utility>

namespace diptych {
namespace {

/// Calls `visit(key, valueInA, valueInB)` for each field and map.
template <class A, class Visit>
void forEachKey(A& a, const Material& b, const Visit& visit) {
    std::size_t key = 0;
    for (const MaterialField& field : materialFields())
        std::visit([&](auto member) { visit(key++, a.*member, b.*member); }, field.member);
    for (const MapSlot slot : mapSlots()) visit(key++, a.map(slot), b.map(slot));
}

MaterialKeys differingKeys(const Material& a, const Material& b) {
    MaterialKeys keys;
    forEachKey(a, b, [&](std::size_t key, const auto& own, const auto& other) { keys[key] = own != other; });
    return keys;
}

void copyKeys(const MaterialKeys& keys, const Material& from, Material& to) {
    forEachKey(to, from, [&](std::size_t key, auto& own, const auto& other) {
        if (keys[key]) own = other;
    });
}

}  // namespace

std::span<const MapSlot> mapSlots() {
    static constexpr auto slots = [] {
        std::array<MapSlot, mapNames.size()> all{};
        for (int index = 0; MapSlot & slot : all) slot = static_cast<MapSlot>(index++);
        return all;
    }();
    return slots;
}

MaterialEdit materialEditOf(const Material& material, MaterialAnnotation annotation, const Material& base) {
    std::erase_if(annotation.missingMaps, [&](const auto& missing) { return material.has(missing.first); });
    MaterialEdit edit{.keys = differingKeys(material, base) | annotation.given, .annotation = std::move(annotation)};
    for (const auto& [slot, missing] : edit.annotation.missingMaps) edit.keys.set(keyOf(slot));
    copyKeys(edit.keys, material, edit.values);
    return edit;
}

MaterialEdit materialEditOf(const Scene& scene, std::size_t index, const Material& base) {
    const auto& annotations = scene.annotations.materials;
    const auto found = annotations.find(index);
    return materialEditOf(scene.materials[index], found != annotations.end() ? found->second : MaterialAnnotation(),
                          base);
}

void setMaterial(Scene& scene, std::size_t index, const Material& base, const MaterialEdit& edit) {
    Material& material = scene.materials[index];
    material = base;
    copyKeys(edit.keys, edit.values, material);
    MaterialAnnotation annotation = edit.annotation;
    annotation.given |= edit.keys & ~differingKeys(material, base);
    if (annotation == MaterialAnnotation()) {
        scene.annotations.materials.erase(index);
    } else {
        scene.annotations.materials[index] = std::move(annotation);
    }
}

void setModelMaterial(Scene& scene, Object& owner, const std::string& name, const MaterialEdit& edit,
                      NameIndex& names) {
    if (const auto index = names.material(*owner.model, name)) {
        setMaterial(scene, owner.firstMaterial + *index, owner.model->materials[*index], edit);
    } else {
        owner.lostMaterials[name] = edit;
    }
}

std::optional<MissingMap> describeMap(const Material& material, const MaterialAnnotation& annotation, MapSlot slot) {
    if (!material.has(slot)) {
        const auto missing = annotation.missingMaps.find(slot);
        return missing != annotation.missingMaps.end() ? std::optional(missing->second) : std::nullopt;
    }
    MissingMap named{material.map(slot)};
    const TexturePtr texture = std::exchange(named.map.texture, nullptr);
    named.source = texture->source;
    if (slot == MapSlot::Bump) named.isHeights = texture->slopeScale > 0;
    return named;
}

}  // namespace diptych
