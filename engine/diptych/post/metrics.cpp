#include "diptych/post/metrics.hpp"

#include <array>
#include <cassert>
#include <cmath>
#include <numeric>

#include "diptych/post/flip.hpp"

namespace diptych {
namespace {

Image8 overBlack(Image8 image) {
    for (Rgba8& pixel : image.pixels()) pixel = Rgba8((ivec3(pixel) * int{pixel.a} + 127) / 255, 255);
    return image;
}

}  // namespace

Difference measureDifference(const Image8& left, const Image8& right) {
    assert(left.size() == right.size());
    const Image8 first = overBlack(left);
    const Image8 second = overBlack(right);
    double squares = 0;
    for (std::size_t i = 0; i < first.pixels().size(); ++i) {
        const dvec3 step = (dvec3(first.pixels()[i]) - dvec3(second.pixels()[i])) / 255.0;
        squares += dot(step, step);
    }
    const auto count = static_cast<double>(first.pixels().size());
    Difference result{.rmse = std::sqrt(squares / (3 * count)), .flipMap = flipErrors(first, second)};
    result.psnr = -20 * std::log10(result.rmse);
    result.flip = std::accumulate(result.flipMap.pixels().begin(), result.flipMap.pixels().end(), 0.0) / count;
    return result;
}

Image8 paintErrors(const BasicImage<float>& errors) {
    constexpr std::array<vec3, 5> stops{
        {{0, 0, 0.02F}, {0.32F, 0.07F, 0.48F}, {0.72F, 0.22F, 0.47F}, {0.99F, 0.54F, 0.38F}, {0.99F, 0.99F, 0.75F}}};
    Image8 image(errors.size());
    std::ranges::transform(errors.pixels(), image.pixels().begin(), [&](float error) {
        const float position = std::clamp(error, 0.0F, 0.9999F) * 4;
        const auto below = static_cast<std::size_t>(position);
        return bytesFromUnit(vec4(mix(stops.at(below), stops.at(below + 1), glm::fract(position)), 1));
    });
    return image;
}

}  // namespace diptych
