#pragma once

#include "diptych/io/document/document.hpp"

/// Edits of a scene that the viewer offers, apart from any widget.
namespace diptych {

/// An object, or one part of a model.
struct Selection {
    std::size_t object = 0;
    std::optional<uint> part;

    bool operator==(const Selection&) const = default;
};

/// Whether the scene has it; after an undo or a reload it may not.
bool exists(const Scene& scene, const Selection& selection);

Placement placementOf(const Scene& scene, const Selection& selection);
void place(Scene& scene, const Selection& selection, const Placement& placement);
void isolate(Scene& scene, const Selection& selection);
void showEverything(Scene& scene);

/// The material of its first faces, in `Scene::materials`.
std::size_t materialOf(const Scene& scene, const Selection& selection);

/// Gives the material another's look, and leaves it its name.
void applyPreset(Material& material, const Material& preset);

/// A light that lights what is in `bounds` about to 1, from above and to the side.
Light newLight(LightType type, const DBox& bounds, Up up);

/// The later lights keep their comments.
void removeLight(Scene& scene, std::size_t index);

/// The `render` command that draws `files` with these settings, quoted for the shell. `fileSettings` are those that
/// the files give by themselves.
std::string renderCommand(std::span<const fs::path> files, const Settings& fileSettings, const Settings& settings);

}  // namespace diptych
