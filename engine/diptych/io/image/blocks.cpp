#include "diptych/io/image/blocks.hpp"

#include <squish.h>

#include <algorithm>
#include <cmath>

namespace diptych {
namespace {

constexpr std::size_t halfBlock = 8;

template <int Method>
TexelBlock squished(std::string_view block) {
    TexelBlock texels{};
    squish::Decompress(reinterpret_cast<squish::u8*>(texels.data()), block.data(), Method);
    return texels;
}

/// A lone channel is packed as BC3's alpha is, which is the form in which libsquish unpacks it.
template <bool IsSigned>
TexelBlock channelAsGrey(std::string_view block) {
    std::array<char, 2 * halfBlock> padded{};
    block.copy(padded.data(), halfBlock);
    if (IsSigned) {
        // Its two end points move from [-128, 127] to [0, 255], and keep their order.
        padded[0] ^= '\x80';
        padded[1] ^= '\x80';
    }
    TexelBlock texels = squished<squish::kDxt5>({padded.data(), padded.size()});
    for (Rgba8& texel : texels) texel = {texel.a, texel.a, texel.a, 255};
    return texels;
}

Rgba8 withNormalZ(std::uint8_t x, std::uint8_t y) {
    const vec2 slant = vec2(x, y) / 127.5F - 1.0F;
    const float z = std::sqrt(std::max(1 - dot(slant, slant), 0.0F));
    return {x, y, 128 + 127.5F * z, 255};
}

template <bool IsSigned>
TexelBlock channelsAsNormals(std::string_view block) {
    TexelBlock texels = channelAsGrey<IsSigned>(block);
    std::ranges::transform(texels, channelAsGrey<IsSigned>(block.substr(halfBlock)), texels.begin(),
                           [](Rgba8 x, Rgba8 y) { return withNormalZ(x.r, y.r); });
    return texels;
}

}  // namespace

constexpr BlockFormat bc1{8, squished<squish::kDxt1>};
constexpr BlockFormat bc2{16, squished<squish::kDxt3>};
constexpr BlockFormat bc3{16, squished<squish::kDxt5>};
constexpr BlockFormat bc4{8, channelAsGrey<false>};
constexpr BlockFormat signedBc4{8, channelAsGrey<true>};
constexpr BlockFormat bc5{16, channelsAsNormals<false>};
constexpr BlockFormat signedBc5{16, channelsAsNormals<true>};

}  // namespace diptych
