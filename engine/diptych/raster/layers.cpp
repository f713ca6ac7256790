#include "diptych/raster/layers.hpp"

#include "diptych/raster/triangle_draws.hpp"

namespace diptych {
namespace {

/// Thousands of layers as faint as this would not show.
constexpr float faintestLayer = 1e-6F;
constexpr TriangleDraws::Options inFileOrder{.order = TriangleDraws::Order::File, .leastOpacity = faintestLayer};

/// While it lives, the GPU skips all drawing and clearing unless `query` counted a sample. Only the GPU waits for that.
class OnlyIf {
public:
    OnlyIf(const Frame& frame, const gl::Query& query) : isOn_(!frame.isRehearsal()) {
        if (isOn_) glBeginConditionalRender(query.id(), GL_QUERY_WAIT);
    }
    OnlyIf(const OnlyIf&) = delete;
    OnlyIf& operator=(const OnlyIf&) = delete;
    ~OnlyIf() {
        if (isOn_) glEndConditionalRender();
    }

private:
    bool isOn_;
};

}  // namespace

void Layers::render(const Frame& frame, const VertexFormats& formats, const Sampling& sampling,
                    const gl::Texture& solidDepth, const gl::Texture& color) {
    while (drewAny_.size() < peeledCount) drewAny_.emplace_back(GL_ANY_SAMPLES_PASSED);
    share_.ensure(color.layout());
    blendTarget_.drawTo({&color, &share_});
    blendTarget_.clearColor(1, vec4(1));
    solidDepth.bind(solidDepthUnit);

    Selection selection = sampling.geometry;
    selection.coverages = Faint | Glassy;
    TriangleDraws draws(frame, selection, inFileOrder);
    const int samples = solidDepth.layout().samples;
    const auto peel = [&](std::size_t layer) {
        peels_.at(layer % 2).begin(frame, samples);
        peels_.at((layer + 1) % 2).depth().bind(layerUnit);
        glBeginQuery(GL_ANY_SAMPLES_PASSED, drewAny_[layer].id());
        draws.draw(formats, {.depthTest = GL_GEQUAL, .shadesSamples = samples > 1},
                   {.isMultisampled = samples > 1, .writesTriangles = true, .peels = true});
        glEndQuery(GL_ANY_SAMPLES_PASSED);
    };

    // Nothing has been peeled yet, so all that is behind the near plane counts.
    peels_.back().begin(frame, samples, 1);
    peel(0);
    for (std::size_t layer = 0; layer < peeledCount; ++layer) {
        const OnlyIf drewAny(frame, drewAny_[layer]);
        const gl::Texture& coverage = peels_.at(layer % 2).finish(frame);
        targets_.at(layer % 2).drawTo({&color, &share_}, &coverage);
        frame.commands().set({.depthTest = GL_LESS, .writesDepth = false, .blend = gl::Blend::Add});
        // Each fragment reads the share at its own pixel and takes from it, which a texture barrier allows.
        share_.bind(layerUnit);
        glTextureBarrier();
        frame.drawScreen("raster/surfaces.frag", {.isMultisampled = samples > 1, .isLayer = true},
                         sampling.parameters());
        if (layer + 1 < peeledCount) {
            peel(layer + 1);
        } else {
            blendRest(frame, formats, sampling, color);
        }
    }
    share_.bind(layerUnit);
}

void Layers::blendRest(const Frame& frame, const VertexFormats& formats, const Sampling& sampling,
                       const gl::Texture& color) {
    restLight_.ensure(color.layout());
    restHalvings_.ensure(color.layout());
    restTarget_.drawTo({&restLight_, &restHalvings_});
    restTarget_.clearColor(0, vec4(0));
    restTarget_.clearColor(1, vec4(0));
    peels_.at((peeledCount - 1) % 2).depth().bind(layerUnit);
    // One sample a pixel, where the first of the peels' lies.
    const Selection selection{
        regionFromPicture(frame.region(), sampling.offsets.front() - 0.5F) * frame.camera().clipFromWorld(),
        Faint | Glassy, sampling.geometry.detail};
    TriangleDraws::Options options = inFileOrder;
    options.sampleOffset = sampling.offsets.front();
    TriangleDraws(frame, selection, options)
        .draw(formats, {.blend = gl::Blend::Add}, {.isMultisampled = sampling.isMultisampled()},
              "raster/deep_layers.frag");

    blendTarget_.drawTo({&color, &share_});
    frame.commands().set({.blend = gl::Blend::Add});
    restLight_.bind(visibilityUnit);
    restHalvings_.bind(solidDepthUnit);
    share_.bind(layerUnit);
    glTextureBarrier();
    frame.drawScreen("raster/deep_layers_blend.frag", {}, sampling.parameters());
}

}  // namespace diptych
