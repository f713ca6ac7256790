#pragma once

#include <map>

#include "diptych/core/progress.hpp"
#include "diptych/io/files/files.hpp"
#include "diptych/scene/model.hpp"

namespace diptych {

/// `path`, or for an archive the one model in it. Throws `SeveralModels` if it has more.
fs::path modelFile(const fs::path& path);

/// The files that the scene files of one folder name. Each model is loaded once.
class SceneInputs {
public:
    SceneInputs(fs::path folder, Progress& progress) : folder_(std::move(folder)), progress_(progress) {}

    [[nodiscard]] std::string absolutePathOf(const std::string& written) const;
    std::shared_ptr<const Model> model(const std::string& written);
    [[nodiscard]] Progress& progress() const { return progress_; }

private:
    fs::path folder_;
    Progress& progress_;
    std::map<fs::path, std::shared_ptr<const Model>> models_;
};

}  // namespace diptych
