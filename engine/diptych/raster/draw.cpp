#include "diptych/raster/draw.hpp"

namespace diptych {
namespace {

enum class Overlap { Outside, Partly, Inside };

class Frustum {
public:
    explicit Frustum(const dmat4& clip) {
        const dmat4 rows = transpose(clip);
        planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[2], rows[3] - rows[2]};
    }

    [[nodiscard]] Overlap test(const DBox& box) const {
        Overlap result = Overlap::Inside;
        for (const dvec4& plane : planes_) {
            const double middle = dot(plane, dvec4(box.center(), 1));
            const double reach = dot(abs(dvec3(plane)), box.size()) / 2;
            if (middle + reach < 0) return Overlap::Outside;
            if (middle - reach < 0) result = Overlap::Partly;
        }
        return result;
    }

private:
    std::array<dvec4, 6> planes_{};
};

/// The coarsest level that strays by no more than `pixels`, if the instance is all of one mesh and one coverage.
std::optional<Range> simplerTriangles(const Frame& frame, std::size_t index, double pixels) {
    const Instance& instance = frame.scene().stage().instances[index];
    const std::span<const DrawRun> runs = frame.scene().runsOf(index);
    if (pixels == 0 || runs.size() != 1 || runs.front().triangles.count != instance.mesh->triangles.size()) return std::nullopt;
    const Camera& camera = frame.camera();
    const double depth = -instance.bounds.transformed(camera.viewFromWorld()).high.z;
    const dmat3 linear(instance.worldFromMesh);
    const double scale = std::max({length(linear[0]), length(linear[1]), length(linear[2])});
    const double allowed = pixels * camera.heightAt(depth) / frame.region().picture.y / scale;
    std::optional<Range> best;
    for (const MeshSlot::Level& level : frame.scene().geometry().slot(instance).levels) {
        if (level.error <= allowed) best = level.triangles;
    }
    return best;
}

std::vector<Range> trianglesInView(const Frame& frame, std::size_t index, const GeometryPass& pass) {
    const Instance& instance = frame.scene().stage().instances[index];
    const Overlap overlap = Frustum(pass.clipFromWorld).test(instance.bounds);
    const Frustum inMesh(pass.clipFromWorld * instance.worldFromMesh);
    const std::span<const Box> clusters = frame.scene().geometry().slot(instance).clusterBounds;
    std::vector<Range> ranges;
    for (const DrawRun& run : frame.scene().runsOf(index)) {
        if (overlap == Overlap::Outside || (run.coverage & pass.coverages) == 0) continue;
        if (const std::optional<Range> simpler = simplerTriangles(frame, index, pass.allowedPixels)) return {*simpler};
        for (uint first = run.triangles.first; first < run.triangles.end();) {
            const uint end = overlap == Overlap::Inside ? run.triangles.end() : std::min((first / clusterSize + 1) * clusterSize, run.triangles.end());
            const Box& box = clusters[first / clusterSize];
            if (overlap == Overlap::Inside || inMesh.test({box.low, box.high}) != Overlap::Outside) appendRange(ranges, {first, end - first});
            first = end;
        }
    }
    return ranges;
}

}  // namespace

void beginInstance(const Frame& frame, const gl::Program& program, const dmat4& clipFromWorld, std::size_t index) {
    const dmat4& worldFromMesh = frame.scene().stage().instances[index].worldFromMesh;
    // Composed in double precision, so that a far-off model does not shake.
    program.set("clipFromMesh", mat4(clipFromWorld * worldFromMesh));
    program.set("sectionInMesh", vec4(frame.sectionPlane() * worldFromMesh));
    program.set("drawInstance", static_cast<uint>(index));
    glFrontFace(determinant(worldFromMesh) < 0 ? GL_CW : GL_CCW);
}

void drawTriangles(const Frame& frame, const gl::Program& program, const GeometryPass& pass) {
    const GpuScene& scene = frame.scene();
    program.use();
    scene.geometry().triangleArray().bind();
    for (std::size_t index = 0; index < scene.stage().instances.size(); ++index) {
        const std::vector<Range> ranges = trianglesInView(frame, index, pass);
        if (ranges.empty()) continue;
        beginInstance(frame, program, pass.clipFromWorld, index);
        const MeshSlot& slot = scene.geometry().slot(scene.stage().instances[index]);
        for (const Range range : ranges) {
            program.set("drawFirstTriangle", range.first);
            const std::size_t offset = (std::size_t{slot.firstTriangle} + range.first) * sizeof(uvec3);
            // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
            glDrawElementsBaseVertex(GL_TRIANGLES, static_cast<GLsizei>(3 * range.count), GL_UNSIGNED_INT, reinterpret_cast<const void*>(offset),
                                     static_cast<GLint>(slot.firstVertex));
        }
    }
}

const gl::Program& VisibilityProgram::get(const Frame& frame) const {
    const gl::Constants constants{{"writesTriangles", writesTriangles},
                                  {"testsOpacity", leastOpacity > 0},
                                  {"PEELS", peels},
                                  {"MULTISAMPLED", peels && isMultisampled}};
    const gl::Program& program = frame.scene().shaders().graphics("raster/visibility.vert", "raster/visibility.frag", frame.constants() | constants);
    program.set("leastOpacity", leastOpacity);
    return program;
}

void drawSolids(const Frame& frame, VisibilityProgram program, GeometryPass pass) {
    const uint wanted = pass.coverages & frame.scene().coverages();
    for (const uint coverages : {wanted & Opaque, wanted & ~Opaque}) {
        if (coverages == 0) continue;
        pass.coverages = coverages;
        program.leastOpacity = coverages == Opaque ? 0 : 0.5F;
        drawTriangles(frame, program.get(frame), pass);
    }
}

GLenum culledFace(const Settings& settings) {
    // A frustum view paints what would be culled.
    if (settings.cull == Cull::None || settings.frustumView) return GL_NONE;
    return settings.cull == Cull::Back ? GL_BACK : GL_FRONT;
}

}  // namespace diptych
