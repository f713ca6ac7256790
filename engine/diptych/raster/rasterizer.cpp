#include "diptych/raster/rasterizer.hpp"

#include "diptych/gpu/tables.hpp"
#include "diptych/raster/triangle_draws.hpp"
#include "diptych/settings/values.hpp"

namespace diptych {
namespace {

/// Where the driver put the samples of the bound framebuffer.
std::vector<vec2> driverSampleOffsets() {
    std::vector<vec2> offsets(msaaSamples);
    for (uint index = 0; index < offsets.size(); ++index)
        glGetMultisamplefv(GL_SAMPLE_POSITION, index, &offsets[index].x);
    return offsets;
}

/// Then nothing need be cleared or blended.
bool writesPixelsOnce(const Frame& frame) {
    return frame.settings().antialias == Antialias::None && !frame.features().view.hasLayers;
}

uint solidCoverages(const Frame& frame) {
    if (!drawsSurfaces(frame.settings())) return 0;
    return frame.features().view.hasLayers ? Opaque | Holed : uint{AnyCoverage};
}

}  // namespace

bool Rasterizer::canWriteDisplay(const Frame& frame) {
    return frame.features().view.showsColor && writesPixelsOnce(frame);
}

void Rasterizer::render(const Frame& frame, RasterCommons& commons, const gl::Texture* display) {
    const Settings& settings = frame.settings();
    const ViewFeatures& view = frame.features().view;
    if (display == nullptr) color_.ensure({.size = frame.region().size});
    bindForShading(frame);
    if (settings.shadows && showsLight(settings)) commons.shadows.update(frame, commons.formats);
    if (!canWriteDisplay(frame)) {
        plainTarget_.drawTo({&color_});
        plainTarget_.clearColor(0, vec4(0));
    }

    const bool isMultisampled = settings.antialias == Antialias::Msaa && frame.device().canMultisample;
    const std::vector<vec2> centers = isMultisampled ? std::vector{vec2(0.5F)} : sampleOffsets(settings);
    for (const vec2& center : centers) {
        const Selection geometry{regionFromPicture(frame.region(), center - 0.5F) * frame.camera().clipFromWorld(),
                                 solidCoverages(frame), frame.shot().detail};
        if (settings.pass == Pass::Overdraw) {
            TriangleDraws(frame, geometry, {.leastOpacity = 0})
                .draw(commons.formats, {.blend = gl::Blend::Add}, {}, "raster/overdraw.frag");
            return;
        }
        solids_.begin(frame, isMultisampled ? msaaSamples : 1);
        const Sampling sampling{geometry, isMultisampled ? driverSampleOffsets() : std::vector{center},
                                1 / static_cast<float>(centers.size())};
        findSolids(frame, commons.formats, sampling);
        if (view.hasOcclusion && &center == centers.data()) findOcclusion(frame, sampling);
        if (view.hasLayers) layers_.render(frame, commons.formats, sampling, solids_.depth(), color_);
        if (view.hasOcclusion) occlusion_.back().bind(occlusionUnit);

        const bool isCopied = display != nullptr && copyBackdrop(frame, sampling, *display);
        shadingTarget_.drawTo({display != nullptr ? display : &color_}, &solids_.finish(frame));
        if (view.showsColor && !isCopied) shade(frame, sampling, Subject::Background, display != nullptr);
        shade(frame, sampling, Subject::Solids, display != nullptr);
    }
}

void Rasterizer::findSolids(const Frame& frame, const VertexFormats& formats, const Sampling& sampling) {
    using Order = TriangleDraws::Order;
    // A lone sample is at the pixel's centre, since supersampling moves the camera instead.
    Thinning thinning{{frame.region().size, sampling.isMultisampled() ? sampling.offsets : std::vector{vec2(0.5F)}}};
    const bool testsDepth = frame.settings().depthTest;
    TriangleDraws::Options options{.order = testsDepth ? Order::Any : Order::File,
                                   .thinning = frame.features().route.suitsSoftware ? &thinning : nullptr};
    const Variant variant{.writesTriangles = true};
    // Zink turns `GL_ALWAYS` into a real test until the clear before it has been sent.
    if (!testsDepth) glFlush();
    TriangleDraws(frame, sampling.geometry, options)
        .draw(formats, {.depthTest = static_cast<GLenum>(testsDepth ? GL_GREATER : GL_ALWAYS)}, variant);
    if (!testsDepth || !frame.features().scene.hasTies) return;

    // Of triangles that are about as near, the last wins, as it does in the tracers.
    Selection decals = sampling.geometry;
    decals.clipFromWorld = nudge(frame.camera(), coincidence) * decals.clipFromWorld;
    decals.onlyDecals = true;
    options.order = Order::File;
    TriangleDraws(frame, decals, options)
        .draw(formats, {.depthTest = GL_GEQUAL, .writesDepth = false, .depthSlope = frame.device().snappingSlope},
              variant);
}

void Rasterizer::findOcclusion(const Frame& frame, const Sampling& sampling) {
    for (gl::Texture& texture : occlusion_) texture.ensure({GL_RG32F, (frame.region().size + 1) / 2});
    frame.commands().set({});
    occlusionTargets_.front().drawTo({&occlusion_.front()});
    solids_.depth().bind(inputUnit);
    frame.drawScreen("raster/occlusion.frag", {.isMultisampled = sampling.isMultisampled()}, sampling.parameters());
    occlusionTargets_.back().drawTo({&occlusion_.back()});
    occlusion_.front().bind(inputUnit);
    frame.drawScreen("raster/occlusion_blur.frag");
}

void Rasterizer::shade(const Frame& frame, const Sampling& sampling, Subject subject, bool writesDisplay) {
    const bool isBackground = subject == Subject::Background;
    frame.commands().set({.depthTest = static_cast<GLenum>(isBackground ? GL_GEQUAL : GL_LESS),
                          .writesDepth = false,
                          .blend = writesPixelsOnce(frame) ? gl::Blend::Off : gl::Blend::Add});
    frame.drawScreen(isBackground ? "raster/background.frag" : "raster/surfaces.frag",
                     {.isMultisampled = sampling.isMultisampled(), .writesDisplay = writesDisplay},
                     sampling.parameters(isBackground && sampling.isMultisampled() ? 1 - 0.5F / msaaSamples : 0));
}

bool Rasterizer::copyBackdrop(const Frame& frame, const Sampling& sampling, const gl::Texture& display) {
    const SceneFeatures& scene = frame.features().scene;
    if (frame.shot().detail == Detail::Full || frame.settings().ground || (scene.hasPanorama && !scene.hasBackdrop))
        return false;
    BackdropKey key{frame.settings(), frame.region(), frame.packed().look, frame.shaders()->library->version()};
    copyScope(Scope::Camera, Settings(), key.settings);
    if (std::exchange(backdropKey_, key) != key) {
        backdrop_.ensure(display.layout());
        // With no depth buffer the test passes everywhere.
        plainTarget_.drawTo({&backdrop_});
        shade(frame, sampling, Subject::Background, true);
    }
    backdrop_.copyTo(display, backdrop_.size());
    return true;
}

}  // namespace diptych
