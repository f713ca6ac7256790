#pragma once

#include <string_view>

#include "diptych/scene/texture.hpp"

namespace diptych {

/// Maps whose name starts so are made by code, not read from a file.
constexpr std::string_view patternPrefix = "pattern:";

/// `pattern:checker`, `pattern:bricks`, and the height maps `pattern:brick-heights` and `pattern:dimples`.
TexturePtr makePattern(std::string_view name);

}  // namespace diptych
