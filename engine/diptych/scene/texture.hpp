#pragma once

#include <memory>
#include <optional>
#include <string>

#include "diptych/core/image.hpp"

namespace diptych {

/// A decoded image, with what its pixels say about how it is meant.
struct Texture {
    std::string source;  ///< The file's absolute path, or a built-in pattern's name.
    Image8 image;
    vec3 meanColor{1};  ///< Linear.
    bool hasAlpha = false;
    /// Above 0 if the image holds the slopes of a height map: the rise for each texel that a full red or green means.
    float slopeScale = 0;
    /// Set for a set of UDIM tiles, which `image` holds side by side from tile 1001 on: their columns and rows.
    std::optional<ivec2> tiles;
};

using TexturePtr = std::shared_ptr<const Texture>;

TexturePtr makeTexture(std::string source, Image8 image, std::optional<ivec2> tiles = {});

/// Turns heights from 0 to 1 into slopes, which, unlike heights, filter rightly and need one look-up.
TexturePtr makeSlopeTexture(std::string source, const BasicImage<float>& heights, std::optional<ivec2> tiles = {});

/// Whether the pixels are unit vectors that mostly point out of the surface.
bool looksLikeNormalMap(const Image8& image);

/// Whether transparent texels are blank. If they are painted, the alpha channel means something other than holes.
bool hiddenTexelsAreBlank(const Image8& image);

}  // namespace diptych
