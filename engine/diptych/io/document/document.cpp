#include "diptych/io/document/document.hpp"

#include <set>

#include "diptych/core/embedded.hpp"
#include "diptych/core/limits.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/framing/rig.hpp"
#include "diptych/io/document/scene_file.hpp"
#include "diptych/io/files/files.hpp"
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

void append(Scene& scene, Scene more) {
    for (Object& object : more.objects) object.firstMaterial += scene.materials.size();
    std::ranges::move(more.objects, std::back_inserter(scene.objects));
    std::ranges::move(more.materials, std::back_inserter(scene.materials));
    std::ranges::move(more.lights, std::back_inserter(scene.lights));
    if (scene.lights.size() > limits::lights)
        throw Error("the files have more lights than the limit of {}", limits::lights);
}

}  // namespace

Document openDocument(std::span<const fs::path> paths, Progress& progress) {
    Scene scene;
    std::optional<Settings> settings;
    for (const fs::path& path : paths) {
        if (std::optional<Document> opened = openScene(path, progress)) {
            if (paths.size() == 1) return std::move(*opened);
            append(scene, std::move(opened->scene));
            if (!settings) settings = std::move(opened->settings);
        } else {
            scene.add(loadModel(path, progress));
        }
    }
    return {scene, settings ? *settings : rigFor(scene)};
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

std::vector<fs::path> inputFiles(const Document& document) {
    std::set<fs::path> files;
    for (const Model* model : document.scene.models()) {
        files.insert(model->path);
        for (const Reference& library : model->libraries) files.insert(library.found);
        for (const Reference& texture : model->textures) files.insert(texture.found);
    }
    for (const Material& material : document.scene.materials) {
        for (const Map& map : material.maps) {
            if (map.texture && fs::path(map.texture->source).is_absolute()) files.insert(map.texture->source);
        }
    }
    try {
        for (const fs::path& file : environmentFiles(document.settings.environment)) files.insert(file);
    } catch (const Error&) {
        // One that has gone must not stand in the way of saving.
        files.insert(document.settings.environment);
    }
    files.erase(fs::path());
    return {files.begin(), files.end()};
}

std::vector<Note> documentNotes(const Document& document) {
    std::vector<Note> notes;
    for (const Model* model : document.scene.models())
        std::ranges::copy(model->report.notes(), std::back_inserter(notes));
    return notes;
}

std::vector<std::string_view> demoNames() {
    std::vector<std::string_view> names;
    std::ranges::transform(embeddedDemos(), std::back_inserter(names), demoName);
    return names;
}

}  // namespace diptych
