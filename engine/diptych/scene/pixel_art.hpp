#pragma once

#include "diptych/core/image.hpp"

namespace diptych {

/// Whether the image is plainly pixel art or a palette: small, and made of steps, not slopes.
bool looksLikePixelArt(const Image8& image);

}  // namespace diptych
