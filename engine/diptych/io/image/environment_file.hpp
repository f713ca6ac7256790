#pragma once

#include <vector>

#include "diptych/io/files/files.hpp"
#include "diptych/scene/environment.hpp"

namespace diptych {

constexpr std::array<std::string_view, 3> builtInEnvironments{"none", "studio", "sky"};

/// Whether a value of the `environment` setting is a path, rather than a built-in name or a colour.
bool isEnvironmentPath(std::string_view value);

/// The files that a value of the `environment` setting reads: none, a panorama, or six cube faces.
std::vector<fs::path> environmentFiles(const std::string& value);

Environment loadEnvironment(const std::string& value);

}  // namespace diptych
