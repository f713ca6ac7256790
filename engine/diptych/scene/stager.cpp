#include "diptych/scene/stager.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <tuple>
#include <utility>

#include "diptych/geometry/normals.hpp"

namespace diptych {
namespace {

std::vector<Box> boundParts(const Mesh& mesh) {
    std::vector<Box> bounds(mesh.parts.size());
    for (const Section& section : mesh.sections) bounds[section.part].add(sectionBounds(mesh, section));
    return bounds;
}

/// Adds an instance for each part that was moved, and one for those that were not.
void addParts(const Object& object, Instance rest, std::span<const Box> partBounds, std::vector<Instance>& instances) {
    std::map<uint, Instance> moved;
    const Instance whole = rest;
    for (uint index = 0; index < whole.mesh->sections.size(); ++index) {
        const uint part = whole.mesh->sections[index].part;
        const auto edit = object.parts.find(part);
        if (edit != object.parts.end() && !edit->second.visible) continue;
        Instance* owner = &rest;
        if (edit != object.parts.end() && edit->second.transform != Transform()) {
            const dvec3 pivot(partBounds[part].center());
            owner = &moved.try_emplace(part, whole).first->second;
            owner->worldFromMesh =
                translate(translate(whole.worldFromMesh, pivot) * edit->second.transform.matrix(), -pivot);
        }
        appendRange(owner->sections, {index, 1});
        owner->bounds.add(partBounds[part].transformed(owner->worldFromMesh));
    }
    if (!rest.sections.empty()) instances.push_back(std::move(rest));
    for (auto& [part, instance] : moved) instances.push_back(std::move(instance));
}

/// An instance's bounds without its mesh's strays; empty if it has nothing else.
DBox bulkOf(const Instance& instance) {
    const Mesh& mesh = *instance.mesh;
    if (!mesh.bulk) return instance.bounds;
    const DBox bulk = mesh.bulk->transformed(translate(instance.worldFromMesh, -mesh.origin));
    return instance.bounds.touches(bulk)
               ? DBox{max(bulk.low, instance.bounds.low), min(bulk.high, instance.bounds.high)}
               : DBox();
}

dmat4 worldFromObject(const Object& object, const Settings& settings) {
    const double radius = !object.model && object.shape == Shape::Sphere ? object.radius : 1;
    const dvec3 mirror = settings.up == Up::Y ? dvec3(1, 1, -1) : dvec3(1, -1, 1);
    return scale(object.placement.transform.matrix(), object.model && settings.leftHanded ? mirror : dvec3(radius));
}

}  // namespace

bool Stager::MeshKey::operator<(const MeshKey& other) const {
    return std::tie(source, shape, detail, creaseAngle) <
           std::tie(other.source, other.shape, other.detail, other.creaseAngle);
}

Stager::Prepared& Stager::prepare(const Object& object, const Settings& settings,
                                  std::map<MeshKey, Prepared>& previous) {
    const MeshKey key{object.model ? object.model->mesh : nullptr, object.shape, object.model ? 0 : settings.detail,
                      settings.normals == Normals::Smooth ? settings.creaseAngle : -1};
    if (auto kept = previous.extract(key)) meshes_.insert(std::move(kept));
    Prepared& prepared = meshes_[key];
    if (!prepared.mesh) {
        auto mesh = key.source ? key.source : std::make_shared<const Mesh>(makeShape(key.shape, key.detail));
        prepared.mesh = key.creaseAngle < 0 ? mesh : std::make_shared<Mesh>(withSmoothNormals(*mesh, key.creaseAngle));
    }
    if (!object.parts.empty() && prepared.partBounds.empty()) prepared.partBounds = boundParts(*prepared.mesh);
    return prepared;
}

std::set<const Mesh*> Stager::meshes() const {
    std::set<const Mesh*> all;
    for (const auto& [key, prepared] : meshes_) all.insert(prepared.mesh.get());
    return all;
}

Stage Stager::stage(const Scene& scene, const Settings& settings) {
    std::map<MeshKey, Prepared> previous = std::exchange(meshes_, {});
    Stage stage{.materials = scene.materials, .lights = scene.lights};
    for (uint index = 0; index < scene.objects.size(); ++index) {
        const Object& object = scene.objects[index];
        const Prepared& prepared = prepare(object, settings, previous);
        const Mesh& mesh = *prepared.mesh;
        const dmat4 matrix = worldFromObject(object, settings);
        if (!object.placement.visible) continue;
        Instance instance{.mesh = prepared.mesh,
                          .worldFromMesh = translate(matrix, mesh.origin),
                          .object = index,
                          .firstMaterial = static_cast<uint>(object.firstMaterial),
                          .oneMaterial = object.oneMaterial,
                          .isSphere = !object.model && object.shape == Shape::Sphere};
        if (object.parts.empty()) {
            instance.sections = {{0, static_cast<uint>(mesh.sections.size())}};
            instance.bounds = mesh.bounds.transformed(matrix);
            stage.instances.push_back(std::move(instance));
        } else {
            addParts(object, std::move(instance), prepared.partBounds, stage.instances);
        }
    }
    for (const Instance& instance : stage.instances) {
        stage.bounds.add(bulkOf(instance));
        stage.extent.add(instance.bounds);
    }
    if (stage.bounds.empty()) stage.bounds = stage.extent;
    stage.origin = preciseOrigin(stage.bounds);
    return stage;
}

}  // namespace diptych
