#include "diptych/raster/triangle_draws.hpp"

namespace diptych {
namespace {

constexpr std::size_t fewestToThin = 10'000;

/// Triangles for each sample in their bounds. Sizes vary so much that even at this many, enough miss all samples.
constexpr double leastDensity = 0.03;

/// Whether thinning `ranges` would save more than it costs.
bool isDense(const Instance& instance, std::span<const Range> ranges, const dmat4& clipFromWorld,
             const SampleGrid& grid) {
    const std::size_t count = countOf(ranges);
    // Every vertex is projected, however few triangles are wanted.
    if (count <= fewestToThin || 8 * count <= instance.mesh->vertices.size()) return false;
    DBox seen;
    for (int index = 0; index < 8; ++index) {
        const dvec4 clip = clipFromWorld * dvec4(instance.bounds.corner(index), 1);
        seen.add(clip.w > 0 ? DBox{dvec3(clip) / clip.w, dvec3(clip) / clip.w} : DBox{dvec3(-1), dvec3(1)});
    }
    const dvec2 pixels = dvec2(min(seen.high, 1.0) - max(seen.low, -1.0)) / 2.0 * dvec2(grid.size);
    return static_cast<double>(count) > leastDensity * pixels.x * pixels.y * static_cast<double>(grid.offsets.size());
}

}  // namespace

TriangleDraws::TriangleDraws(const Frame& frame, const Selection& selection, const Options& options)
    : frame_(frame), selection_(selection), options_(options) {
    const SceneFeatures& scene = frame.features().scene;
    // A frustum view paints what would be culled.
    const Cull cull = options.hasSides && !frame.settings().frustumView ? frame.settings().cull : Cull::None;
    // A mirrored instance winds the other way, and one call has one winding.
    shaderCulls_ = cull != Cull::None && scene.hasMirroredInstances;
    if (cull != Cull::None && !shaderCulls_) culledFace_ = cull == Cull::Back ? GL_BACK : GL_FRONT;
    dropsSides_ = shaderCulls_ || (options.hasSides && cull == Cull::None && scene.hasTwins);
    testsOpacity_ = options.leastOpacity > 0 && (selection.coverages & scene.coverages & ~Opaque) != 0;

    for (std::size_t instance = 0; instance < frame.stage().instances.size(); ++instance) {
        for (const Selected& selected : selectTriangles(frame, instance, selection))
            add(selected, recordOf(frame, instance, selection.clipFromWorld));
    }
    if (options.order == Order::Any)
        std::ranges::stable_partition(batches_, [](const Batch& batch) { return batch.kind != Kind::Tested; });
}

void TriangleDraws::add(const Selected& selected, DrawRecord record) {
    const Instance& instance = frame_.stage().instances[record.instance];
    const Piece& piece = frame_.packed().pieceOf(record.instance);
    const Ranges& triangles = selected.triangles;
    const bool isSimplified = triangles.back().end() > instance.mesh->triangles.size();
    if (!isSimplified && !piece.twinZones.empty()) record.flags |= drawHasTwins;

    if (options_.thinning != nullptr && selected.coverage == Opaque && !isSimplified) {
        const bool isThinned = isDense(instance, triangles, selection_.clipFromWorld, options_.thinning->grid);
        if (isThinned || (frame_.isRehearsal() && countOf(piece.triangles) > fewestToThin))
            addThinned(triangles, record);
        if (isThinned) return;
    }
    const bool mayDiscard = options_.order == Order::File
                                ? testsOpacity_ || dropsSides_
                                : shaderCulls_ || (testsOpacity_ && selected.coverage != Opaque);
    if (mayDiscard || !dropsSides_ || (record.flags & drawHasTwins) == 0)
        return addIndexed(mayDiscard ? Kind::Tested : Kind::Plain, triangles, record);
    addIndexed(Kind::Tested, frame_.isRehearsal() ? triangles : intersection(triangles, piece.twinZones), record);
    addIndexed(Kind::Plain, frame_.isRehearsal() ? triangles : difference(triangles, piece.twinZones), record);
}

void TriangleDraws::addIndexed(Kind kind, std::span<const Range> triangles, DrawRecord record) {
    if (triangles.empty()) return;
    const auto open = options_.order == Order::File && !batches_.empty() ? batches_.end() - 1 : batches_.begin();
    auto batch = std::ranges::find(open, batches_.end(), kind, &Batch::kind);
    const GpuScene& scene = *frame_.scene();
    if (batch == batches_.end())
        batch = batches_.insert(batch, {kind, DrawList({&scene.vertices->buffer, &scene.triangles->buffer})});
    const PieceSlot& slot = frame_.packed().slotOf(record.instance);
    for (const Range range : triangles) {
        record.firstTriangle = range.first;
        batch->list.add(record, {3 * (slot.firstTriangle + range.first), 3 * range.count}, slot.firstVertex);
    }
}

void TriangleDraws::addThinned(const Ranges& triangles, const DrawRecord& record) {
    const auto [entry, isNew] = options_.thinning->kept.try_emplace({record.instance, triangles});
    auto& [buffer, count] = entry->second;
    if (isNew) {
        const std::vector<NumberedCorner> corners =
            frame_.isRehearsal() ? std::vector<NumberedCorner>(3)
                                 : trianglesOnSamples(*frame_.stage().instances[record.instance].mesh, triangles,
                                                      record.clipFromMesh, options_.thinning->grid);
        buffer = gl::Buffer(corners);
        count = static_cast<uint>(corners.size());
    }
    batches_.push_back({Kind::Thinned, DrawList({.vertices = &buffer, .hasNumberedCorners = true})});
    batches_.back().list.add(record, {0, count});
}

void TriangleDraws::draw(const VertexFormats& formats, gl::DrawState state, Variant variant, const char* fragmentFile) {
    state.cull = culledFace_;
    state.clips = frame_.features().view.hasSection;
    state.clampsDepth = selection_.clampsDepth;
    frame_.commands().set(state);
    if (testsOpacity_)
        frame_.commands().setBlock(
            passBlock, GpuDrawPass{.sampleOffset = options_.sampleOffset, .leastOpacity = options_.leastOpacity});
    for (Batch& batch : batches_) {
        variant.hasNumberedCorners = batch.kind == Kind::Thinned;
        variant.testsOpacity = testsOpacity_ && batch.kind == Kind::Tested;
        variant.dropsSides = dropsSides_ && batch.kind != Kind::Plain;
        frame_.program({"raster/visibility.vert", fragmentFile}, variant).use();
        batch.list.draw(formats, GL_TRIANGLES);
    }
}

}  // namespace diptych
