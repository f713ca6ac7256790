#pragma once

#include <map>

#include "diptych/core/progress.hpp"
#include "diptych/io/files/files.hpp"
#include "diptych/io/image/texture_file.hpp"
#include "diptych/scene/model.hpp"

namespace diptych {

/// The models and images that the scene files of one folder name, each loaded once.
class SceneInputs {
public:
    using TextureRequest = std::pair<std::string, TextureUse>;

    SceneInputs(fs::path folder, Progress& progress) : folder_(std::move(folder)), progress_(progress) {}

    [[nodiscard]] std::string pathOf(std::string written) const;
    std::shared_ptr<const Model> model(const std::string& written);
    TexturePtr texture(const TextureRequest& request);
    /// Decodes these on all cores. A failure is left for `texture` to meet.
    void preload(std::span<const TextureRequest> requests);

private:
    fs::path folder_;
    Progress& progress_;
    std::map<fs::path, std::shared_ptr<const Model>> models_;
    std::map<TextureRequest, TexturePtr> textures_;
};

}  // namespace diptych
