#include "diptych/raster/selection.hpp"

namespace diptych {
namespace {

/// How far a surface may stray at `Detail::Reduced`.
constexpr double motionPixels = 0.5;

enum class Overlap { Outside, Partly, Inside };

class Frustum {
public:
    Frustum(const dmat4& clip, bool clampsDepth) : count_(clampsDepth ? 4 : 6) {
        const dmat4 rows = transpose(clip);
        planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1],
                   rows[3] - rows[1], rows[2],           rows[3] - rows[2]};
    }

    [[nodiscard]] Overlap test(const DBox& box) const {
        Overlap result = Overlap::Inside;
        for (const dvec4& plane : std::span(planes_).first(count_)) {
            const double middle = dot(plane, dvec4(box.center(), 1));
            const double reach = dot(abs(dvec3(plane)), box.size()) / 2;
            if (middle + reach < 0) return Overlap::Outside;
            if (middle - reach < 0) result = Overlap::Partly;
        }
        return result;
    }

private:
    std::array<dvec4, 6> planes_{};
    std::size_t count_;
};

/// The coarsest level that strays little enough, if the instance has levels and is all of one coverage.
std::optional<Range> simplerTriangles(const Frame& frame, std::size_t index) {
    const PieceSlot& slot = frame.packed().slotOf(index);
    if (slot.levels.empty() || frame.packed().instances[index].runs.size() != 1) return std::nullopt;
    const Instance& instance = frame.stage().instances[index];
    const Camera& camera = frame.camera();
    const dvec4 depthRow = camera.depthRow() * instance.worldFromMesh;
    double depth = std::numeric_limits<double>::max();
    for (const Box& box : frame.packed().pieceOf(index).mesh->clusterBounds) {
        depth =
            std::min(depth, dot(depthRow, dvec4(box.center(), 1)) - dot(abs(dvec3(depthRow)), dvec3(box.size())) / 2);
    }
    const dmat3 linear(instance.worldFromMesh);
    const double scale = std::max({length(linear[0]), length(linear[1]), length(linear[2])});
    const double allowed = motionPixels * camera.heightAt(depth) / frame.region().picture.y / scale;
    std::optional<Range> best;
    for (const PieceSlot::Level& level : slot.levels) {
        if (level.error <= allowed) best = level.triangles;
    }
    return best;
}

Ranges clustersInView(std::span<const Range> triangles, std::span<const Box> clusters, const Frustum& inMesh) {
    Ranges seen;
    for (const Range range : triangles) {
        for (uint first = range.first; first < range.end();) {
            const uint end = std::min((first / clusterSize + 1) * clusterSize, range.end());
            const Box& box = clusters[first / clusterSize];
            if (inMesh.test({box.low, box.high}) != Overlap::Outside) appendRange(seen, {first, end - first});
            first = end;
        }
    }
    return seen;
}

}  // namespace

std::vector<Selected> selectTriangles(const Frame& frame, std::size_t instance, const Selection& selection) {
    const PackedInstance& packed = frame.packed().instances[instance];
    const Instance& staged = frame.stage().instances[instance];
    const bool isSieved = selection.onlyDecals && !packed.touchesEarlier;
    if (isSieved && !packed.decalZones) return {};
    const Overlap overlap = Frustum(selection.clipFromWorld, selection.clampsDepth).test(staged.bounds);
    std::vector<Selected> selected;
    for (const DrawRun& run : packed.runs) {
        if ((run.coverage & selection.coverages) == 0) continue;
        if (frame.isRehearsal()) {
            selected.push_back({{{run.triangles.first, 1}}, run.coverage});
            continue;
        }
        if (overlap == Overlap::Outside) break;
        Ranges triangles = isSieved ? intersection({&run.triangles, 1}, *packed.decalZones) : Ranges{run.triangles};
        // Decals lie in planes, which simplifying keeps, so a few can be drawn as they are over any level.
        const auto simpler = selection.detail == Detail::Reduced ? simplerTriangles(frame, instance) : std::nullopt;
        if (simpler && simpler->count < countOf(triangles)) {
            triangles = {*simpler};
        } else if (overlap == Overlap::Partly) {
            triangles = clustersInView(triangles, frame.packed().pieceOf(instance).mesh->clusterBounds,
                                       Frustum(selection.clipFromWorld * staged.worldFromMesh, selection.clampsDepth));
        }
        if (!triangles.empty()) selected.push_back({std::move(triangles), run.coverage});
    }
    return selected;
}

dmat4 nudge(const Camera& camera, double share) {
    dmat4 matrix(1);
    (camera.perspective ? matrix[2].z : matrix[3].z) += share;
    return matrix;
}

}  // namespace diptych
