#include "viewer/document/scene_patch.hpp"

namespace diptych {
namespace {

/// Calls `visit` with the patches' maps of one kind of entry, for each kind.
template <class Visit, class... Patches>
void forEachKind(const Visit& visit, Patches&... patches) {
    visit(patches.objects...);
    visit(patches.parts...);
    visit(patches.materials...);
    visit(patches.lighting...);
}

/// The range of `annotations`, which go by their places in the file, that lies among the lights.
template <class Annotations>
auto amongLights(Annotations& annotations) {
    return std::ranges::subrange(annotations.lower_bound("lights"), annotations.lower_bound("lights~"));
}

template <class Annotations>
void replaceAmongLights(Annotations& annotations, const Annotations& with) {
    const auto old = amongLights(annotations);
    annotations.erase(old.begin(), old.end());
    annotations.insert(with.begin(), with.end());
}

template <class Entries>
typename Entries::mapped_type valueOr(const Entries& entries, const typename Entries::key_type& key) {
    const auto found = entries.find(key);
    return found != entries.end() ? found->second : typename Entries::mapped_type();
}

}  // namespace

Lighting lightingOf(const Scene& scene) {
    const auto comments = amongLights(scene.annotations.comments);
    const auto keys = amongLights(scene.annotations.keys);
    return {scene.lights, {comments.begin(), comments.end()}, {keys.begin(), keys.end()}};
}

void ScenePatch::add(ScenePatch later) {
    const auto addEntries = [](auto& own, auto& others) {
        if (own.empty()) return own.swap(others);
        for (auto& [key, value] : others) own.insert_or_assign(key, std::move(value));
    };
    forEachKind(addEntries, *this, later);
}

void ScenePatch::track(const ScenePatch& before, const ScenePatch& after) {
    const auto trackEntries = [](auto& earliest, const auto& was, const auto& is) {
        auto next = earliest.begin();
        for (const auto& [key, value] : was) {
            const std::size_t count = earliest.size();
            const auto entry = earliest.try_emplace(next, key, value);
            const bool isBack = earliest.size() == count && entry->second == is.at(key);
            next = isBack ? earliest.erase(entry) : std::next(entry);
        }
    };
    forEachKind(trackEntries, *this, before, after);
}

ScenePatcher::ScenePatcher(const Scene& scene) : owners_(materialOwners(scene)) {
    forEachMaterialGroup(scene, [&](std::size_t index) { ownMaterials_.push_back(index); }, [](std::size_t) {});
}

ScenePatch ScenePatcher::apply(Scene& scene, const ScenePatch& patch) {
    ScenePatch before;
    const auto applyEntries = [&](const auto& entries, auto& olds) {
        for (const auto& [key, value] : entries) {
            auto old = read(scene, key);
            if (old == value) continue;
            write(scene, key, value);
            olds.emplace_hint(olds.end(), key, std::move(old));
        }
    };
    forEachKind(applyEntries, patch, before);
    return before;
}

void ScenePatcher::fill(const Scene& scene, ScenePatch& patch) {
    const auto fillEntries = [&](auto& entries) {
        for (auto& [key, value] : entries) value = read(scene, key);
    };
    forEachKind(fillEntries, patch);
}

MaterialName ScenePatcher::nameOf(const Scene& scene, std::size_t material) const {
    const auto own = std::ranges::lower_bound(ownMaterials_, material);
    if (own != ownMaterials_.end() && *own == material)
        return {.number = static_cast<std::size_t>(own - ownMaterials_.begin())};
    return {std::prev(owners_.upper_bound(material))->second, scene.materials[material].name};
}

Material ScenePatcher::baseOf(const Scene& scene, std::size_t material) const {
    const std::optional<std::size_t> object = nameOf(scene, material).object;
    if (!object) return {.name = scene.materials[material].name};
    const Object& owner = scene.objects[*object];
    return owner.model->materials[material - owner.firstMaterial];
}

Placement ScenePatcher::read(const Scene& scene, std::size_t object) {
    return scene.objects[object].placement;
}

void ScenePatcher::write(Scene& scene, std::size_t object, const Placement& placement) {
    scene.objects[object].placement = placement;
}

Placement ScenePatcher::read(const Scene& scene, const PartName& part) {
    const Object& object = scene.objects[part.object];
    const auto number = names_.part(*object.model, part.name);
    return number ? valueOr(object.parts, *number) : valueOr(object.lostParts, part.name);
}

void ScenePatcher::write(Scene& scene, const PartName& part, const Placement& placement) {
    Object& object = scene.objects[part.object];
    const auto number = names_.part(*object.model, part.name);
    if (placement != Placement() || keepsEntry(scene, part.object, "parts", part.name)) {
        (number ? object.parts[*number] : object.lostParts[part.name]) = placement;
    } else if (number) {
        object.parts.erase(*number);
    } else {
        object.lostParts.erase(part.name);
    }
}

MaterialEdit ScenePatcher::read(const Scene& scene, const MaterialName& material) {
    if (!material.object) return materialEditOf(scene, ownMaterials_[material.number], {});
    const Object& owner = scene.objects[*material.object];
    const auto number = names_.material(*owner.model, material.name);
    return number ? materialEditOf(scene, owner.firstMaterial + *number, owner.model->materials[*number])
                  : valueOr(owner.lostMaterials, material.name);
}

void ScenePatcher::write(Scene& scene, const MaterialName& material, const MaterialEdit& edit) {
    if (!material.object) {
        const std::size_t index = ownMaterials_[material.number];
        return setMaterial(scene, index, baseOf(scene, index), edit);
    }
    Object& owner = scene.objects[*material.object];
    setModelMaterial(scene, owner, material.name, edit, names_);
    if (edit.keys.none() && !keepsEntry(scene, *material.object, "materials", material.name))
        owner.lostMaterials.erase(material.name);
}

Lighting ScenePatcher::read(const Scene& scene, std::monostate /*all*/) {
    return lightingOf(scene);
}

void ScenePatcher::write(Scene& scene, std::monostate /*all*/, const Lighting& lighting) {
    scene.lights = lighting.lights;
    replaceAmongLights(scene.annotations.comments, lighting.comments);
    replaceAmongLights(scene.annotations.keys, lighting.keys);
}

}  // namespace diptych
