#pragma once

#include "viewer/document/workspace.hpp"

/// Edits of a scene that the viewer offers, apart from any widget.
namespace diptych {

/// An object, or one part of a model.
struct Selection {
    std::size_t object = 0;
    std::optional<uint> part;

    auto operator<=>(const Selection&) const = default;
};

/// Whether the scene has it; after an undo or a reload it may not.
bool exists(const Scene& scene, const Selection& selection);

Placement placementOf(const Scene& scene, const Selection& selection);
void place(Workspace& workspace, const Selection& selection, const Placement& placement);
void isolate(Workspace& workspace, const Selection& selection);
void showEverything(Workspace& workspace);

/// The material of its first faces, in `Scene::materials`.
std::size_t materialOf(const Scene& scene, const Selection& selection);

/// Gives the scene's material at `index` these values. A missing map goes once its slot gets an image.
void changeMaterial(Workspace& workspace, std::size_t index, const Material& material);
/// Leaves the slot with no map, not even a missing one.
void removeMap(Workspace& workspace, std::size_t index, MapSlot slot);
/// Null unless the scene gives that slot a map whose image could not be read.
const MissingMap* missingMap(const Scene& scene, std::size_t index, MapSlot slot);

/// Gives the material another's look, and leaves it its name.
void applyPreset(Material& material, const Material& preset);

/// A light that lights what is in `bounds` about to 1, from above and to the side.
Light newLight(LightType type, const DBox& bounds, Up up);

/// An `index` just past the last adds it.
void changeLight(Workspace& workspace, std::size_t index, const Light& light);
/// The later lights keep their comments.
void removeLight(Workspace& workspace, std::size_t index);

/// The `render` command that draws `files` with these settings, quoted for the shell. `fileSettings` are those that
/// the files give by themselves.
std::string renderCommand(std::span<const fs::path> files, const Settings& fileSettings, const Settings& settings);

}  // namespace diptych
