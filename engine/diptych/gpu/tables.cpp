#include "diptych/gpu/tables.hpp"

namespace diptych {
namespace {

constexpr ivec2 ggxTableSize{32, 32};
constexpr ivec2 irradianceSize{32, 16};

/// A table that a rehearsal makes must be whole before the drawing context can come upon it.
void publish(const Frame& frame) {
    if (frame.isRehearsal()) glFinish();
}

gl::Texture integrateGgx(const Frame& frame) {
    gl::Texture table({.format = GL_RG32F, .size = ggxTableSize});
    table.bindImage(0);
    frame.program({"scene/ggx_table.comp"}).dispatch(ggxTableSize / 8, gl::Shaders);
    table.setFiltered();
    publish(frame);
    return table;
}

PrefilteredEnvironment prefilter(const Frame& frame) {
    const auto convolve = [&](const Image& source, float roughness, const gl::Texture& target, int level) {
        const gl::Texture input = gl::Texture::fromImage(source);
        input.bind(inputUnit);
        target.bindImage(0, level);
        frame.commands().setBlock(passBlock, roughness);
        frame.program({"scene/prefilter.comp"}).dispatch((target.size() >> level) / 8, gl::Shaders);
        target.setFiltered(GL_REPEAT, GL_CLAMP_TO_EDGE);
    };
    PrefilteredEnvironment maps{gl::Texture({.size = sharpestGlossy, .levels = glossyLevels}),
                                gl::Texture({.size = irradianceSize})};
    const auto& sources = frame.packed().environment->glossySources;
    for (int level = 0; const Image& source : sources) {
        convolve(source, static_cast<float>(level + 1) / glossyLevels, maps.glossy, level);
        ++level;
    }
    convolve(sources.back(), 1, maps.irradiance, 0);
    publish(frame);
    return maps;
}

}  // namespace

void bindForShading(const Frame& frame) {
    const Features& features = frame.features();
    const bool isPbr = frame.settings().shading == Shading::Pbr;
    const bool readsPrefiltered =
        features.view.blursBackground || (!tracesPaths(frame.settings()) && (isPbr || features.scene.hasBlur));
    const auto ggxTable =
        isPbr && features.scene.hasGloss ? frame.shaders()->ggxTable.get([&] { return integrateGgx(frame); }) : nullptr;
    const auto maps = readsPrefiltered && features.scene.hasPanorama
                          ? frame.scene()->environment->prefiltered.get([&] { return prefilter(frame); },
                                                                        frame.shaders()->library->version())
                          : nullptr;
    if (features.route.suitsSoftware && frame.settings().renderer != RendererKind::Raster) {
        gl::unbindAll();
        frame.program({"trace/reset_samplers.comp"}).dispatch({1, 1}, gl::Shaders);
    }
    frame.bind();
    if (ggxTable) ggxTable->bind(ggxTableUnit);
    if (!maps) return;
    maps->glossy.bind(glossyUnit);
    maps->irradiance.bind(irradianceUnit);
}

}  // namespace diptych
