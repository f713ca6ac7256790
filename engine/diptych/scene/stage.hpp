#pragma once

#include "diptych/scene/scene.hpp"
#include "diptych/settings/settings.hpp"

namespace diptych {

/// Some of a mesh's sections under one matrix: a whole object, a part that was moved, or the rest.
struct Instance {
    std::shared_ptr<const Mesh> mesh;
    std::vector<Range> sections;
    dmat4 worldFromMesh{1};
    DBox bounds;  ///< In the world.
    uint object = 0;
    uint firstMaterial = 0;
    bool oneMaterial = true;
    bool isSphere = false;

    [[nodiscard]] uint materialOf(const Section& section) const {
        return firstMaterial + (oneMaterial ? 0 : section.material);
    }
    template <class Visit>
    void forEachSection(const Visit& visit) const {
        for (const Range range : sections) {
            for (uint i = range.first; i < range.end(); ++i) visit(mesh->sections[i]);
        }
    }
    [[nodiscard]] std::vector<Range> triangles() const;
    [[nodiscard]] std::array<dvec3, 3> worldTriangle(std::size_t triangle) const;
    bool operator==(const Instance&) const = default;
};

/// What a scene shows, flattened for drawing. World coordinates are the file's, in double precision; the GPU gets
/// them relative to `origin`, so that a model far from zero keeps its detail.
struct Stage {
    std::vector<Instance> instances;
    std::vector<Material> materials;
    std::vector<Light> lights;
    DBox bounds;  ///< Without models' strays: what the camera frames, and what the ground and lights are placed by.
    DBox extent;  ///< Of everything.
    dvec3 origin{0};

    /// The radius of `bounds`, or 1 where they have no size.
    [[nodiscard]] double radius() const { return bounds.radius() > 0 ? bounds.radius() : 1; }
    bool operator==(const Stage&) const = default;
};

}  // namespace diptych
