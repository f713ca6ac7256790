#include "diptych/raster/overlay.hpp"

#include "diptych/raster/triangle_draws.hpp"

namespace diptych {
namespace {

constexpr vec4 materialInk(0);
constexpr vec4 edgeInk(0.01F, 0.01F, 0.012F, 0.9F);

void drawStrokes(const Frame& frame, const VertexFormats& formats, const dmat4& clipFromWorld, Strokes kind,
                 const vec4& ink) {
    DrawList list({&frame.scene()->vertices->buffer, frame.scene()->strokes.get()});
    for (std::size_t instance = 0; instance < frame.stage().instances.size(); ++instance) {
        const PieceSlot& slot = frame.packed().slotOf(instance);
        Range strokes = slot.strokes.at(static_cast<std::size_t>(kind));
        if (frame.isRehearsal()) strokes.count = std::min(strokes.count, 2U);
        if (strokes.count > 0) list.add(recordOf(frame, instance, clipFromWorld), strokes, slot.firstVertex);
    }
    frame.commands().setBlock(passBlock, GpuDrawPass{.ink = ink});
    list.draw(formats, kind == Strokes::Lines || kind == Strokes::Edges ? GL_LINES : GL_POINTS);
}

void drawGuides(const Frame& frame, const VertexFormats& formats, const dmat4& clipFromWorld,
                const std::vector<Vertex>& guides) {
    const gl::Buffer vertices(guides);
    DrawList list({&vertices});
    list.add({.clipFromMesh = translate(clipFromWorld, frame.stage().origin)}, {0, static_cast<uint>(guides.size())});
    frame.commands().setBlock(passBlock, GpuDrawPass{.ink = vec4(1)});
    list.draw(formats, GL_LINES);
}

}  // namespace

void Overlay::render(const Frame& frame, const VertexFormats& formats, const std::vector<Vertex>& guides) {
    const Settings& settings = frame.settings();
    const int samples = settings.antialias != Antialias::None && frame.device().canMultisample ? msaaSamples : 1;
    color_.ensure(
        {static_cast<GLenum>(settings.pass == Pass::Depth ? GL_RGBA32F : GL_RGBA16F), frame.region().size, samples});
    depth_.ensure({GL_DEPTH_COMPONENT32F, frame.region().size, samples});
    frame.bind();
    const dmat4 clip = regionFromPicture(frame.region()) * frame.camera().clipFromWorld();

    frame.commands().set({});
    depthTarget_.drawTo({}, &depth_);
    depthTarget_.clearDepth();
    if (settings.draw != Draw::Wireframe && settings.draw != Draw::Points) {
        // Surfaces step back, so that the lines that lie on them show.
        const Selection surfaces{.clipFromWorld = nudge(frame.camera(), -1e-4) * clip,
                                 .detail = settings.draw == Draw::Solid ? frame.shot().detail : Detail::Full};
        TriangleDraws(frame, surfaces, {}).draw(formats, {.depthTest = GL_GREATER, .depthSlope = -1}, {});
    }

    // Without this, Zink on lavapipe changes a few samples of the first lines and points after a traced frame.
    glFlush();
    colorTarget_.drawTo({&color_}, &depth_);
    colorTarget_.clearColor(0, vec4(0));
    gl::DrawState state{.depthTest = static_cast<GLenum>(settings.depthTest ? GL_GEQUAL : GL_NONE),
                        .blend = gl::Blend::Over,
                        .clips = frame.features().view.hasSection};
    frame.commands().set(state);
    frame.program({"raster/overlay.vert", "raster/overlay.frag"}).use();
    glPointSize(static_cast<float>(settings.pointSize));
    if (frame.features().scene.hasLinesOrPoints) {
        drawStrokes(frame, formats, clip, Strokes::Lines, materialInk);
        drawStrokes(frame, formats, clip, Strokes::Points, materialInk);
    }
    if (settings.draw != Draw::Solid) {
        drawStrokes(frame, formats, clip, settings.draw == Draw::Points ? Strokes::Corners : Strokes::Edges,
                    settings.draw == Draw::Edges ? edgeInk : materialInk);
    }
    if (guides.empty() || settings.pass == Pass::Depth) return;
    // Guides reach beyond the scene, around which the near and far planes were placed.
    state.clampsDepth = true;
    frame.commands().set(state);
    drawGuides(frame, formats, clip, guides);
}

}  // namespace diptych
