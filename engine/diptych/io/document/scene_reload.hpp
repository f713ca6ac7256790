#pragma once

#include "diptych/io/document/map_files.hpp"

/// Reading a scene's files again, and laying its edits over them.
namespace diptych {

/// The models and images of a scene, by name. They are requested, then loaded on any thread, then used.
struct SceneFiles {
    std::map<fs::path, std::shared_ptr<const Model>> models;
    LoadedTextures textures;

    /// Adds an empty entry for each model, and for each map that the scene itself gives.
    void request(const Scene& scene);
    /// Throws if a model cannot be read.
    void load(Progress& progress);
};

/// The scene with these files in place of its own. Edits follow their parts and materials by name.
Scene withFiles(const Scene& scene, const SceneFiles& files);

/// Whether the scene's file had an entry among the object's "parts" or "materials" that is saved even when it changes
/// nothing.
bool keepsEntry(const Scene& scene, std::size_t object, std::string_view group, std::string_view name);

/// For each copy of a model's materials, by its start in `Scene::materials`, the first object that uses it.
std::map<std::size_t, std::size_t> materialOwners(const Scene& scene);

/// Calls `own(index)` for each material that the scene defines, and `models(object)` for the owner of each copy of a
/// model's materials, in the order of `Scene::materials`.
template <class Own, class Models>
void forEachMaterialGroup(const Scene& scene, const Own& own, const Models& models) {
    std::size_t index = 0;
    for (const auto& [first, object] : materialOwners(scene)) {
        for (; index < first; ++index) own(index);
        models(object);
        index += scene.objects[object].materialCount();
    }
    for (; index < scene.materials.size(); ++index) own(index);
}

}  // namespace diptych
