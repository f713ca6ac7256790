#include "diptych/trace/noise_gauge.hpp"

namespace diptych {
namespace {

constexpr int groups = 256;

gl::Buffer sumErrors(const Frame& frame, const Film& film) {
    gl::Buffer sums(groups * sizeof(vec2));
    sums.bindStorage(counterStorage);
    frame.bind();
    film.bindTextures();
    frame.program({"trace/noise.comp"}).dispatch({groups, 1}, gl::Copies);
    return sums;
}

}  // namespace

NoiseGauge::NoiseGauge(const Frame& frame, const Film& film, int samples)
    : sums_(sumErrors(frame, film)), samples_(samples) {}

double NoiseGauge::noise() const {
    std::vector<vec2> sums(groups);
    sums_.copyTo<vec2>(sums);
    dvec2 total(0);
    for (const vec2 sum : sums) total += dvec2(sum);
    return total.y > 0 ? std::sqrt(total.x / total.y / std::max(samples_ - 1, 1)) : 0;
}

}  // namespace diptych
