#pragma once

#include <filesystem>
#include <functional>

#include "diptych/geometry/mesh.hpp"
#include "diptych/scene/material.hpp"
#include "diptych/scene/report.hpp"
#include "diptych/settings/settings.hpp"

namespace diptych {

/// A choice made where an MTL file does not say all that it means.
struct Guess {
    std::size_t material = 0;
    std::string what;
    std::function<void(Material&)> reverse;  ///< Gives the material the other reading.
};

/// A file that a model names, and where it turned up.
struct Reference {
    std::string written;
    std::filesystem::path found;  ///< Empty if it did not.
};

/// An OBJ file as it was loaded. It never changes: a scene edits copies of its materials.
struct Model {
    std::filesystem::path path;
    std::shared_ptr<const Mesh> mesh;
    std::vector<Material> materials;  ///< Those in use, as the mesh numbers them.
    std::vector<Reference> libraries;
    std::vector<Reference> textures;
    std::vector<Guess> guesses;
    Report report;
    std::string exporter;  ///< The program that wrote it, if its first comments name one that is known.
    Up up = Up::Y;         ///< As its exporter and its shape suggest.
};

}  // namespace diptych
