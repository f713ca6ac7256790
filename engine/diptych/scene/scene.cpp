#include "diptych/scene/scene.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <set>

#include "diptych/core/strings.hpp"

namespace diptych {

dmat4 Transform::matrix() const {
    dmat4 result = translate(dmat4(1), position);
    for (const int axis : {2, 1, 0}) result = rotate(result, glm::radians(rotation[axis]), dmat3(1)[axis]);
    return glm::scale(result, scale);
}

std::string Object::defaultName() const {
    if (!model) return std::string(shapeNames.at(static_cast<std::size_t>(shape)));
    const std::filesystem::path stem = model->path.stem();
    return (lowerCase(model->path.extension().string()) == ".gz" ? stem.stem() : stem).string();
}

Object& Scene::add(std::shared_ptr<const Model> model) {
    Object object{.model = std::move(model), .firstMaterial = materials.size(), .oneMaterial = false};
    object.name = object.defaultName();
    materials.insert(materials.end(), object.model->materials.begin(), object.model->materials.end());
    return objects.emplace_back(std::move(object));
}

Object& Scene::add(Shape shape, Material material) {
    Object object{.shape = shape, .firstMaterial = materials.size()};
    object.name = object.defaultName();
    materials.push_back(std::move(material));
    return objects.emplace_back(std::move(object));
}

void Scene::append(Scene more) {
    for (Object& object : more.objects) object.firstMaterial += materials.size();
    for (auto& [index, annotation] : more.annotations.materials)
        annotations.materials[index + materials.size()] = std::move(annotation);
    std::ranges::move(more.objects, std::back_inserter(objects));
    std::ranges::move(more.materials, std::back_inserter(materials));
    std::ranges::move(more.lights, std::back_inserter(lights));
}

std::vector<const Model*> Scene::models() const {
    std::vector<const Model*> inOrder;
    std::set<const Model*> seen;
    for (const Object& object : objects) {
        if (object.model && seen.insert(object.model.get()).second) inOrder.push_back(object.model.get());
    }
    return inOrder;
}

}  // namespace diptych
