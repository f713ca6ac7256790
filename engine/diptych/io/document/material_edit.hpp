#pragma once

#include <span>

#include "diptych/io/document/name_index.hpp"
#include "diptych/scene/scene.hpp"

/// A scene's materials as edits that are laid over others: over a model's own, or over the default.
namespace diptych {

std::span<const MapSlot> mapSlots();

inline std::string_view nameOf(MapSlot slot) {
    return mapNames.at(static_cast<std::size_t>(slot));
}

/// Its bit in `MaterialKeys`.
inline std::size_t keyOf(MapSlot slot) {
    return materialFields().size() + static_cast<std::size_t>(slot);
}

/// What makes `material` of `base`.
MaterialEdit materialEditOf(const Material& material, MaterialAnnotation annotation, const Material& base);
MaterialEdit materialEditOf(const Scene& scene, std::size_t index, const Material& base);

/// Makes the scene's material `base` with `edit` laid over it. A key of the edit that `base` has come to equal counts
/// as given from then on, so that it is not forgotten.
void setMaterial(Scene& scene, std::size_t index, const Material& base, const MaterialEdit& edit);

/// Lays `edit` over the material of that name in the owner's model, or else keeps it among the owner's lost ones.
void setModelMaterial(Scene& scene, Object& owner, const std::string& name, const MaterialEdit& edit, NameIndex& names);

/// A map as a file would name it, whether it is loaded or missing; nothing if the slot is empty.
std::optional<MissingMap> describeMap(const Material& material, const MaterialAnnotation& annotation, MapSlot slot);

}  // namespace diptych
