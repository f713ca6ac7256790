#pragma once

#include <map>

#include "diptych/io/files/files.hpp"

namespace diptych {

/// The GLSL files under `folder`, by their paths from it.
std::map<std::string, std::string> readShaderFolder(const fs::path& folder);

}  // namespace diptych
