#pragma once

#include <filesystem>

#include "diptych/core/progress.hpp"
#include "diptych/scene/scene.hpp"
#include "diptych/settings/settings.hpp"

namespace diptych {

namespace fs = std::filesystem;

/// What a scene file holds.
struct Document {
    Scene scene;
    Settings settings;

    bool operator==(const Document&) const = default;
};

/// Opens a scene file, a demo by its name, or OBJ models, which get a lighting rig. Several files make one scene,
/// with the first one's settings. Throws `Error` if any cannot be shown rightly.
Document openDocument(std::span<const fs::path> paths, Progress& progress);
Document openDocument(const fs::path& path);

/// Writes a scene file, whole or not at all, with paths that start from its folder.
void saveDocument(const Document& document, const fs::path& path);

/// The models, libraries, textures and panoramas that a document reads.
std::vector<fs::path> inputFiles(const Document& document);

/// Each repair and guess made in loading the document's models.
std::vector<Note> documentNotes(const Document& document);

std::vector<std::string_view> demoNames();

}  // namespace diptych
