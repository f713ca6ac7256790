#include "diptych/prepare/packed_scene.hpp"

#include "diptych/core/parallel.hpp"

namespace diptych {
namespace {

bool castsSameShadow(const Material& a, const Material& b) {
    return coverageOf(a) == coverageOf(b) && a.opacity == b.opacity && a.cutout == b.cutout &&
           a.map(MapSlot::Opacity) == b.map(MapSlot::Opacity);
}

void addMaterialFeatures(const PackedScene& scene, SceneFeatures& features) {
    features.hasOneMaterial = scene.stage.materials.size() == 1;
    for (const Material& material : scene.stage.materials) {
        const bool isMirror = maxComponent(material.reflection) > 0;
        features.hasGloss |= maxComponent(material.specular) > 0 || material.metallic > 0;
        features.hasMirrors |= isMirror;
        features.hasGlass |= material.isGlass();
        features.hasBlur |= (isMirror || material.isGlass()) && material.roughness > 0.0F;
        features.hasEmission |= maxComponent(material.emission) > 0;
        features.hasSeeThrough |= coverageOf(material) != Opaque;
    }
    for (const GpuMaterial& material : scene.materials.materials) features.mapSlots |= material.flags & 0xffU;
    for (const GpuMap& map : scene.materials.maps) {
        features.hasSharpMaps |= (map.flags & mapIsSharp) != 0;
        features.hasTiledMaps |= map.tiles.x > 0;
    }
    features.mapArrayCount = static_cast<int>(scene.textures.arrays.size());
}

SceneFeatures featuresOf(const PackedScene& scene) {
    const Environment& environment = scene.environment->source;
    SceneFeatures features{
        .hasOneInstance = scene.instances.size() == 1,
        .hasTies = scene.instances.size() > 1,
        .hasEmitters = !scene.lights->emitters.empty(),
        .hasEnvironment = !environment.isUniform() || maxComponent(vec3(environment.panorama.at(0, 0))) > 0,
        .hasPanorama = !environment.isUniform(),
        .hasBackdrop = environment.hasBackdrop};
    for (std::size_t index = 0; const Instance& instance : scene.stage.instances) {
        features.hasMirroredInstances |= (scene.instanceTable[index].flags & instanceIsMirrored) != 0;
        features.hasExactSpheres |= instance.isSphere;
        features.hasVertexColors |= instance.mesh->hasColors;
        features.hasLinesOrPoints |= !instance.mesh->lines.empty() || !instance.mesh->points.empty();
        features.hasTies |= scene.instances[index].decalZones != nullptr;
        features.hasTwins |= !scene.pieceOf(index).knownTwins().empty();
        for (const DrawRun& run : scene.instances[index].runs) features.coverages |= run.coverage;
        ++index;
    }
    if (scene.trees) features.stackSize = scene.trees->stackSize;
    addMaterialFeatures(scene, features);
    return features;
}

/// Fills in all that depends on the extras.
PackedScenePtr finished(PackedScene scene, const PackedScene& previous) {
    scene.extras.keepOnly(scene.pieces.all);
    scene.geometry = layOutGeometry(scene.pieces.all, scene.extras);
    scene.instances = packInstances(scene, previous);
    scene.instanceTable = tabulateInstances(scene.stage, scene.pieces, scene.geometry);
    if (scene.lacking(Extra::Trees).empty())
        scene.trees = packTrees(scene.stage, scene.pieces, scene.extras, scene.instanceTable);
    scene.features = featuresOf(scene);
    return std::make_shared<PackedScene>(std::move(scene));
}

}  // namespace

std::vector<PiecePtr> PackedScene::lacking(Extra extra) const {
    std::vector<PiecePtr> result;
    std::vector<bool> isSeen(pieces.all.size());
    for (const uint index : pieces.ofInstance) {
        if (!isSeen[index] && !extras.has(extra, pieces.all[index]->id)) result.push_back(pieces.all[index]);
        isSeen[index] = true;
    }
    return result;
}

std::shared_ptr<const Enclosure> PackedScene::enclosure() const {
    return rooms->enclosure.get([&] { return Enclosure(stage); });
}

std::optional<Enclosure::Viewpoint> PackedScene::insideView(Up up) const {
    return *rooms->insideViews.at(static_cast<std::size_t>(up)).get([&] { return enclosure()->insideView(up); });
}

PackedScenePtr packScene(const Scene& scene, const Settings& settings, const TextureLimits& limits,
                         const PackedScenePtr& previous) {
    static const PackedScene nothing;
    const PackedScene& last = previous ? *previous : nothing;
    PackedScene packed{.look = newId(), .stager = last.stager, .extras = last.extras};
    packed.stage = packed.stager.stage(scene, settings);
    const Stage& stage = packed.stage;

    const bool keepsEnvironment = previous && last.environment->name == settings.environment;
    if (keepsEnvironment && stage == last.stage && packed.stager.meshes() == last.stager.meshes()) return previous;
    const bool keepsPlaces = previous && stage.instances == last.stage.instances;
    const bool keepsShapes = keepsPlaces && std::ranges::equal(stage.materials, last.stage.materials, castsSameShadow);
    packed.shapes = keepsShapes ? last.shapes : newId();
    packed.rooms = keepsPlaces ? last.rooms : std::make_shared<Rooms>();

    parallelInvoke(
        [&] {
            packed.environment = keepsEnvironment
                                     ? last.environment
                                     : std::make_shared<PackedEnvironment>(packEnvironment(settings.environment));
            packed.textures = packTextures(stage, limits, last.textures);
        },
        [&] {
            packed.pieces = packPieces(stage, packed.stager, last.pieces);
            packed.lights = previous && shineAlike(stage, last.stage)
                                ? last.lights
                                : std::make_shared<PackedLights>(packLights(stage));
        });
    packed.materials = packMaterials(stage.materials, packed.textures, packed.lights->emitterPower);
    return finished(std::move(packed), last);
}

PackedScenePtr withExtras(const PackedScene& scene, const Extras& more) {
    PackedScene extended = scene;
    extended.extras.add(more);
    return finished(std::move(extended), scene);
}

}  // namespace diptych
