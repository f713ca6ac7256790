#include "diptych/raster/rasterizer.hpp"

#include <cmath>

#include "diptych/gl/state.hpp"
#include "diptych/settings/values.hpp"

namespace diptych {
namespace {

/// Deeper see-through layers are left out.
constexpr int mostLayers = 24;
constexpr float faintestLayer = 1.0F / 512;

/// Corners snap to a grid, which puts the depth of coplanar faces this far apart, in pixels of their slope.
float snappingSlope() {
    return std::ldexp(4.0F, -gl::limit(GL_SUBPIXEL_BITS));
}

void clearVisibility(const gl::Framebuffer& framebuffer) {
    const uvec4 nothing(0);
    glClearNamedFramebufferuiv(framebuffer.id(), GL_COLOR, 0, &nothing.x);
}

/// Where the driver put the samples of the bound framebuffer.
std::vector<vec2> driverSampleOffsets() {
    std::vector<vec2> offsets(msaaSamples);
    for (uint index = 0; index < offsets.size(); ++index)
        glGetMultisamplefv(GL_SAMPLE_POSITION, index, &offsets[index].x);
    return offsets;
}

bool needsOcclusion(const Frame& frame) {
    const Settings& settings = frame.settings();
    const bool hasAmbient =
        settings.shading == Shading::Pbr ? frame.has("hasEnvironment") : settings.ambient != vec3(0);
    return frame.has("showsOcclusion") ||
           (showsLight(settings) && hasAmbient && settings.shadows && settings.ambientOcclusion && settings.depthTest);
}

}  // namespace

bool Rasterizer::render(const Frame& frame, ShadowMaps& shadows, double allowedPixels, const gl::Texture* display) {
    const Settings& settings = frame.settings();
    const bool isMultisampled = settings.antialias == Antialias::Msaa && canMultisample();
    const int samples = isMultisampled ? msaaSamples : 1;
    color_.ensure({.size = frame.region().size});
    visibility_.ensure({GL_RG32UI, frame.region().size, samples});
    depth_.ensure({GL_DEPTH_COMPONENT32F, frame.region().size, samples});
    frame.bindForShading();
    if (settings.shadows && showsLight(settings)) {
        shadows.update(frame);
        shadows.bind();
    }

    const bool hasSurfaces = drawsSurfaces(settings);
    const bool hasLayers = hasSurfaces && frame.has("showsColor") && settings.depthTest &&
                           (frame.scene().coverages() & (Faint | Glassy)) != 0;
    const bool isDirect =
        display != nullptr && frame.has("showsColor") && settings.antialias == Antialias::None && !hasLayers;
    const std::vector<vec2> centers = isMultisampled ? std::vector{vec2(0.5F)} : sampleOffsets(settings);
    Sampling sampling{.weight = 1 / static_cast<float>(centers.size()),
                      .target = isDirect ? display : &color_,
                      .constants = frame.constants() | gl::Constants{{"MULTISAMPLED", isMultisampled},
                                                                     {"hasLayers", hasLayers},
                                                                     {"hasOcclusion", needsOcclusion(frame)},
                                                                     {"writesDisplay", isDirect}}};
    for (const vec2 center : centers) {
        sampling.geometry = {regionFromPicture(frame.region(), center - 0.5F) * frame.camera().clipFromWorld(),
                             !hasSurfaces ? 0
                             : hasLayers  ? Opaque | Holed
                                          : uint{AnyCoverage},
                             allowedPixels};
        if (settings.pass == Pass::Overdraw) {
            countOverdraw(frame, sampling.geometry);
            break;
        }
        framebuffer_.drawTo({&visibility_}, &depth_);
        sampling.offsets = isMultisampled ? driverSampleOffsets() : std::vector{center};
        findSolids(frame, sampling);
        if (sampling.constants.has("hasOcclusion") && sampling.isFirst) findOcclusion(frame, sampling);
        renderPass(frame, sampling);
        sampling.isFirst = false;
    }
    return isDirect;
}

void Rasterizer::findSolids(const Frame& frame, const Sampling& sampling) {
    GeometryPass pass = sampling.geometry;
    // A lone sample is at the pixel's centre, since supersampling moves the camera instead.
    SampleCulling culling{
        {frame.region().size, sampling.offsets.size() > 1 ? sampling.offsets : std::vector{vec2(0.5F)}}};
    if (isSoftware_) pass.culling = &culling;
    clearVisibility(framebuffer_);
    framebuffer_.clearDepth();
    const bool testsDepth = frame.settings().depthTest;
    gl::DrawState state{.depthTest = static_cast<GLenum>(testsDepth ? GL_GREATER : GL_ALWAYS),
                        .cull = culledFace(frame.settings()),
                        .clips = frame.has("CLIPS")};
    const bool resolvesTies = frame.has("hasTies");
    if (testsDepth) {
        state.apply();
        drawSolids(frame, {.writesTriangles = !resolvesTies}, pass);
        if (!resolvesTies) return;
        // That only laid down depth. Now the last triangle that is about as near wins, as it does in the tracers.
        state = {.depthTest = GL_GEQUAL,
                 .writesDepth = false,
                 .cull = state.cull,
                 .clips = state.clips,
                 .depthSlope = snappingSlope()};
        pass.clipFromWorld = nudge(frame.camera(), coincidence) * pass.clipFromWorld;
    }
    state.apply();
    const bool hasHoles = (pass.coverages & frame.scene().coverages() & ~Opaque) != 0;
    drawTriangles(frame, {.writesTriangles = true, .leastOpacity = hasHoles ? 0.5F : 0}, pass);
}

void Rasterizer::findOcclusion(const Frame& frame, const Sampling& sampling) {
    for (gl::Texture& texture : occlusion_) texture.ensure({GL_RG32F, (frame.region().size + 1) / 2});
    gl::DrawState().apply();
    gl::ShaderLibrary& shaders = frame.scene().shaders();
    framebuffer_.drawTo({&occlusion_.front()});
    depth_.bind(inputUnit);
    shaders.drawScreen("raster/occlusion.frag", sampling.constants,
                       [&](const gl::Program& program) { program.set("sampleOffset", sampling.offsets.front()); });
    framebuffer_.drawTo({&occlusion_.back()});
    occlusion_.front().bind(inputUnit);
    shaders.drawScreen("raster/occlusion_blur.frag", sampling.constants);
    occlusion_.back().bind(occlusionUnit);
}

const gl::Texture& Rasterizer::findCoverage(const Frame& frame, const Sampling& sampling,
                                            const gl::Texture& visibility) {
    visibility.bind(visibilityUnit);
    // With one sample, the depth itself is 0 just where nothing is.
    if (&visibility == &visibility_ && visibility.layout().samples == 1) return depth_;
    coverage_.ensure({GL_DEPTH_COMPONENT32F, visibility.size()});
    framebuffer_.drawTo({}, &coverage_);
    gl::DrawState{.depthTest = GL_ALWAYS}.apply();
    frame.scene().shaders().drawScreen("raster/coverage.frag", sampling.constants);
    return coverage_;
}

void Rasterizer::shade(const Frame& frame, const Sampling& sampling, Subject subject) {
    const bool isBackground = subject == Subject::Background;
    const bool isMultisampled = sampling.offsets.size() > 1;
    gl::DrawState{.depthTest = static_cast<GLenum>(isBackground ? GL_GEQUAL : GL_LESS),
                  .writesDepth = false,
                  .blend = sampling.isOnlyWriter() ? gl::Blend::Off : gl::Blend::Add}
        .apply();
    if (subject == Subject::Layer) {
        // Each fragment reads the share at its own pixel and multiplies it, which a texture barrier allows.
        glBlendFunci(1, GL_DST_COLOR, GL_ZERO);
        glTextureBarrier();
    }
    const gl::Constants constants = sampling.constants | gl::Constants{{"isLayer", subject == Subject::Layer}};
    frame.scene().shaders().drawScreen(
        isBackground ? "raster/background.frag" : "raster/surfaces.frag", constants, [&](const gl::Program& program) {
            program.set("sampleOffsets", sampling.offsets);
            program.set("passWeight", sampling.weight);
            program.set("screenDepth", isBackground && isMultisampled ? 1 - 0.5F / msaaSamples : 0);
        });
}

bool Rasterizer::copyBackdrop(const Frame& frame, const Sampling& sampling) {
    if (frame.settings().ground || (frame.has("hasPanorama") && !frame.has("hasBackdrop"))) return false;
    BackdropKey key{frame.settings(), frame.region(), frame.scene().revision()};
    copyScope(Scope::Camera, Settings(), key.settings);
    if (std::exchange(backdropKey_, key) != key) {
        backdrop_.ensure(sampling.target->layout());
        // With no depth buffer the test passes everywhere.
        framebuffer_.drawTo({&backdrop_});
        shade(frame, sampling, Subject::Background);
    }
    backdrop_.copyTo(*sampling.target, backdrop_.size());
    return true;
}

void Rasterizer::renderPass(const Frame& frame, const Sampling& sampling) {
    if (sampling.isFirst && !(sampling.isOnlyWriter() && frame.has("showsColor"))) {
        framebuffer_.drawTo({&color_});
        framebuffer_.clearColor(0, vec4(0));
    }
    if (sampling.constants.has("hasLayers")) peelLayers(frame, sampling);
    const bool isCopied = sampling.target != &color_ && copyBackdrop(frame, sampling);
    framebuffer_.drawTo({sampling.target}, &findCoverage(frame, sampling, visibility_));
    if (frame.has("showsColor") && !isCopied) shade(frame, sampling, Subject::Background);
    shade(frame, sampling, Subject::Solids);
}

void Rasterizer::peelLayers(const Frame& frame, const Sampling& sampling) {
    layerVisibility_.ensure(visibility_.layout());
    layerShare_.ensure(color_.layout());
    framebuffer_.drawTo({&layerShare_});
    framebuffer_.clearColor(0, vec4(1));
    // Nothing has been peeled yet, so all that is behind the near plane counts.
    const float beforeAll = 1;
    layerDepths_.back().ensure(depth_.layout());
    glClearTexImage(layerDepths_.back().id(), 0, GL_DEPTH_COMPONENT, GL_FLOAT, &beforeAll);

    GeometryPass pass = sampling.geometry;
    pass.coverages = Faint | Glassy;
    const VisibilityProgram program{.writesTriangles = true,
                                    .leastOpacity = faintestLayer,
                                    .peels = true,
                                    .isMultisampled = depth_.layout().samples > 1};
    const gl::AnySamplesQuery query;
    for (int layer = 0; layer < mostLayers; ++layer) {
        layerDepths_.front().copyFrom(depth_, depth_.size());
        framebuffer_.drawTo({&layerVisibility_}, &layerDepths_.front());
        clearVisibility(framebuffer_);
        gl::DrawState{.depthTest = GL_GEQUAL, .cull = culledFace(frame.settings()), .clips = frame.has("CLIPS")}
            .apply();
        layerDepths_.back().bind(layerUnit);
        query.begin();
        drawTriangles(frame, program, pass);
        const bool drewAny = query.end();
        layerShare_.bind(layerUnit);
        if (!drewAny) return;

        framebuffer_.drawTo({&color_, &layerShare_}, &findCoverage(frame, sampling, layerVisibility_));
        shade(frame, sampling, Subject::Layer);
        std::swap(layerDepths_.front(), layerDepths_.back());
    }
}

void Rasterizer::countOverdraw(const Frame& frame, const GeometryPass& pass) {
    framebuffer_.drawTo({&color_});
    framebuffer_.clearColor(0, vec4(0));
    gl::DrawState{.blend = gl::Blend::Add, .cull = culledFace(frame.settings()), .clips = frame.has("CLIPS")}.apply();
    drawTriangles(frame, {.fragmentShader = "raster/overdraw.frag"}, pass);
}

}  // namespace diptych
