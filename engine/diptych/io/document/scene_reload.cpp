#include "diptych/io/document/scene_reload.hpp"

#include <utility>

#include "diptych/io/document/name_index.hpp"
#include "diptych/io/json/json_outline.hpp"
#include "diptych/io/wavefront/model_file.hpp"

namespace diptych {
namespace {

/// Those that apply, and those that are lost.
std::map<std::string, MaterialEdit> editsByName(const Scene& scene, std::size_t object) {
    const Object& owner = scene.objects[object];
    std::map<std::string, MaterialEdit> edits = owner.lostMaterials;
    for (std::size_t index = owner.firstMaterial; const Material& base : owner.model->materials) {
        if (scene.materials[index] != base || scene.annotations.materials.contains(index) ||
            keepsEntry(scene, object, "materials", base.name))
            edits[base.name] = materialEditOf(scene, index, base);
        ++index;
    }
    return edits;
}

void replaceModel(Object& object, std::shared_ptr<const Model> model, NameIndex& names) {
    std::map<std::string, Placement> parts = std::exchange(object.lostParts, {});
    for (const auto& [part, placement] : std::exchange(object.parts, {}))
        parts[object.model->mesh->parts[part]] = placement;
    object.model = std::move(model);
    object.lostMaterials.clear();
    for (const auto& [name, placement] : parts) {
        const auto part = names.part(*object.model, name);
        (part ? object.parts[*part] : object.lostParts[name]) = placement;
    }
}

}  // namespace

void SceneFiles::request(const Scene& scene) {
    for (const Model* model : scene.models()) models[model->path];
    forEachMaterialGroup(
        scene, [&](std::size_t index) { requestMaps(materialEditOf(scene, index, {}), textures); },
        [&](std::size_t object) {
            for (const auto& [name, edit] : editsByName(scene, object)) requestMaps(edit, textures);
        });
}

void SceneFiles::load(Progress& progress) {
    for (auto& [path, model] : models) model = loadModel(path, progress);
    loadTextures(textures, progress);
}

Scene withFiles(const Scene& scene, const SceneFiles& files) {
    Scene result{.objects = scene.objects, .lights = scene.lights, .annotations = scene.annotations};
    result.annotations.materials.clear();
    result.materials.reserve(scene.materials.size());
    NameIndex names;
    for (Object& object : result.objects) {
        if (object.model) replaceModel(object, files.models.at(object.model->path), names);
    }

    std::map<std::size_t, std::size_t> movedTo;
    const auto addOwn = [&](std::size_t index) {
        MaterialEdit edit = materialEditOf(scene, index, {});
        relinkMaps(edit, files.textures);
        movedTo[index] = result.materials.size();
        result.materials.emplace_back();
        setMaterial(result, movedTo[index], {.name = scene.materials[index].name}, edit);
    };
    const auto addModels = [&](std::size_t object) {
        Object& owner = result.objects[object];
        movedTo[owner.firstMaterial] = result.materials.size();
        owner.firstMaterial = result.materials.size();
        std::ranges::copy(owner.model->materials, std::back_inserter(result.materials));
        for (auto& [name, edit] : editsByName(scene, object)) {
            relinkMaps(edit, files.textures);
            setModelMaterial(result, owner, name, edit, names);
        }
    };
    forEachMaterialGroup(scene, addOwn, addModels);
    for (std::size_t index = 0; index < scene.objects.size(); ++index)
        result.objects[index].firstMaterial = movedTo.at(scene.objects[index].firstMaterial);
    return result;
}

bool keepsEntry(const Scene& scene, std::size_t object, std::string_view group, std::string_view name) {
    const std::set<std::string>& keys = scene.annotations.keys;
    return !keys.empty() && keys.contains(memberPath(memberPath(elementPath("objects", object), group), name));
}

std::map<std::size_t, std::size_t> materialOwners(const Scene& scene) {
    std::map<std::size_t, std::size_t> owners;
    for (std::size_t index = 0; index < scene.objects.size(); ++index) {
        if (!scene.objects[index].oneMaterial) owners.try_emplace(scene.objects[index].firstMaterial, index);
    }
    return owners;
}

}  // namespace diptych
