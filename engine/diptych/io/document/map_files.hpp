#pragma once

#include "diptych/core/progress.hpp"
#include "diptych/io/document/material_edit.hpp"
#include "diptych/io/image/texture_file.hpp"

/// The images that a scene's own edits name, as opposed to its models' MTL files.
namespace diptych {

struct LoadedTexture {
    TexturePtr texture;
    std::string problem;  ///< Why there is none.
};
/// By source and use.
using LoadedTextures = std::map<std::pair<std::string, TextureUse>, LoadedTexture>;

/// Adds an empty entry for each of the edit's maps.
void requestMaps(const MaterialEdit& edit, LoadedTextures& textures);

/// Fills in every entry, on all cores.
void loadTextures(LoadedTextures& textures, Progress& progress);

/// Gives each map under `keys` the image that `textures` has for it, or makes it a missing one.
void relinkMaps(Material& material, MaterialAnnotation& annotation, MaterialKeys keys, const LoadedTextures& textures);

inline void relinkMaps(MaterialEdit& edit, const LoadedTextures& textures) {
    relinkMaps(edit.values, edit.annotation, edit.keys, textures);
}

}  // namespace diptych
