#pragma once

#include <array>
#include <string_view>

#include "diptych/core/color.hpp"

/// The block compressions of graphics cards, each of which packs four by four texels into 8 or 16 bytes.
namespace diptych {

/// In rows from the top.
using TexelBlock = std::array<Rgba8, 16>;

struct BlockFormat {
    std::size_t bytes;
    TexelBlock (*decode)(std::string_view block);
};

extern const BlockFormat bc1, bc2, bc3, bc7;
/// One channel, as grey.
extern const BlockFormat bc4, signedBc4;
/// A normal's X and Y, from which its Z follows.
extern const BlockFormat bc5, signedBc5;

}  // namespace diptych
