#include "diptych/core/image.hpp"

#include <cmath>

#include "diptych/core/parallel.hpp"

namespace diptych {
namespace {

struct Tap {
    int source;
    float weight;
};

/// For each target pixel along one axis, a tent filter as wide as the larger of the two pixel sizes.
std::vector<std::vector<Tap>> tentTaps(int from, int to) {
    const double step = static_cast<double>(from) / to;
    const double radius = std::max(step, 1.0);
    std::vector<std::vector<Tap>> taps(static_cast<std::size_t>(to));
    double center = step / 2 - 0.5;
    for (std::vector<Tap>& pixel : taps) {
        float total = 0;
        for (auto source = static_cast<int>(std::floor(center - radius)) + 1; source < center + radius; ++source) {
            pixel.push_back({std::clamp(source, 0, from - 1), static_cast<float>(radius - std::abs(source - center))});
            total += pixel.back().weight;
        }
        for (Tap& tap : pixel) tap.weight /= total;
        center += step;
    }
    return taps;
}

template <class Pixel, class Decode, class Encode>
BasicImage<Pixel> resample(const BasicImage<Pixel>& image, ivec2 size, Decode decode, Encode encode) {
    const auto columns = tentTaps(image.width(), size.x);
    const auto rows = tentTaps(image.height(), size.y);
    BasicImage<Pixel> result(size);
    parallelFor(rows.size(), [&](std::size_t y) {
        Image row({image.width(), 1});
        for (const Tap tap : rows[y]) {
            for (int x = 0; x < image.width(); ++x) row.at(x, 0) += tap.weight * decode(image.at(x, tap.source));
        }
        for (int x = 0; x < size.x; ++x) {
            vec4 sum(0);
            for (const Tap tap : columns[static_cast<std::size_t>(x)]) sum += tap.weight * row.at(tap.source, 0);
            result.at(x, static_cast<int>(y)) = encode(sum);
        }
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
    const ChannelCode& code = ChannelCode::of(srgb);
    if (2 * size == image.size()) return halved(image, code);
    const auto decode = [&](Rgba8 p) { return vec4(code.decode(p.r), code.decode(p.g), code.decode(p.b), p.a); };
    const auto encode = [&](vec4 p) {
        const uvec4 rounded(p + 0.5F);
        return Rgba8(code.encode(rounded.r), code.encode(rounded.g), code.encode(rounded.b), rounded.a);
    };
    return resample(image, size, decode, encode);
}

Image resized(const Image& image, ivec2 size) {
    return resample(image, size, std::identity(), std::identity());
}

}  // namespace diptych
