#include "diptych/trace/film.hpp"

#include <cmath>

#include "diptych/gpu/shared.hpp"

namespace diptych {

void Film::ensure(ivec2 size, bool withFeatures) {
    color.ensure({.size = size});
    for (gl::Texture* feature : {&albedo, &guide, &sharp}) feature->ensure({.size = withFeatures ? size : ivec2(1)});
}

void Film::bindImages() const {
    for (uint unit = 0; const gl::Texture* texture : {&color, &albedo, &guide, &sharp}) texture->bindImage(unit++);
}

void Film::bindTextures() const {
    for (uint unit = 0; const gl::Texture* texture : {&color, &albedo, &guide, &sharp}) texture->bind(unit++);
}

double Film::noise(int samples) const {
    // Noise in pixels darker than this is judged against it.
    constexpr float darkest = 0.05F;
    const Image colors = color.read({0, 0}, color.size());
    const Image albedos = albedo.read({0, 0}, color.size());
    const Image sharps = sharp.read({0, 0}, color.size());
    dvec2 sum(0);
    for (std::size_t i = 0; i < colors.pixels().size(); ++i) {
        const vec4 feature = albedos.pixels()[i];
        if (feature.w <= 0) continue;
        const vec3 reflectance = max(vec3(feature), leastAlbedo);
        const double light = luminance(vec3(colors.pixels()[i] - sharps.pixels()[i]) / reflectance);
        const double relative = luminance(reflectance) / std::max(luminance(colors.pixels()[i]), darkest);
        sum += dvec2(std::max(feature.w - light * light, 0.0) * relative * relative, 1);
    }
    return sum.y > 0 ? std::sqrt(sum.x / sum.y / std::max(samples - 1, 1)) : 0;
}

}  // namespace diptych
