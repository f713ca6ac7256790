#include "diptych/prepare/instances.hpp"

#include "diptych/bvh/build.hpp"
#include "diptych/geometry/decals.hpp"
#include "diptych/prepare/packed_scene.hpp"

namespace diptych {
namespace {

std::vector<DrawRun> runsOf(const Instance& instance, std::span<const Material> materials) {
    std::vector<DrawRun> runs;
    instance.forEachSection([&](const Section& section) {
        if (section.triangles.count == 0) return;
        const Coverage coverage = coverageOf(materials[instance.materialOf(section)]);
        if (runs.empty() || runs.back().coverage != coverage || runs.back().triangles.end() != section.triangles.first)
            runs.push_back({{section.triangles.first, 0}, coverage});
        runs.back().triangles.count += section.triangles.count;
    });
    return runs;
}

/// Null if it has none. Until its decals have been found, any triangle may be one.
std::shared_ptr<const Ranges> ownDecals(const PackedScene& scene, std::size_t index) {
    if (!facesCanDiffer(scene.stage.instances[index], scene.stage.materials)) return nullptr;
    const PiecePtr& piece = scene.pieces.all[scene.pieces.ofInstance[index]];
    const auto found = scene.extras.shortcuts.find(piece->id);
    if (found == scene.extras.shortcuts.end() || !found->second->decalZones) return {piece, &piece->triangles};
    return {found->second, &*found->second->decalZones};
}

void findTouching(const Stage& stage, std::span<PackedInstance> instances) {
    if (instances.size() < 2) return;
    std::vector<Box> boxes;
    for (const Instance& instance : stage.instances)
        boxes.push_back(
            stageBounds(instance, stage.origin).padded(decalGap * static_cast<float>(instance.bounds.radius())));
    const Bvh bvh = buildBvh(boxes);
    for (uint index = 0; index < instances.size(); ++index)
        instances[index].touchesEarlier = bvh.anyWithin(boxes[index], [&](uint other) { return other < index; });
}

}  // namespace

Coverage coverageOf(const Material& material) {
    if (material.isGlass()) return Glassy;
    if (material.isBlended()) return Faint;
    return material.has(MapSlot::Opacity) ? Holed : Opaque;
}

std::vector<PackedInstance> packInstances(const PackedScene& scene, const PackedScene& previous) {
    using Key = std::pair<uint, Id>;
    const auto keyOf = [](const PackedScene& owner, std::size_t index) {
        return Key(owner.stage.instances[index].object, owner.pieceOf(index).id);
    };
    std::map<Key, std::size_t> before;
    for (std::size_t index = 0; index < previous.instances.size(); ++index) before[keyOf(previous, index)] = index;

    std::vector<PackedInstance> instances;
    for (std::size_t index = 0; const Instance& instance : scene.stage.instances) {
        PackedInstance packed{newId(), instance.worldFromMesh, runsOf(instance, scene.stage.materials),
                              ownDecals(scene, index)};
        if (const auto old = before.find(keyOf(scene, index++)); old != before.end()) {
            packed.id = previous.instances[old->second].id;
            packed.lastWorldFromMesh = scene.look == previous.look
                                           ? previous.instances[old->second].lastWorldFromMesh
                                           : previous.stage.instances[old->second].worldFromMesh;
        }
        instances.push_back(std::move(packed));
    }
    findTouching(scene.stage, instances);
    return instances;
}

std::vector<GpuInstance> tabulateInstances(const Stage& stage, const Pieces& pieces, const GeometryLayout& layout) {
    std::vector<GpuInstance> table;
    uint rank = 0;
    for (const Instance& instance : stage.instances) {
        const dmat4 stageFromMesh = translate(dmat4(1), -stage.origin) * instance.worldFromMesh;
        const PieceSlot& slot = layout.slots[pieces.ofInstance[table.size()]];
        table.push_back({.stageFromMesh = rowsOf(stageFromMesh),
                         .meshFromStage = rowsOf(inverse(stageFromMesh)),
                         .firstVertex = slot.firstVertex,
                         .firstTriangle = slot.firstTriangle,
                         .firstMaterial = instance.firstMaterial,
                         .flags = (instance.oneMaterial ? instanceHasOneMaterial : 0) |
                                  (determinant(stageFromMesh) < 0 ? instanceIsMirrored : 0) |
                                  (instance.isSphere ? instanceIsSphere : 0),
                         .object = instance.object,
                         .firstRank = rank});
        rank += static_cast<uint>(instance.mesh->triangles.size());
    }
    return table;
}

}  // namespace diptych
