#include "diptych/io/document/scene_inputs.hpp"

#include "diptych/io/document/document.hpp"
#include "diptych/io/document/written_path.hpp"
#include "diptych/io/files/archive.hpp"
#include "diptych/io/wavefront/model_file.hpp"

namespace diptych {

fs::path modelFile(const fs::path& path) {
    if (!isArchive(path)) return path;
    std::vector<fs::path> models = modelsIn(path);
    if (models.empty()) throw Error("{}: there is no OBJ model in this archive", path.string());
    if (models.size() > 1) throw SeveralModels(path, std::move(models));
    return models.front();
}

std::string SceneInputs::absolutePathOf(const std::string& written) const {
    return fs::absolute(readPath(written, folder_)).string();
}

std::shared_ptr<const Model> SceneInputs::model(const std::string& written) {
    const fs::path path = modelFile(readPath(written, folder_));
    // Two links to one model may each have their own materials beside them.
    std::error_code ignored;
    const fs::path folder = fs::weakly_canonical(fs::absolute(path, ignored).parent_path(), ignored);
    std::shared_ptr<const Model>& model = models_[folder / path.filename()];
    if (!model) model = loadModel(path, progress_);
    return model;
}

}  // namespace diptych
