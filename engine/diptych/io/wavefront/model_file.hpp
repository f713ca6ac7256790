#pragma once

#include "diptych/core/progress.hpp"
#include "diptych/io/files/files.hpp"
#include "diptych/scene/model.hpp"

namespace diptych {

/// Loads an OBJ file with its materials and textures. Throws if its geometry cannot be shown rightly; all else that
/// is wrong with it goes into the model's report.
std::shared_ptr<const Model> loadModel(const fs::path& path, Progress& progress);

}  // namespace diptych
