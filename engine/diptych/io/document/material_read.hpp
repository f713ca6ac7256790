#pragma once

#include "diptych/io/document/scene_inputs.hpp"
#include "diptych/io/json/json_value.hpp"

/// A scene file's materials.
namespace diptych {

/// Lays the fields that `value` gives over `material`.
void readMaterial(const JsonValue& value, SceneInputs& inputs, Material& material);

/// Decodes the maps of all the members of `materials` side by side, which `readMaterial` would do one by one.
void preloadMaps(const JsonValue& materials, SceneInputs& inputs);

}  // namespace diptych
