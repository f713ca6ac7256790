#include "diptych/gpu/gpu_scene.hpp"

#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "diptych/gpu/shader_settings.hpp"

namespace diptych {
namespace {

constexpr ivec2 ggxTableSize{32, 32};
Coverage coverageOf(const Material& material) {
    if (material.isGlass()) return Glassy;
    if (material.isBlended()) return Faint;
    return material.has(MapSlot::Opacity) ? Holed : Opaque;
}

bool castsSameShadow(const Material& a, const Material& b) {
    return coverageOf(a) == coverageOf(b) && a.opacity == b.opacity &&
           a.map(MapSlot::Opacity) == b.map(MapSlot::Opacity);
}

/// Lists the emitters by their share of the power, which it returns. A sphere is one emitter, not its triangles.
double tabulate(const Stage& stage, std::span<const Emitter> emitters, std::vector<GpuEmitter>& table) {
    table.clear();
    std::vector<double> sums;
    double total = 0;
    for (Emitter emitter : emitters) {
        if (const Instance& instance = stage.instances[emitter.instance]; instance.isSphere) {
            if (!table.empty() && table.back().instance == emitter.instance) continue;
            emitter.triangle = exactSphere;
            emitter.area = 4 * pi * std::pow(std::abs(determinant(instance.worldFromMesh)), 2.0 / 3);
        }
        table.push_back({emitter.instance, emitter.triangle});
        sums.push_back(total += emitter.power());
    }
    for (std::size_t i = 0; i < table.size(); ++i) table[i].cumulative = static_cast<float>(sums[i] / total);
    return total;
}

}  // namespace

GpuScene::GpuScene() : shaders_(settingsPrelude()) {}

void GpuScene::update(Stage stage, const std::shared_ptr<const Environment>& environment) {
    if (!environment_ || &environment_->environment() != environment.get()) {
        environment_ = EnvironmentMaps(environment);
        ++revision_;
    }
    if (isUploaded_ && stage == stage_) return;
    const bool hasMoved = !isUploaded_ || stage.instances != stage_.instances;
    if (hasMoved || !std::ranges::equal(stage.materials, stage_.materials, castsSameShadow)) ++shapeRevision_;
    ++revision_;
    // If an upload throws, the next update starts afresh.
    isUploaded_ = false;
    stage_ = std::move(stage);
    if (hasMoved) {
        geometry_.update(stage_);
        uploadInstances();
        treesAreCurrent_ = false;
    }
    findRuns();
    emitters_ = findEmitters(stage_);
    emitterBuffer_ = {};
    derivedLights_.reset();
    materials_.update(stage_.materials, tabulate(stage_, emitters_, emitterTable_));

    const auto any = [&](auto has) { return std::ranges::any_of(stage_.instances, has); };
    constants_ = materials_.constants() |
                 gl::Constants{{"hasOneInstance", stage_.instances.size() == 1},
                               {"hasEmitters", !emitters_.empty()},
                               {"hasExactSpheres", any([](const Instance& i) { return i.isSphere; })},
                               {"hasVertexColors", any([](const Instance& i) { return i.mesh->hasColors; })},
                               // Coincident faces of one material look the same whichever shows.
                               {"hasTies", stage_.materials.size() > 1 || stage_.instances.size() > 1}};
    isUploaded_ = true;
}

void GpuScene::uploadInstances() {
    instances_.clear();
    uint rank = 0;
    for (const Instance& instance : stage_.instances) {
        const dmat4 stageFromMesh = translate(dmat4(1), -stage_.origin) * instance.worldFromMesh;
        const MeshSlot& slot = geometry_.slot(instance);
        instances_.push_back({.stageFromMesh = rowsOf(stageFromMesh),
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
    instanceBuffer_ = gl::Buffer(instances_);
}

void GpuScene::findRuns() {
    runs_.clear();
    coverages_ = 0;
    for (const Instance& instance : stage_.instances) {
        std::vector<DrawRun>& runs = runs_.emplace_back();
        instance.forEachSection([&](const Section& section) {
            if (section.triangles.count == 0) return;
            const Coverage coverage = coverageOf(stage_.materials[instance.materialOf(section)]);
            coverages_ |= coverage;
            if (runs.empty() || runs.back().coverage != coverage ||
                runs.back().triangles.end() != section.triangles.first) {
                runs.push_back({{section.triangles.first, 0}, coverage});
            }
            runs.back().triangles.count += section.triangles.count;
        });
    }
}

void GpuScene::updateDetailLevels(bool waits) {
    if (geometry_.updateDetailLevels(waits)) uploadInstances();
}

bool GpuScene::prepareTrees(bool waits) {
    if (!treesAreCurrent_ && trees_.build(stage_, waits)) {
        trees_.upload(stage_, instances_);
        treesAreCurrent_ = true;
    }
    return treesAreCurrent_;
}

const std::vector<Light>& GpuScene::derivedLights() {
    if (!derivedLights_) derivedLights_ = deriveLights(stage_, emitters_);
    return *derivedLights_;
}

void GpuScene::bind() const {
    geometry_.bind();
    materials_.bind();
    instanceBuffer_.bindStorage(instanceStorage);
    if (environment_) environment_->bindPanorama();
}

void GpuScene::bindGgxTable() {
    if (ggxTable_.id() == 0) {
        gl::Texture table({.format = GL_RG32F, .size = ggxTableSize});
        table.bindImage(0);
        shaders_.compute("scene/ggx_table.comp").dispatch(ggxTableSize / 8, gl::Shaders);
        table.setFiltered();
        ggxTable_ = std::move(table);
    }
    ggxTable_.bind(ggxTableUnit);
}

void GpuScene::bindEmitters() {
    if (emitterBuffer_.id() == 0) emitterBuffer_ = gl::Buffer(emitterTable_);
    emitterBuffer_.bindStorage(emitterStorage);
}

}  // namespace diptych
