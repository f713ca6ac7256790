#pragma once

#include <string>

#include "diptych/prepare/shared.hpp"
#include "diptych/scene/environment.hpp"

namespace diptych {

constexpr ivec2 sharpestGlossy{256, 128};

/// An environment with all that the GPU derives its light from. An even one has only its colour.
struct PackedEnvironment {
    std::string name;  ///< The value of the setting.
    Environment source;
    float skyLuminance = 0;  ///< What it gives a white floor.
    /// What each level of rough reflection is prefiltered from. The last also gives the diffuse light.
    std::array<Image, glossyLevels> glossySources;
    BasicImage<float> distribution;
};

/// Throws if `name` is a file that cannot be read.
PackedEnvironment packEnvironment(const std::string& name);

}  // namespace diptych
