#include "diptych/metrics/flip.hpp"

#include <cmath>

#include "diptych/core/parallel.hpp"

namespace diptych {
namespace {

constexpr float colorExponent = 0.7F;     // q_c
constexpr float colorKnee = 0.4F;         // p_c
constexpr float errorAtKnee = 0.95F;      // p_t
constexpr float featureDegrees = 0.082F;  // w
constexpr auto piSquared = static_cast<float>(pi * pi);

/// From linear sRGB to XYZ over the D65 white, so that white is 1, 1, 1.
const mat3 xyzFromRgb = [] {
    const mat3 xyz(0.4124564F, 0.2126729F, 0.0193339F, 0.3575761F, 0.7151522F, 0.1191920F, 0.1804375F, 0.0721750F,
                   0.9503041F);
    const vec3 white = xyz * vec3(1);
    return mat3(xyz[0] / white, xyz[1] / white, xyz[2] / white);
}();

/// L*a*b*, with chroma scaled by lightness for the Hunt effect.
vec3 huntLab(const vec3& rgb) {
    constexpr float knee = 6.0F / 29;
    vec3 f = xyzFromRgb * rgb;
    for (int i = 0; i < 3; ++i)
        f[i] = f[i] > knee * knee * knee ? std::cbrt(f[i]) : f[i] / (3 * knee * knee) + 4.0F / 29;
    const float lightness = 116 * f.y - 16;
    return {lightness, 0.01F * lightness * vec2(500 * (f.x - f.y), 200 * (f.y - f.z))};
}

/// Abasi and others' HyAB distance, compressed.
float colorDistance(const vec3& a, const vec3& b) {
    return std::pow(std::abs(a.x - b.x) + distance(vec2(a.y, a.z), vec2(b.y, b.z)), colorExponent);
}

/// Four kernels at once, one for each channel.
using Kernel = std::vector<vec4>;

/// Edges repeat their last pixel.
Image convolve(const Image& image, const Kernel& across, const Kernel& down) {
    const auto radius = static_cast<int>(across.size() / 2);
    Image result(image.size());
    parallelFor(static_cast<std::size_t>(image.height()), [&](std::size_t index) {
        const auto y = static_cast<int>(index);
        Image row({image.width() + 2 * radius, 1});
        for (int offset = -radius; const vec4 weight : down) {
            const vec4* const source = &image.at(0, std::clamp(y + offset++, 0, image.height() - 1));
            for (int x = 0; x < image.width(); ++x) row.at(x + radius, 0) += weight * source[x];
        }
        std::fill_n(&row.at(0, 0), radius, row.at(radius, 0));
        std::fill_n(&row.at(radius + image.width(), 0), radius, row.at(radius + image.width() - 1, 0));
        for (int offset = 0; const vec4 weight : across) {
            for (int x = 0; x < image.width(); ++x) result.at(x, y) += weight * row.at(x + offset, 0);
            ++offset;
        }
    });
    return result;
}

/// Evaluates `shape` from `-radius` to `radius`. Each channel's positive weights are made to sum to 1, and its negative
/// ones to -1.
template <class Shape>
Kernel makeKernel(int radius, const Shape& shape) {
    Kernel kernel;
    vec4 positive(0);
    vec4 negative(0);
    for (int x = -radius; x <= radius; ++x) {
        kernel.push_back(shape(static_cast<float>(x)));
        positive += max(kernel.back(), 0.0F);
        negative -= min(kernel.back(), 0.0F);
    }
    for (vec4& weight : kernel) weight /= mix(positive, negative, lessThan(weight, vec4(0)));
    return kernel;
}

/// What the eye makes of one picture.
struct Perceived {
    BasicImage<vec3> color;     ///< Filtered by contrast sensitivity, in `huntLab`.
    BasicImage<vec2> features;  ///< The strength of edges and of points.
};

Perceived perceive(const Image8& picture) {
    // The opponent channels Y, Cx and Cz, without their scales, which filtering does not mind. Cz is there twice,
    // since its filter is the sum of two Gaussians.
    Image opponent(picture.size());
    Image brightness(picture.size());
    for (std::size_t i = 0; i < picture.pixels().size(); ++i) {
        const vec3 xyz = xyzFromRgb * linearFromSrgbBytes(picture.pixels()[i]);
        opponent.pixels()[i] = {xyz.y, xyz.x - xyz.y, vec2(xyz.y - xyz.z)};
        brightness.pixels()[i] = vec4(xyz.y);
    }

    const vec4 widths(0.0047F, 0.0053F, 0.04F, 0.025F);  // b
    const auto colorRadius =
        static_cast<int>(std::ceil(3 * std::sqrt(widths.z / (2 * piSquared)) * flipPixelsPerDegree));
    const Kernel sensitivity = makeKernel(colorRadius, [&](float x) {
        return exp(-piSquared * x * x / (flipPixelsPerDegree * flipPixelsPerDegree) / widths);
    });
    opponent = convolve(opponent, sensitivity, sensitivity);
    // The volumes of a * sqrt(pi / b) * exp(-pi^2 r^2 / b), for a = 34.1 and 13.5.
    const vec2 volumes = vec2(34.1F, 13.5F) * sqrt(vec2(widths.z, widths.w));

    const float deviation = featureDegrees * flipPixelsPerDegree / 2;
    const auto derivatives = [&](float x) {
        const float u = x / deviation;
        return std::exp(-u * u / 2) * vec3(1, -u, u * u - 1);
    };
    const auto featureRadius = static_cast<int>(std::ceil(3 * deviation));
    const auto pick = [&](ivec4 orders) {
        return makeKernel(featureRadius, [&](float x) {
            const vec3 all = derivatives(x);
            return vec4(all[orders.x], all[orders.y], all[orders.z], all[orders.w]);
        });
    };
    brightness = convolve(brightness, pick({1, 0, 2, 0}), pick({0, 1, 0, 2}));

    Perceived result{BasicImage<vec3>(picture.size()), BasicImage<vec2>(picture.size())};
    const mat3 rgbFromXyz = inverse(xyzFromRgb);
    const auto finish = [&](std::size_t i) {
        const vec4 c = opponent.pixels()[i];
        const float blueYellow = dot(vec2(c.z, c.w), volumes) / (volumes.x + volumes.y);
        result.color.pixels()[i] = huntLab(clamp(rgbFromXyz * vec3(c.x + c.y, c.x, c.x - blueYellow), 0.0F, 1.0F));
        const vec4 f = brightness.pixels()[i];
        result.features.pixels()[i] = {length(vec2(f.x, f.y)), length(vec2(f.z, f.w))};
    };
    parallelFor(picture.pixels().size(), finish, fineGrain);
    return result;
}

}  // namespace

BasicImage<float> flipErrors(const Image8& reference, const Image8& test) {
    const Perceived a = perceive(reference);
    const Perceived b = perceive(test);
    const float largest = colorDistance(huntLab({0, 1, 0}), huntLab({0, 0, 1}));
    BasicImage<float> errors(reference.size());
    const auto combine = [&](std::size_t i) {
        const float share = colorDistance(a.color.pixels()[i], b.color.pixels()[i]) / largest;
        const float color = share < colorKnee ? share * errorAtKnee / colorKnee
                                              : glm::mix(errorAtKnee, 1.0F, (share - colorKnee) / (1 - colorKnee));
        const vec2 change = abs(a.features.pixels()[i] - b.features.pixels()[i]);
        const float feature = std::sqrt(std::max(change.x, change.y) / std::numbers::sqrt2_v<float>);
        errors.pixels()[i] = std::pow(color, 1 - feature);
    };
    parallelFor(errors.pixels().size(), combine, fineGrain);
    return errors;
}

}  // namespace diptych
