#pragma once

#include "diptych/io/document.hpp"
#include "diptych/io/json_value.hpp"

namespace diptych {

/// The format that `formatScene` writes, and the newest that `parseScene` reads.
constexpr int sceneFileVersion = 1;

/// Reads a scene file's text and loads all that it names. `path` is for messages and as the start of paths.
Document parseScene(std::string_view text, const fs::path& path, Progress& progress);

/// Paths in the result start from `folder`. Only what differs from a default or from a model's own file is written.
std::string formatScene(const Document& document, const fs::path& folder);

/// Every field of a material, with the value in effect for those that it leaves open.
Json describeMaterial(const Material& material);

}  // namespace diptych
