#pragma once

#include <limits>
#include <string_view>

#include "diptych/core/image.hpp"
#include "diptych/core/parallel.hpp"

/// What the decoders share.
namespace diptych {

/// The value that means 1.
template <class Channel>
constexpr Channel fullValue = std::is_integral_v<Channel> ? std::numeric_limits<Channel>::max() : Channel{1};

/// Grey, grey and alpha, RGB or RGBA, from the first `count` of `samples`.
template <class Channel>
glm::vec<4, Channel> asRgba(const glm::vec<4, Channel>& samples, int count) {
    const bool isGrey = count < 3;
    const Channel alpha = count % 2 == 0 ? samples[count - 1] : fullValue<Channel>;
    return {samples[0], samples[isGrey ? 0 : 1], samples[isGrey ? 0 : 2], alpha};
}

/// Fills an image on all cores from `pixelAt(index)`, where the index counts from the top left, as files do.
template <class PixelAt>
auto imageFromTop(ivec2 size, const PixelAt& pixelAt) {
    BasicImage<decltype(pixelAt(std::size_t{}))> image(size);
    const auto width = static_cast<std::size_t>(size.x);
    const auto fillRow = [&](std::size_t row) {
        auto* const pixels = &image.at(0, size.y - 1 - static_cast<int>(row));
        for (std::size_t x = 0; x < width; ++x) pixels[x] = pixelAt(row * width + x);
    };
    parallelFor(static_cast<std::size_t>(size.y), fillRow, fineGrain / width + 1);
    return image;
}

inline std::uint32_t bigEndian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (const char byte : bytes) value = value << 8U | static_cast<std::uint8_t>(byte);
    return value;
}

inline std::uint32_t littleEndian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) value |= std::uint32_t{static_cast<std::uint8_t>(bytes[i])} << 8 * i;
    return value;
}

}  // namespace diptych
