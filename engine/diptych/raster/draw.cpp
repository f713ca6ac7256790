#include "diptych/raster/draw.hpp"

#include <cstddef>

#include "diptych/gl/state.hpp"

namespace diptych {
namespace {

enum class Overlap { Outside, Partly, Inside };

class Frustum {
public:
    explicit Frustum(const dmat4& clip) {
        const dmat4 rows = transpose(clip);
        planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1],
                   rows[3] - rows[1], rows[2],           rows[3] - rows[2]};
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
    if (pixels == 0 || runs.size() != 1 || runs.front().triangles.count != instance.mesh->triangles.size())
        return std::nullopt;
    const Camera& camera = frame.camera();
    const MeshSlot& slot = frame.scene().geometry().slot(instance);
    if (slot.levels.empty()) return std::nullopt;
    const dvec4 depthRow = camera.depthRow() * instance.worldFromMesh;
    double depth = std::numeric_limits<double>::max();
    for (const Box& box : slot.clusterBounds) {
        depth =
            std::min(depth, dot(depthRow, dvec4(box.center(), 1)) - dot(abs(dvec3(depthRow)), dvec3(box.size())) / 2);
    }
    const dmat3 linear(instance.worldFromMesh);
    const double scale = std::max({length(linear[0]), length(linear[1]), length(linear[2])});
    const double allowed = pixels * camera.heightAt(depth) / frame.region().picture.y / scale;
    std::optional<Range> best;
    for (const MeshSlot::Level& level : slot.levels) {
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
            const uint end = overlap == Overlap::Inside
                                 ? run.triangles.end()
                                 : std::min((first / clusterSize + 1) * clusterSize, run.triangles.end());
            const Box& box = clusters[first / clusterSize];
            if (overlap == Overlap::Inside || inMesh.test({box.low, box.high}) != Overlap::Outside)
                appendRange(ranges, {first, end - first});
            first = end;
        }
    }
    return ranges;
}

const gl::Program& compile(const Frame& frame, const VisibilityProgram& wanted, bool hasNumberedCorners) {
    const gl::Constants constants{{"writesTriangles", wanted.writesTriangles},
                                  {"hasNumberedCorners", hasNumberedCorners},
                                  {"testsOpacity", wanted.leastOpacity > 0},
                                  {"PEELS", wanted.peels},
                                  {"MULTISAMPLED", wanted.peels && wanted.isMultisampled}};
    const gl::Program& program = frame.scene().shaders().graphics("raster/visibility.vert", wanted.fragmentShader,
                                                                  frame.constants() | constants);
    program.set("leastOpacity", wanted.leastOpacity);
    return program;
}

/// Whether the mesh's own triangles in `ranges` so outnumber the samples that they could cover that most miss them all.
bool isDense(const Instance& instance, std::span<const Range> ranges, const GeometryPass& pass) {
    if (pass.culling == nullptr || ranges.back().end() > instance.mesh->triangles.size()) return false;
    DBox seen;
    for (int index = 0; index < 8; ++index) {
        const dvec4 clip = pass.clipFromWorld * dvec4(instance.bounds.corner(index), 1);
        seen.add(clip.w > 0 ? DBox{dvec3(clip) / clip.w, dvec3(clip) / clip.w} : DBox{dvec3(-1), dvec3(1)});
    }
    const dvec2 pixels = dvec2(min(seen.high, 1.0) - max(seen.low, -1.0)) / 2.0 * dvec2(pass.culling->grid.size);
    std::size_t count = 0;
    for (const Range range : ranges) count += range.count;
    // Every vertex is projected, however few triangles are wanted.
    const double least =
        std::max(1.5 * pixels.x * pixels.y * static_cast<double>(pass.culling->grid.offsets.size()), 1e4);
    return static_cast<double>(count) > least && 8 * count > instance.mesh->vertices.size();
}

void drawNumbered(const std::vector<NumberedCorner>& corners) {
    const gl::Buffer buffer(corners);
    const gl::VertexArray array;
    glVertexArrayVertexBuffer(array.id(), 0, buffer.id(), 0, sizeof(NumberedCorner));
    // The triangle's number takes the material's attribute, which an opaque draw does not need.
    glVertexArrayAttribFormat(array.id(), 0, 3, GL_FLOAT, GL_FALSE, offsetof(NumberedCorner, position));
    glVertexArrayAttribIFormat(array.id(), 3, 1, GL_UNSIGNED_INT, offsetof(NumberedCorner, triangle));
    for (const uint attribute : {0U, 3U}) {
        glVertexArrayAttribBinding(array.id(), attribute, 0);
        glEnableVertexArrayAttrib(array.id(), attribute);
    }
    array.bind();
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(corners.size()));
}

void drawIndexed(const GeometryBuffers& geometry, const MeshSlot& slot, const gl::Program& program,
                 std::span<const Range> ranges) {
    geometry.triangleArray().bind();
    for (const Range range : ranges) {
        program.set("drawFirstTriangle", range.first);
        const std::size_t offset = (std::size_t{slot.firstTriangle} + range.first) * sizeof(uvec3);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
        const auto* const pointer = reinterpret_cast<const void*>(offset);
        glDrawElementsBaseVertex(GL_TRIANGLES, static_cast<GLsizei>(3 * range.count), GL_UNSIGNED_INT, pointer,
                                 static_cast<GLint>(slot.firstVertex));
    }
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

void drawTriangles(const Frame& frame, const VisibilityProgram& program, const GeometryPass& pass) {
    const GpuScene& scene = frame.scene();
    std::array<const gl::Program*, 2> compiled{};
    for (std::size_t index = 0; index < scene.stage().instances.size(); ++index) {
        const Instance& instance = scene.stage().instances[index];
        const std::vector<Range> ranges = trianglesInView(frame, index, pass);
        if (ranges.empty()) continue;
        const bool isCulled = program.leastOpacity == 0 && isDense(instance, ranges, pass);
        const gl::Program*& own = compiled.at(isCulled ? 1 : 0);
        if (own == nullptr) own = &compile(frame, program, isCulled);
        own->use();
        beginInstance(frame, *own, pass.clipFromWorld, index);
        if (isCulled) {
            const auto [kept, isNew] = pass.culling->kept.try_emplace(index);
            if (isNew)
                kept->second = trianglesOnSamples(*instance.mesh, ranges, pass.clipFromWorld * instance.worldFromMesh,
                                                  pass.culling->grid);
            drawNumbered(kept->second);
        } else {
            drawIndexed(scene.geometry(), scene.geometry().slot(instance), *own, ranges);
        }
    }
}

void drawSolids(const Frame& frame, VisibilityProgram program, GeometryPass pass) {
    const uint wanted = pass.coverages & frame.scene().coverages();
    for (const uint coverages : {wanted & Opaque, wanted & ~Opaque}) {
        if (coverages == 0) continue;
        pass.coverages = coverages;
        program.leastOpacity = coverages == Opaque ? 0 : 0.5F;
        drawTriangles(frame, program, pass);
    }
}

GLenum culledFace(const Settings& settings) {
    // A frustum view paints what would be culled.
    if (settings.cull == Cull::None || settings.frustumView) return GL_NONE;
    return settings.cull == Cull::Back ? GL_BACK : GL_FRONT;
}

dmat4 nudge(const Camera& camera, double share) {
    dmat4 matrix(1);
    (camera.perspective ? matrix[2].z : matrix[3].z) += share;
    return matrix;
}

bool canMultisample() {
    return std::min({gl::limit(GL_MAX_INTEGER_SAMPLES), gl::limit(GL_MAX_COLOR_TEXTURE_SAMPLES),
                     gl::limit(GL_MAX_DEPTH_TEXTURE_SAMPLES)}) >= msaaSamples;
}

}  // namespace diptych
