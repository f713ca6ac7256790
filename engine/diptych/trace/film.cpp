#include "diptych/trace/film.hpp"

#include <cmath>

namespace diptych {

void Film::ensure(ivec2 size, bool withFeatures) {
    color.ensure({.size = size});
    for (gl::Texture* feature : {&albedo, &guide, &sharp, &light})
        feature->ensure({.size = withFeatures ? size : ivec2(1)});
}

void Film::bindImages() const {
    for (uint unit = 0; const gl::Texture* texture : {&color, &albedo, &guide, &sharp, &light})
        texture->bindImage(unit++);
}

void Film::bindTextures() const {
    for (uint unit = 0; const gl::Texture* texture : {&color, &albedo, &guide, &sharp, &light}) texture->bind(unit++);
}

double Film::noise(int samples) const {
    // Noise in pixels darker than this is judged against it.
    constexpr float darkest = 0.05F;
    const Image colors = color.read({0, 0}, color.size());
    const Image albedos = albedo.read({0, 0}, color.size());
    const Image lights = light.read({0, 0}, color.size());
    dvec2 sum(0);
    for (std::size_t i = 0; i < colors.pixels().size(); ++i) {
        const double weight = lights.pixels()[i].w;
        if (weight <= 0) continue;
        const double variance = albedos.pixels()[i].w / weight - std::pow(luminance(lights.pixels()[i]) / weight, 2);
        sum +=
            dvec2(std::max(variance, 0.0) * std::pow(weight / std::max(luminance(colors.pixels()[i]), darkest), 2), 1);
    }
    return sum.y > 0 ? std::sqrt(sum.x / sum.y / std::max(samples - 1, 1)) : 0;
}

}  // namespace diptych
