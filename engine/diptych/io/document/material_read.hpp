#pragma once

#include "diptych/io/document/map_files.hpp"
#include "diptych/io/document/scene_inputs.hpp"
#include "diptych/io/json/json_value.hpp"

namespace diptych {

/// Reads a scene file's materials, and then decodes all their maps side by side.
class MaterialReader {
public:
    /// The places of the maps' keys are added to `keptKeys`.
    MaterialReader(SceneInputs& inputs, std::set<std::string>& keptKeys) : inputs_(inputs), keptKeys_(keptKeys) {}

    /// Its maps count as missing until `loadMaps`.
    MaterialEdit read(const JsonValue& value);
    /// `scene` holds the edits that were read.
    void loadMaps(Scene& scene);

private:
    MissingMap readMap(const JsonValue& value, MapSlot slot);

    SceneInputs& inputs_;
    std::set<std::string>& keptKeys_;
    LoadedTextures textures_;
    std::map<std::string, JsonValue> patterns_;  ///< Where each is first named.
};

}  // namespace diptych
