#pragma once

#include "diptych/gl/shader_library.hpp"
#include "diptych/settings/settings.hpp"

/// Shaders see each switch, number, colour and choice of the table: `cull` as `settingCull`, and its values as
/// `CullBack` and so on.
namespace diptych {

/// Declares the choices' values, and the uniform block of those settings that are not compiled in.
std::string settingsPrelude();

/// That block's contents.
std::vector<uint> packSettings(const Settings& settings);

/// The settings that are compiled in.
std::vector<gl::Constant> settingsConstants(const Settings& settings);

}  // namespace diptych
