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

}  // namespace

Image8 resized(const Image8& image, ivec2 size, bool srgb) {
    if (!srgb) return resample(image, size, unitFromBytes, bytesFromUnit);

    // A table the other way, too.
    constexpr int steps = 16383;
    static const std::vector<std::uint8_t> encoded = [] {
        std::vector<std::uint8_t> bytes;
        for (int i = 0; i <= steps; ++i)
            bytes.push_back(bytesFromUnit(vec4(srgbFromLinear(vec3(static_cast<float>(i) / steps)), 0)).x);
        return bytes;
    }();
    const auto decode = [](Rgba8 p) { return vec4(linearFromSrgbBytes(p), p.a); };
    const auto encode = [](vec4 p) {
        const uvec4 index(p * vec4(steps, steps, steps, 1) + 0.5F);
        return Rgba8(encoded[index.r], encoded[index.g], encoded[index.b], index.a);
    };
    return resample(image, size, decode, encode);
}

Image resized(const Image& image, ivec2 size) {
    return resample(image, size, std::identity(), std::identity());
}

}  // namespace diptych
