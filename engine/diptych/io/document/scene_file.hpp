#pragma once

#include "diptych/io/document/document.hpp"
#include "diptych/io/document/scene_inputs.hpp"
#include "diptych/io/json/json_format.hpp"

namespace diptych {

/// The format that `formatScene` writes, and the newest that `parseScene` reads.
constexpr int sceneFileVersion = 1;

/// The viewer's panes, as a scene file names them.
constexpr std::array<std::string_view, 6> paneNames{"raster", "traced", "flat", "gouraud", "phong", "blinn"};

/// Reads a scene file's text and loads all that it names.
Document parseScene(std::string_view text, const std::string& fileName, SceneInputs& inputs);

/// Paths in the result start from `folder`, or are absolute if that is empty. It holds what differs from a default or
/// from a model's own file, and each key that the scene's file had.
std::string formatScene(const Document& document, const fs::path& folder);

/// Every field of a material, with the value in effect for those that it leaves open.
Json describeMaterial(const Material& material);

}  // namespace diptych
