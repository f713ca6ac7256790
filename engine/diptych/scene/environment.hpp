#pragma once

#include <array>
#include <string_view>

#include "diptych/core/image.hpp"

namespace diptych {

/// Light from far away, as an equirectangular panorama: its centre is towards -Z, with +X to the right of that.
struct Environment {
    Image panorama{{1, 1}};
    bool hasBackdrop = false;  ///< The camera sees a plain studio backdrop in place of the lamps.

    [[nodiscard]] bool isUniform() const { return panorama.size() == ivec2(1); }
};

Environment uniformEnvironment(const vec3& radiance);
/// Three soft boxes in a grey room.
Environment studioEnvironment();
/// A clear sky with a small sun, over a plain.
Environment skyEnvironment();

/// The faces are +X, -X, +Y, -Y, +Z and -Z, laid out as for an OpenGL cube map.
Image panoramaFromCube(const std::array<Image, 6>& faces);

vec3 panoramaDirection(vec2 uv);

/// For sampling directions by brightness: each row is a cumulative distribution over its texels, and one more
/// column, at the right, is the distribution over the rows.
BasicImage<float> panoramaDistribution(const Image& panorama);

}  // namespace diptych
