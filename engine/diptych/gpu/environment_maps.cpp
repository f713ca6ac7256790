#include "diptych/gpu/environment_maps.hpp"

#include <cmath>

#include "diptych/prepare/shared.hpp"

namespace diptych {
namespace {

constexpr ivec2 sharpestGlossy{256, 128};
constexpr ivec2 irradianceSize{32, 16};
/// Coarser sources would misplace a sun.
constexpr ivec2 coarsestSource{32, 16};

void wrapAround(const gl::Texture& texture) {
    texture.setFiltered(GL_REPEAT, GL_CLAMP_TO_EDGE);
}

void prefilter(gl::ShaderLibrary& shaders, const Image& source, float roughness, const gl::Texture& target, int level) {
    const gl::Texture input = gl::Texture::fromImage(source);
    input.bind(inputUnit);
    target.bindImage(0, level);
    const gl::Program& program = shaders.compute("scene/prefilter.comp");
    program.set("roughness", roughness);
    program.dispatch((target.size() >> level) / 8, gl::Shaders);
}

}  // namespace

EnvironmentMaps::EnvironmentMaps(std::shared_ptr<const Environment> environment)
    : environment_(std::move(environment)) {
    const Image& image = environment_->panorama;
    const Image rows = resized(image, {1, 32});
    for (int y = rows.height() / 2; y < rows.height(); ++y) {
        // The band's share of the cosine-weighted hemisphere.
        const auto heightSquared = [&](int edge) { return std::pow(std::cos(pi * edge / rows.height()), 2); };
        skyLuminance_ += luminance(rows.at(0, y)) * static_cast<float>(heightSquared(y + 1) - heightSquared(y));
    }
    if (environment_->isUniform()) return;
    panorama_ = gl::Texture::fromImage(image);
    wrapAround(panorama_);
}

void EnvironmentMaps::bindPanorama() const {
    panorama_.bind(panoramaUnit);
}

void EnvironmentMaps::bindPrefiltered(gl::ShaderLibrary& shaders) {
    if (glossy_.id() == 0 && !environment_->isUniform()) {
        gl::Texture glossy({.size = sharpestGlossy, .levels = glossyLevels});
        irradiance_ = gl::Texture({.size = irradianceSize});
        Image source = resized(environment_->panorama, sharpestGlossy);
        for (int level = 0; level < glossyLevels; ++level) {
            // A wider lobe needs a coarser source, so that every level costs about the same.
            source = resized(source, max(sharpestGlossy >> std::min(2 * level + 1, level + 2), coarsestSource));
            prefilter(shaders, source, static_cast<float>(level + 1) / glossyLevels, glossy, level);
        }
        prefilter(shaders, source, 1, irradiance_, 0);
        wrapAround(glossy);
        wrapAround(irradiance_);
        glossy_ = std::move(glossy);
    }
    glossy_.bind(glossyUnit);
    irradiance_.bind(irradianceUnit);
}

void EnvironmentMaps::bindDistribution() {
    if (distribution_.id() == 0 && !environment_->isUniform()) {
        const BasicImage<float> image = panoramaDistribution(environment_->panorama);
        distribution_ = gl::Texture({.format = GL_R32F, .size = image.size()});
        glTextureSubImage2D(distribution_.id(), 0, 0, 0, image.width(), image.height(), GL_RED, GL_FLOAT,
                            image.pixels().data());
    }
    distribution_.bind(distributionUnit);
}

}  // namespace diptych
