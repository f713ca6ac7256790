#include "diptych/raster/rasterizer.hpp"

#include "diptych/gl/state.hpp"

namespace diptych {
namespace {

constexpr int msaaSamples = 4;
/// Deeper see-through layers are left out.
constexpr int mostLayers = 24;
constexpr float faintestLayer = 1.0F / 512;
/// Corners snap to a grid, which puts the depth of coplanar faces this far apart, in pixels of their slope.
constexpr float snappingSlope = 1.0F / 64;

void clearVisibility(const gl::Framebuffer& framebuffer) {
    const uvec4 nothing(0);
    glClearNamedFramebufferuiv(framebuffer.id(), GL_COLOR, 0, &nothing.x);
}

/// Where the driver put the samples of the bound framebuffer.
std::vector<vec2> driverSampleOffsets() {
    std::vector<vec2> offsets(msaaSamples);
    for (uint index = 0; index < offsets.size(); ++index) glGetMultisamplefv(GL_SAMPLE_POSITION, index, &offsets[index].x);
    return offsets;
}

/// Moves everything towards the eye by the distance within which faces count as coincident.
dmat4 nudgedForward(const dmat4& clip, bool isPerspective) {
    dmat4 nudge(1);
    (isPerspective ? nudge[2].z : nudge[3].z) += coincidence;
    return nudge * clip;
}

}  // namespace

bool canMultisample() {
    return std::min({gl::limit(GL_MAX_INTEGER_SAMPLES), gl::limit(GL_MAX_COLOR_TEXTURE_SAMPLES), gl::limit(GL_MAX_DEPTH_TEXTURE_SAMPLES)}) >= msaaSamples;
}

void Rasterizer::render(const Frame& frame, ShadowMaps& shadows, double allowedPixels) {
    const Settings& settings = frame.settings();
    const bool isLit = frame.has("showsColor") || frame.has("showsTerms");
    const bool isMultisampled = settings.antialias == Antialias::Msaa && canMultisample();
    const int samples = isMultisampled ? msaaSamples : 1;
    color_.ensure({.size = frame.region().size});
    visibility_.ensure({GL_RG32UI, frame.region().size, samples});
    depth_.ensure({GL_DEPTH_COMPONENT32F, frame.region().size, samples});
    frame.bindForShading();
    if (settings.shadows && isLit) {
        shadows.update(frame);
        shadows.bind();
    }

    const bool hasSurfaces = settings.draw == Draw::Solid || settings.draw == Draw::Edges;
    const bool hasLayers = hasSurfaces && frame.has("showsColor") && settings.depthTest && (frame.scene().coverages() & (Faint | Glassy)) != 0;
    const bool hasOcclusion = frame.has("showsOcclusion") || (isLit && settings.shadows && settings.ambientOcclusion && settings.depthTest &&
                                                              (settings.shading == Shading::Pbr ? frame.has("hasEnvironment") : settings.ambient != vec3(0)));
    Sampling sampling{.constants = frame.constants() | gl::Constants{{"MULTISAMPLED", isMultisampled}, {"hasLayers", hasLayers}, {"hasOcclusion", hasOcclusion}}};
    const std::vector<vec2> centers = isMultisampled ? std::vector{vec2(0.5F)} : sampleOffsets(settings);
    sampling.weight = 1 / static_cast<float>(centers.size());
    for (const vec2 center : centers) {
        sampling.geometry = {regionFromPicture(frame.region(), center - 0.5F) * frame.camera().clipFromWorld(),
                             !hasSurfaces ? 0 : hasLayers ? Opaque | Holed : uint{AnyCoverage}, allowedPixels};
        if (settings.pass == Pass::Overdraw) return countOverdraw(frame, sampling.geometry);
        findSolids(frame, sampling.geometry);
        sampling.offsets = isMultisampled ? driverSampleOffsets() : std::vector{center};
        if (hasOcclusion && sampling.isFirst) findOcclusion(frame, sampling);
        renderPass(frame, sampling);
        sampling.isFirst = false;
    }
}

void Rasterizer::findSolids(const Frame& frame, GeometryPass pass) {
    framebuffer_.drawTo({&visibility_}, &depth_);
    clearVisibility(framebuffer_);
    framebuffer_.clearDepth();
    const bool testsDepth = frame.settings().depthTest;
    gl::DrawState state{.depthTest = static_cast<GLenum>(testsDepth ? GL_GREATER : GL_ALWAYS), .cull = culledFace(frame.settings()), .clips = frame.has("CLIPS")};
    const bool resolvesTies = frame.has("hasTies");
    if (testsDepth) {
        state.apply();
        drawSolids(frame, {.writesTriangles = !resolvesTies}, pass);
        if (!resolvesTies) return;
        // That only laid down depth. Now the last triangle that is about as near wins, as it does in the tracers.
        state = {.depthTest = GL_GEQUAL, .writesDepth = false, .cull = state.cull, .clips = state.clips, .depthSlope = snappingSlope};
        pass.clipFromWorld = nudgedForward(pass.clipFromWorld, frame.camera().perspective);
    }
    state.apply();
    const bool hasHoles = (pass.coverages & frame.scene().coverages() & ~Opaque) != 0;
    drawTriangles(frame, VisibilityProgram{.writesTriangles = true, .leastOpacity = hasHoles ? 0.5F : 0}.get(frame), pass);
}

void Rasterizer::findOcclusion(const Frame& frame, const Sampling& sampling) {
    for (gl::Texture& texture : occlusion_) texture.ensure({GL_RG32F, (frame.region().size + 1) / 2});
    gl::DrawState().apply();
    gl::ShaderLibrary& shaders = frame.scene().shaders();
    framebuffer_.drawTo({&occlusion_.front()});
    depth_.bind(inputUnit);
    shaders.drawScreen("raster/occlusion.frag", sampling.constants, [&](const gl::Program& program) { program.set("sampleOffset", sampling.offsets.front()); });
    framebuffer_.drawTo({&occlusion_.back()});
    occlusion_.front().bind(inputUnit);
    shaders.drawScreen("raster/occlusion_blur.frag", sampling.constants);
    occlusion_.back().bind(occlusionUnit);
}

void Rasterizer::shade(const Frame& frame, const Sampling& sampling, const std::string& shader, bool isLayer) {
    frame.scene().shaders().drawScreen(shader, sampling.constants | gl::Constants{{"isLayer", isLayer}}, [&](const gl::Program& program) {
        program.set("sampleOffsets", sampling.offsets);
        program.set("passWeight", sampling.weight);
    });
}

void Rasterizer::renderPass(const Frame& frame, const Sampling& sampling) {
    framebuffer_.drawTo({&color_});
    if (sampling.isFirst) framebuffer_.clearColor(0, vec4(0));
    if (sampling.constants.has("hasLayers")) peelLayers(frame, sampling);

    framebuffer_.drawTo({&color_});
    gl::DrawState{.blend = gl::Blend::Add}.apply();
    visibility_.bind(visibilityUnit);
    if (frame.has("showsColor")) shade(frame, sampling, "raster/background.frag", false);
    shade(frame, sampling, "raster/surfaces.frag", false);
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
    const VisibilityProgram program{.writesTriangles = true, .leastOpacity = faintestLayer, .peels = true, .isMultisampled = depth_.layout().samples > 1};
    const gl::AnySamplesQuery query;
    for (int layer = 0; layer < mostLayers; ++layer) {
        layerDepths_.front().copyFrom(depth_, depth_.size());
        framebuffer_.drawTo({&layerVisibility_}, &layerDepths_.front());
        clearVisibility(framebuffer_);
        gl::DrawState{.depthTest = GL_GEQUAL, .cull = culledFace(frame.settings()), .clips = frame.has("CLIPS")}.apply();
        layerDepths_.back().bind(layerUnit);
        query.begin();
        drawTriangles(frame, program.get(frame), pass);
        const bool drewAny = query.end();
        layerShare_.bind(layerUnit);
        if (!drewAny) return;

        // Each fragment reads the share at its own pixel and multiplies it, which a texture barrier allows.
        framebuffer_.drawTo({&color_, &layerShare_});
        gl::DrawState{.blend = gl::Blend::Add}.apply();
        glBlendFunci(1, GL_DST_COLOR, GL_ZERO);
        layerVisibility_.bind(visibilityUnit);
        glTextureBarrier();
        shade(frame, sampling, "raster/surfaces.frag", true);
        std::swap(layerDepths_.front(), layerDepths_.back());
    }
}

void Rasterizer::countOverdraw(const Frame& frame, const GeometryPass& pass) {
    framebuffer_.drawTo({&color_});
    framebuffer_.clearColor(0, vec4(0));
    gl::DrawState{.blend = gl::Blend::Add, .cull = culledFace(frame.settings()), .clips = frame.has("CLIPS")}.apply();
    drawTriangles(frame, frame.scene().shaders().graphics("raster/visibility.vert", "raster/overdraw.frag", frame.constants()), pass);
}

}  // namespace diptych
