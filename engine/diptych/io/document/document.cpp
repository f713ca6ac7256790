#include "diptych/io/document/document.hpp"

#include <set>

#include "diptych/core/embedded.hpp"
#include "diptych/core/limits.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/framing/rig.hpp"
#include "diptych/io/document/scene_file.hpp"
#include "diptych/io/files/archive.hpp"
#include "diptych/io/files/text.hpp"
#include "diptych/io/image/environment_file.hpp"
#include "diptych/io/wavefront/model_file.hpp"

namespace diptych {
namespace {

std::string_view demoName(const EmbeddedFile& demo) {
    return demo.name.substr(0, demo.name.rfind('.'));
}

/// Returns nothing for a model.
std::optional<Document> openScene(const fs::path& path, Progress& progress) {
    SceneInputs inputs(path.parent_path(), progress);
    std::error_code ignored;
    for (const EmbeddedFile& demo : embeddedDemos()) {
        if (path == demoName(demo) && !fs::is_regular_file(path, ignored))
            return parseScene(demo.bytes, path.string(), inputs);
    }
    if (extensionOf(path) == ".json") return parseScene(readText(path, limits::textBytes), path.string(), inputs);
    if (path == path.stem() && !fs::exists(path, ignored)) {
        throw Error("{}: no such file or demo; the nearest demo is '{}'", path.string(),
                    nearestWord(path.string(), demoNames()));
    }
    return std::nullopt;
}

std::string listed(const fs::path& archive, std::span<const fs::path> models) {
    constexpr std::size_t mostListed = 30;
    std::string list;
    for (const fs::path& model : models.first(std::min(models.size(), mostListed)))
        list += fmt::format("{}'{}'", list.empty() ? "" : ", ", model.lexically_relative(archive).generic_string());
    return models.size() > mostListed ? fmt::format("{} and {} more", list, models.size() - mostListed) : list;
}

}  // namespace

SeveralModels::SeveralModels(fs::path named, std::vector<fs::path> members)
    : Error("{}: it holds {} models: {}; name one after it, as in '{}'", named.string(), members.size(),
            listed(named, members), members.front().string()),
      archive(std::move(named)),
      models(std::move(members)) {}

Document openDocument(std::span<const fs::path> paths, Progress& progress) {
    Scene scene;
    std::optional<Settings> settings;
    for (const fs::path& path : paths) {
        if (std::optional<Document> opened = openScene(path, progress)) {
            if (paths.size() == 1) return std::move(*opened);
            scene.append(std::move(opened->scene));
            if (scene.lights.size() > limits::lights)
                throw Error("the files have more lights than the limit of {}", limits::lights);
            if (!settings) settings = std::move(opened->settings);
        } else {
            scene.add(loadModel(modelFile(path), progress));
        }
    }
    if (!settings) settings = rigFor(scene);
    return {std::move(scene), std::move(*settings)};
}

Document openDocument(const fs::path& path) {
    Progress progress;
    return openDocument(std::span(&path, 1), progress);
}

void saveDocument(const Document& document, const fs::path& path) {
    if (extensionOf(path) != ".json") throw Error("{}: a scene file's name must end in .json", path.string());
    checkOutput(path, inputFiles(document));
    writeFile(path, formatScene(document, fs::absolute(path).parent_path()));
}

std::vector<fs::path> inputFiles(const Scene& scene) {
    std::set<fs::path> files;
    for (const Model* model : scene.models()) {
        files.insert(model->path);
        for (const Reference& library : model->libraries) files.insert(library.found);
        for (const Reference& texture : model->textures) files.insert(texture.found);
    }
    std::set<std::string_view> sources;
    for (const Material& material : scene.materials) {
        for (const Map& map : material.maps) {
            if (map.texture) sources.insert(map.texture->source);
        }
    }
    for (const auto& [index, annotation] : scene.annotations.materials) {
        for (const auto& [slot, missing] : annotation.missingMaps) sources.insert(missing.source);
    }
    for (const fs::path source : sources) {
        if (source.is_absolute()) files.insert(source);
    }
    files.erase(fs::path());
    std::set<fs::path> onDisk;
    std::ranges::transform(files, std::inserter(onDisk, onDisk.end()), fileOnDisk);
    return {onDisk.begin(), onDisk.end()};
}

std::vector<fs::path> inputFiles(const Document& document) {
    std::vector<fs::path> files = inputFiles(document.scene);
    try {
        std::ranges::transform(environmentFiles(document.settings.environment), std::back_inserter(files), fileOnDisk);
    } catch (const Error&) {
        // One that has gone must not stand in the way of saving.
        files.emplace_back(document.settings.environment);
    }
    return files;
}

std::vector<std::string_view> demoNames() {
    std::vector<std::string_view> names;
    std::ranges::transform(embeddedDemos(), std::back_inserter(names), demoName);
    return names;
}

}  // namespace diptych
