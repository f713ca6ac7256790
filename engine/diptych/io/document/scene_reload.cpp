#include "diptych/io/document/scene_file.hpp"

namespace diptych {

std::vector<Scene> reloadScenes(std::span<const Scene> scenes, Progress& progress) {
    // A scene file holds edits as differences from the models, so writing and reading one lays them over the new files.
    const fs::path folder = fs::current_path();
    SceneInputs inputs(folder, progress);
    std::vector<Scene> reloaded;
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        progress.report(progress.fraction());
        try {
            const bool isRepeat = i > 0 && scenes[i] == scenes[i - 1];
            reloaded.push_back(isRepeat ? reloaded.back()
                                        : parseScene(formatScene({scenes[i], {}}, folder), "", inputs).scene);
            reloaded.back().annotations = scenes[i].annotations;
        } catch (const Error& error) {
            if (i == 0) throw Error("a file has changed, and was not reloaded: {}", error.what());
            reloaded.push_back(scenes[i]);
        }
    }
    return reloaded;
}

}  // namespace diptych
