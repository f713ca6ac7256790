#include "diptych/metrics/metrics.hpp"

#include <cassert>
#include <cmath>
#include <numeric>

#include "diptych/metrics/flip.hpp"

namespace diptych {
namespace {

#include "shared/heat.h"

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
    Image8 image(errors.size());
    std::ranges::transform(errors.pixels(), image.pixels().begin(),
                           [](float error) { return bytesFromUnit(vec4(heatColor(error), 1)); });
    return image;
}

}  // namespace diptych
