#include "diptych/core/image.hpp"

#include <stb_image_resize.h>

#include <bit>
#include <cmath>

#include "diptych/core/parallel.hpp"

namespace diptych {
namespace {

/// How stb_image_resize is to take a pixel. Alpha is filtered by itself, since it need not mean coverage.
struct PixelKind {
    stbir_datatype type;
    int channels;
    int linearChannel = STBIR_ALPHA_CHANNEL_NONE;
    stbir_colorspace space = STBIR_COLORSPACE_LINEAR;
};

/// A tent as wide as the larger of the two pixel sizes, or the mean of what a pixel covers. Neither rings around a
/// panorama's sun. stb_image_resize 0.97 can shrink by a tent only where floats are exact, and otherwise may abort.
stbir_filter filterFor(int from, int to) {
    const bool isExact = from % to == 0 && std::has_single_bit(static_cast<uint>(from / to));
    return to > from || isExact ? STBIR_FILTER_TRIANGLE : STBIR_FILTER_BOX;
}

/// Works on patches: they use all cores, and stb_image_resize's set-up grows with the square of a width.
template <class Pixel>
BasicImage<Pixel> resample(const BasicImage<Pixel>& image, ivec2 size, const PixelKind& kind) {
    constexpr double patchSide = 128;
    BasicImage<Pixel> result(size);
    const dvec2 scale = dvec2(size) / dvec2(image.size());
    const dvec2 reach = max(1.0 / scale, 1.0) + 1.0;
    // At least 32 a side, or a patch's margins would be much of its work.
    const ivec2 patch = clamp(patchSide * scale, 32.0, patchSide);
    const ivec2 grid = (size + patch - 1) / patch;
    parallelFor(static_cast<std::size_t>(grid.x) * static_cast<std::size_t>(grid.y), [&](std::size_t index) {
        const ivec2 to = patch * ivec2(static_cast<int>(index) % grid.x, static_cast<int>(index) / grid.x);
        const ivec2 toSize = min(patch, size - to);
        const ivec2 from = max(dvec2(to) / scale - reach, 0.0);
        const ivec2 fromSize = ivec2(min(dvec2(to + toSize) / scale + reach, dvec2(image.size()))) - from;
        const vec2 shift = dvec2(to) - dvec2(from) * scale;
        constexpr int pixelBytes = sizeof(Pixel);
        const int isDone = stbir_resize_subpixel(
            &image.at(from.x, from.y), fromSize.x, fromSize.y, image.width() * pixelBytes, &result.at(to.x, to.y),
            toSize.x, toSize.y, size.x * pixelBytes, kind.type, kind.channels, kind.linearChannel,
            STBIR_FLAG_ALPHA_PREMULTIPLIED, STBIR_EDGE_CLAMP, STBIR_EDGE_CLAMP, filterFor(image.width(), size.x),
            filterFor(image.height(), size.y), kind.space, nullptr, static_cast<float>(scale.x),
            static_cast<float>(scale.y), shift.x, shift.y);
        if (isDone == 0) throw std::bad_alloc();
    });
    return result;
}

/// Takes the bytes of a channel to linear values in 14 bits, which keep sRGB's darkest steps apart, and back.
class ChannelCode {
public:
    static constexpr uint white = (1U << 14U) - 1;

    static const ChannelCode& of(bool srgb) {
        static const std::array codes{ChannelCode(false), ChannelCode(true)};
        return codes[srgb ? 1 : 0];
    }

    [[nodiscard]] uint decode(std::uint8_t byte) const { return linear_[byte]; }
    [[nodiscard]] std::uint8_t encode(uint linear) const { return bytes_[linear]; }

private:
    explicit ChannelCode(bool srgb) {
        for (uint byte = 0; byte < linear_.size(); ++byte) {
            const vec3 value(static_cast<float>(byte) / 255);
            linear_[byte] = static_cast<std::uint16_t>(std::lround(white * (srgb ? linearFromSrgb(value) : value).x));
        }
        for (uint linear = 0; linear <= white; ++linear) {
            const vec3 value(static_cast<float>(linear) / white);
            bytes_[linear] = bytesFromUnit(vec4(srgb ? srgbFromLinear(value) : value, 0)).x;
        }
    }

    std::array<std::uint16_t, 256> linear_{};
    std::array<std::uint8_t, white + 1> bytes_{};
};

/// Averages each two by two pixels, as mipmaps do. In integers, it is far quicker than `resample`.
Image8 halved(const Image8& image, const ChannelCode& code) {
    Image8 result(image.size() / 2);
    const auto width = static_cast<std::size_t>(result.width());
    const auto halveRows = [&](std::size_t row) {
        const auto y = static_cast<int>(row);
        const Rgba8* lower = &image.at(0, 2 * y);
        const Rgba8* upper = &image.at(0, 2 * y + 1);
        for (Rgba8& pixel : result.pixels().subspan(row * width, width)) {
            const auto mean = [&](std::uint8_t Rgba8::* channel) {
                return code.encode((code.decode(lower[0].*channel) + code.decode(lower[1].*channel) +
                                    code.decode(upper[0].*channel) + code.decode(upper[1].*channel) + 2) /
                                   4);
            };
            pixel = Rgba8(mean(&Rgba8::r), mean(&Rgba8::g), mean(&Rgba8::b),
                          (lower[0].a + lower[1].a + upper[0].a + upper[1].a + 2) / 4);
            lower += 2;
            upper += 2;
        }
    };
    parallelFor(static_cast<std::size_t>(result.height()), halveRows, fineGrain / width + 1);
    return result;
}

}  // namespace

Image8 resized(const Image8& image, ivec2 size, bool srgb) {
    if (2 * size == image.size()) return halved(image, ChannelCode::of(srgb));
    return resample(image, size, {STBIR_TYPE_UINT8, 4, 3, srgb ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR});
}

Image resized(const Image& image, ivec2 size) {
    return resample(image, size, {STBIR_TYPE_FLOAT, 4});
}

BasicImage<float> resized(const BasicImage<float>& image, ivec2 size) {
    return resample(image, size, {STBIR_TYPE_FLOAT, 1});
}

}  // namespace diptych
