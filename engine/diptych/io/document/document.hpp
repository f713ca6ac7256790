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

/// Thrown for an archive that was named whole, but holds more than one model.
class SeveralModels : public Error {
public:
    SeveralModels(fs::path named, std::vector<fs::path> members);

    fs::path archive;
    std::vector<fs::path> models;  ///< Each opens as it is.
};

/// Opens a scene file, a demo by its name, or OBJ models, which get a lighting rig. A model may be gzipped, or in a
/// .zip: `scan.zip/inner/model.obj`, or just `scan.zip` if it has no other. Several files make one scene, with the
/// first one's settings. Throws `Error` if any cannot be shown rightly.
Document openDocument(std::span<const fs::path> paths, Progress& progress);
Document openDocument(const fs::path& path);

/// Writes a scene file, whole or not at all, with paths that start from its folder.
void saveDocument(const Document& document, const fs::path& path);

/// The files on disk that hold the models, libraries, textures and panoramas that a document reads.
std::vector<fs::path> inputFiles(const Document& document);
std::vector<fs::path> inputFiles(const Scene& scene);

/// Each repair and guess made in loading the document's models, and each entry of its own that does not apply.
std::vector<Note> documentNotes(const Document& document);
std::vector<Note> documentNotes(const Scene& scene);

std::vector<std::string_view> demoNames();

}  // namespace diptych
