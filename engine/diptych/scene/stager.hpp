#pragma once

#include <set>

#include "diptych/scene/stage.hpp"

namespace diptych {

/// Makes stages, and keeps the meshes that they need from one to the next.
class Stager {
public:
    Stage stage(const Scene& scene, const Settings& settings);
    /// Those of the last scene, its hidden objects' too.
    [[nodiscard]] std::set<const Mesh*> meshes() const;

private:
    struct MeshKey {
        std::shared_ptr<const Mesh> source;
        Shape shape;
        int detail;
        double creaseAngle;  ///< Negative for the normals that the mesh has.

        bool operator<(const MeshKey& other) const;
    };
    struct Prepared {
        std::shared_ptr<const Mesh> mesh;
        std::vector<Box> partBounds;  ///< Worked out when a part is first edited.
    };

    Prepared& prepare(const Object& object, const Settings& settings, std::map<MeshKey, Prepared>& previous);

    std::map<MeshKey, Prepared> meshes_;
};

}  // namespace diptych
