#pragma once

#include <map>

#include "diptych/geometry/shapes.hpp"
#include "diptych/scene/light.hpp"
#include "diptych/scene/model.hpp"
#include "diptych/settings/values.hpp"

namespace diptych {

/// Scales, turns about X, then Y, then Z (degrees, fixed axes), then moves.
struct Transform {
    dvec3 position{0};
    dvec3 rotation{0};
    dvec3 scale{1};

    [[nodiscard]] dmat4 matrix() const;
    bool operator==(const Transform&) const = default;
};

/// Where a thing stands, and whether it shows.
struct Placement {
    Transform transform;
    bool visible = true;

    bool operator==(const Placement&) const = default;
};

struct Object {
    std::string name;
    std::shared_ptr<const Model> model;  ///< Null for a shape.
    Shape shape = Shape::Sphere;
    double radius = 1;  ///< A sphere's.
    Placement placement;
    /// Where the model's materials start in `Scene::materials`; or, with `oneMaterial`, the one that replaces them.
    std::size_t firstMaterial = 0;
    bool oneMaterial = true;
    /// The model's parts that were edited, by number. A part turns and scales about its own centre.
    std::map<uint, Placement> parts;

    /// Its file's or its shape's.
    [[nodiscard]] std::string defaultName() const;
    [[nodiscard]] std::size_t materialCount() const { return oneMaterial ? 1 : model->materials.size(); }
    bool operator==(const Object&) const = default;
};

/// What a scene file holds besides what is drawn, kept so that saving loses none of it.
struct Annotations {
    /// By the place of the value that each belongs to, as in `objects[2].scale`.
    std::multimap<std::string, std::string> comments;
    /// Where the viewer's panes differ from what the settings give them.
    std::map<std::string, Overrides> panes;

    bool operator==(const Annotations&) const = default;
};

/// Plain data, and cheap to copy: meshes and images are shared and never change.
struct Scene {
    std::vector<Object> objects;
    std::vector<Material> materials;
    std::vector<Light> lights;
    Annotations annotations;

    /// Adds an object with its own copies of the model's materials.
    Object& add(std::shared_ptr<const Model> model);
    Object& add(Shape shape, Material material);

    /// Each model once, in the order of first use.
    [[nodiscard]] std::vector<const Model*> models() const;

    bool operator==(const Scene&) const = default;
};

}  // namespace diptych
