#pragma once

#include <bitset>
#include <map>
#include <set>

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

/// A bit for each of `materialFields()`, and then one for each map.
using MaterialKeys = std::bitset<64>;

/// A map that a scene gives, but whose image could not be read.
struct MissingMap {
    Map map;  ///< All but the texture.
    std::string source;
    std::optional<bool> isHeights;  ///< What the scene says of a bump map.
    std::string problem;

    bool operator==(const MissingMap&) const = default;
};

/// What a scene says of a material that its values do not show.
struct MaterialAnnotation {
    /// These hold even where they equal the model's own values, and so stay when the model changes.
    MaterialKeys given;
    std::map<MapSlot, MissingMap> missingMaps;

    bool operator==(const MaterialAnnotation&) const = default;
};

/// A scene's changes to a material, apart from the material that they are laid over.
struct MaterialEdit {
    Material values;    ///< Only those under `keys` count.
    MaterialKeys keys;  ///< Those that differ, and those that were given.
    MaterialAnnotation annotation;

    bool operator==(const MaterialEdit&) const = default;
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
    /// Entries for names that the model does not have. They are saved, and apply again once it has them. Of the objects
    /// that share a model's materials, the first holds the lost ones.
    std::map<std::string, Placement> lostParts;
    std::map<std::string, MaterialEdit> lostMaterials;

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
    /// By their places in `Scene::materials`.
    std::map<std::size_t, MaterialAnnotation> materials;
    /// The places of other keys that the file had, which are saved even at their defaults.
    std::set<std::string> keys;

    /// Which keys were written makes no difference.
    bool operator==(const Annotations& other) const { return comments == other.comments && panes == other.panes; }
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

    /// Adds another scene's objects, materials and lights.
    void append(Scene more);

    /// Each model once, in the order of first use.
    [[nodiscard]] std::vector<const Model*> models() const;

    bool operator==(const Scene&) const = default;
};

}  // namespace diptych
