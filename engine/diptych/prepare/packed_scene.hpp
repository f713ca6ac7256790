#pragma once

#include "diptych/core/lazy.hpp"
#include "diptych/framing/enclosure.hpp"
#include "diptych/prepare/environment.hpp"
#include "diptych/prepare/features.hpp"
#include "diptych/prepare/instances.hpp"
#include "diptych/prepare/lights.hpp"
#include "diptych/prepare/materials.hpp"
#include "diptych/prepare/trees.hpp"

namespace diptych {

/// The rooms of a stage, which only a camera that goes inside asks about.
struct Rooms {
    Lazy<Enclosure> enclosure;
    std::array<Lazy<std::optional<Enclosure::Viewpoint>>, 2> insideViews;  ///< By `Up`.
};

/// A scene with all the slow work done, ready to upload. It never changes and knows no graphics API. It shares with the
/// one before it whatever the edit between them left alone.
struct PackedScene {
    Id look = Id::None;    ///< Changes with anything that a picture could show.
    Id shapes = Id::None;  ///< Changes with anything that alters a shadow.
    Stage stage;
    Stager stager;  ///< Holds the meshes that the settings made.
    SceneFeatures features;

    Pieces pieces;
    Extras extras;
    GeometryLayout geometry;
    /// Both have one for each of the stage's.
    std::vector<PackedInstance> instances;
    std::vector<GpuInstance> instanceTable;
    std::optional<PackedTrees> trees;  ///< Once it has `Extra::Trees`.

    PackedTextures textures;
    PackedMaterials materials;
    std::shared_ptr<const PackedLights> lights;
    std::shared_ptr<const PackedEnvironment> environment;
    std::shared_ptr<const Rooms> rooms;

    [[nodiscard]] const Piece& pieceOf(std::size_t instance) const { return *pieces.all[pieces.ofInstance[instance]]; }
    [[nodiscard]] const PieceSlot& slotOf(std::size_t instance) const {
        return geometry.slots[pieces.ofInstance[instance]];
    }

    /// The pieces on stage that do not have it yet.
    [[nodiscard]] std::vector<PiecePtr> lacking(Extra extra) const;
    [[nodiscard]] std::shared_ptr<const Enclosure> enclosure() const;
    [[nodiscard]] std::optional<Enclosure::Viewpoint> insideView(Up up) const;
};
using PackedScenePtr = std::shared_ptr<const PackedScene>;

/// Of `settings`, it reads those of the geometry, and the environment. Returns `previous`, which may be null, if
/// nothing differs. Within a `CancellationScope`, all of it can be cancelled.
PackedScenePtr packScene(const Scene& scene, const Settings& settings, const TextureLimits& limits,
                         const PackedScenePtr& previous);

/// The same scene with more extras.
PackedScenePtr withExtras(const PackedScene& scene, const Extras& more);

}  // namespace diptych
