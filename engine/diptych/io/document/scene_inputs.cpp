#include "diptych/io/document/scene_inputs.hpp"

#include "diptych/core/parallel.hpp"
#include "diptych/io/wavefront/model_file.hpp"
#include "diptych/scene/patterns.hpp"

namespace diptych {

std::string SceneInputs::pathOf(std::string written) const {
    if (written.starts_with(patternPrefix)) return written;
    // Scene files travel between systems, so a backslash is a separator.
    std::error_code ignored;
    if (!fs::exists(folder_ / written, ignored)) std::ranges::replace(written, '\\', '/');
    return (folder_ / written).string();
}

std::shared_ptr<const Model> SceneInputs::model(const std::string& written) {
    const fs::path path = pathOf(written);
    std::error_code ignored;
    std::shared_ptr<const Model>& model = models_[fs::weakly_canonical(path, ignored)];
    if (!model) model = loadModel(path, progress_);
    return model;
}

TexturePtr SceneInputs::texture(const TextureRequest& request) {
    TexturePtr& texture = textures_[request];
    if (!texture) texture = loadTexture(pathOf(request.first), request.second);
    return texture;
}

void SceneInputs::preload(std::span<const TextureRequest> requests) {
    std::vector<decltype(textures_)::pointer> jobs;
    for (const TextureRequest& request : requests) {
        if (const auto [entry, isNew] = textures_.try_emplace(request); isNew) jobs.push_back(&*entry);
    }
    parallelFor(jobs.size(), [&](std::size_t index) {
        progress_.report(static_cast<double>(index) / static_cast<double>(jobs.size()));
        auto& [request, texture] = *jobs[index];
        try {
            texture = loadTexture(pathOf(request.first), request.second);
        } catch (const Error&) {
            texture = nullptr;
        }
    });
}

}  // namespace diptych
