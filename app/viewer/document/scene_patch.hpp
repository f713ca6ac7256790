#pragma once

#include "diptych/io/document/scene_reload.hpp"

namespace diptych {

struct PartName {
    std::size_t object = 0;
    std::string name;

    auto operator<=>(const PartName&) const = default;
};

/// A model's material, by the first object that uses it and its name; or one of the scene's own, by its number.
struct MaterialName {
    std::optional<std::size_t> object;
    std::string name;
    std::size_t number = 0;

    auto operator<=>(const MaterialName&) const = default;
};

/// The lights, with the comments and keys that their file had among them.
struct Lighting {
    std::vector<Light> lights;
    std::multimap<std::string, std::string> comments;
    std::set<std::string> keys;

    bool operator==(const Lighting& other) const { return lights == other.lights && comments == other.comments; }
};

Lighting lightingOf(const Scene& scene);

/// Values for some of a scene's entries. It goes by names and holds no model, so it still fits after a reload, even
/// one that takes those names away.
struct ScenePatch {
    std::map<std::size_t, Placement> objects;
    std::map<PartName, Placement> parts;
    std::map<MaterialName, MaterialEdit> materials;
    std::map<std::monostate, Lighting> lighting;  ///< One entry, or none.

    [[nodiscard]] std::size_t size() const {
        return objects.size() + parts.size() + materials.size() + lighting.size();
    }
    [[nodiscard]] bool empty() const { return size() == 0; }

    /// Takes the entries of `later` in place of its own.
    void add(ScenePatch later);
    /// Keeps this the patch that leads back to some earlier scene, now that `before` has been changed to `after`.
    void track(const ScenePatch& before, const ScenePatch& after);
};

/// Reads and writes the entries of scenes that have the same objects and models as one that it was made for.
class ScenePatcher {
public:
    explicit ScenePatcher(const Scene& scene = {});

    /// Returns the patch that takes it back, which holds just the entries that changed.
    ScenePatch apply(Scene& scene, const ScenePatch& patch);
    /// Gives each entry of `patch` the scene's value.
    void fill(const Scene& scene, ScenePatch& patch);

    /// Of the material at that place in `Scene::materials`.
    [[nodiscard]] MaterialName nameOf(const Scene& scene, std::size_t material) const;
    /// What its edits are laid over.
    [[nodiscard]] Material baseOf(const Scene& scene, std::size_t material) const;

private:
    static Placement read(const Scene& scene, std::size_t object);
    Placement read(const Scene& scene, const PartName& part);
    MaterialEdit read(const Scene& scene, const MaterialName& material);
    static Lighting read(const Scene& scene, std::monostate /*all*/);

    static void write(Scene& scene, std::size_t object, const Placement& placement);
    void write(Scene& scene, const PartName& part, const Placement& placement);
    void write(Scene& scene, const MaterialName& material, const MaterialEdit& edit);
    static void write(Scene& scene, std::monostate /*all*/, const Lighting& lighting);

    NameIndex names_;
    std::map<std::size_t, std::size_t> owners_;  ///< See `materialOwners`.
    std::vector<std::size_t> ownMaterials_;      ///< The places of those that are no model's.
};

}  // namespace diptych
