#include "diptych/raster/overlay.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "diptych/geometry/topology.hpp"
#include "diptych/gl/state.hpp"

namespace diptych {
namespace {

constexpr vec4 materialInk(0);
constexpr vec4 edgeInk(0.01F, 0.01F, 0.012F, 0.9F);

bool hasLinesOrPoints(const Instance& instance) {
    return !instance.mesh->lines.empty() || !instance.mesh->points.empty();
}

}  // namespace

const Overlay::Indices& Overlay::indicesOf(const Instance& instance, Kind kind) {
    Indices& entry = indices_[{instance.mesh, instance.sections, kind}];
    entry.isUsed = true;
    if (entry.buffer.id() != 0) return entry;
    const Mesh& mesh = *instance.mesh;
    std::vector<uint> list;
    const auto addLine = [&](uvec2 line) { list.insert(list.end(), {line.x, line.y}); };
    if (kind == Kind::Edges) std::ranges::for_each(polygonEdges(mesh, instance.triangles()), addLine);
    std::vector<bool> isListed(kind == Kind::Corners ? mesh.vertices.size() : 0);
    instance.forEachSection([&](const Section& section) {
        if (kind == Kind::Lines)
            std::ranges::for_each(std::span(mesh.lines).subspan(section.lines.first, section.lines.count), addLine);
        if (kind == Kind::Points)
            list.insert(list.end(), mesh.points.begin() + section.points.first,
                        mesh.points.begin() + section.points.end());
        for (uint corner = 3 * section.triangles.first; kind == Kind::Corners && corner < 3 * section.triangles.end();
             ++corner) {
            const uint vertex = mesh.vertexAt(corner);
            if (!isListed[vertex]) list.push_back(vertex);
            isListed[vertex] = true;
        }
    });
    entry.buffer = gl::Buffer(list);
    entry.count = list.size();
    return entry;
}

void Overlay::drawElements(const Frame& frame, const gl::Program& program, const dmat4& clipFromWorld, Kind kind,
                           const vec4& ink) {
    const GpuScene& scene = frame.scene();
    setVertexFormat(array_, scene.geometry().vertices());
    program.set("ink", ink);
    for (std::size_t index = 0; index < scene.stage().instances.size(); ++index) {
        const Instance& instance = scene.stage().instances[index];
        const Indices& indices = indicesOf(instance, kind);
        if (indices.count == 0) continue;
        beginInstance(frame, program, clipFromWorld, index);
        program.set("depthInMesh", vec4(frame.camera().depthRow() * instance.worldFromMesh));
        glVertexArrayElementBuffer(array_.id(), indices.buffer.id());
        glDrawElementsBaseVertex(kind == Kind::Lines || kind == Kind::Edges ? GL_LINES : GL_POINTS,
                                 static_cast<GLsizei>(indices.count), GL_UNSIGNED_INT, nullptr,
                                 static_cast<GLint>(scene.geometry().slot(instance).firstVertex));
    }
}

void Overlay::drawGuides(const Frame& frame, const gl::Program& program, const dmat4& clipFromWorld,
                         const std::vector<Vertex>& guides) {
    const gl::Buffer vertices(guides);
    setVertexFormat(array_, vertices);
    program.set("clipFromMesh", mat4(translate(clipFromWorld, frame.scene().stage().origin)));
    program.set("sectionInMesh", vec4(0, 0, 0, 1));
    program.set("ink", vec4(1));
    // Guides reach beyond the scene, around which the near and far planes were placed.
    glEnable(GL_DEPTH_CLAMP);
    glDrawArrays(GL_LINES, 0, static_cast<GLsizei>(guides.size()));
    glDisable(GL_DEPTH_CLAMP);
}

void Overlay::render(const Frame& frame, const std::vector<Vertex>& guides, double allowedPixels) {
    const Settings& settings = frame.settings();
    const bool showsLines =
        settings.pass == Pass::Color || settings.pass == Pass::Albedo || settings.pass == Pass::Depth;
    const bool hasElements = std::ranges::any_of(frame.scene().stage().instances, hasLinesOrPoints);
    isEmpty_ = !showsLines || (settings.draw == Draw::Solid && guides.empty() && !hasElements);
    std::erase_if(indices_, [](auto& entry) { return !entry.second.isUsed; });
    for (auto& entry : indices_) entry.second.isUsed = false;
    if (isEmpty_) return;

    const int samples = settings.antialias != Antialias::None && canMultisample() ? msaaSamples : 1;
    color_.ensure(
        {static_cast<GLenum>(settings.pass == Pass::Depth ? GL_RGBA32F : GL_RGBA16F), frame.region().size, samples});
    depth_.ensure({GL_DEPTH_COMPONENT32F, frame.region().size, samples});
    frame.bind();
    const dmat4 clip = regionFromPicture(frame.region()) * frame.camera().clipFromWorld();
    framebuffer_.drawTo({}, &depth_);
    framebuffer_.clearDepth();
    if (settings.draw != Draw::Wireframe && settings.draw != Draw::Points) {
        // Surfaces step back, so that the lines that lie on them show.
        gl::DrawState{
            .depthTest = GL_GREATER, .cull = culledFace(settings), .clips = frame.has("CLIPS"), .depthSlope = -1}
            .apply();
        drawSolids(frame, {},
                   {.clipFromWorld = nudge(frame.camera(), -1e-4) * clip,
                    .allowedPixels = settings.draw == Draw::Solid ? allowedPixels : 0});
    }

    framebuffer_.drawTo({&color_}, &depth_);
    framebuffer_.clearColor(0, vec4(0));
    gl::DrawState{.depthTest = static_cast<GLenum>(settings.depthTest ? GL_GEQUAL : GL_NONE),
                  .blend = gl::Blend::Over,
                  .clips = frame.has("CLIPS")}
        .apply();
    const gl::Program& program =
        frame.scene().shaders().graphics("raster/overlay.vert", "raster/overlay.frag", frame.constants());
    program.use();
    array_.bind();
    glPointSize(static_cast<float>(settings.pointSize));
    if (hasElements) {
        drawElements(frame, program, clip, Kind::Lines, materialInk);
        drawElements(frame, program, clip, Kind::Points, materialInk);
    }
    if (settings.draw != Draw::Solid) {
        drawElements(frame, program, clip, settings.draw == Draw::Points ? Kind::Corners : Kind::Edges,
                     settings.draw == Draw::Edges ? edgeInk : materialInk);
    }
    if (!guides.empty() && settings.pass != Pass::Depth) drawGuides(frame, program, clip, guides);
}

}  // namespace diptych
