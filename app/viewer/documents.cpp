#include "viewer/documents.hpp"

#include "diptych/io/scene_file.hpp"
#include "viewer/folders.hpp"

namespace diptych {

void Documents::open(std::vector<fs::path> paths) {
    cancel();
    wanted_ = std::move(paths);
    purpose_ = Purpose::Open;
    loader_ = std::make_unique<Background<Document>>(
        [files = wanted_](Progress& progress) { return openDocument(files, progress); });
}

void Documents::cancel() {
    if (!loader_) return;
    loader_->cancel();
    abandoned_.push_back(std::move(loader_));
}

Documents::Outcome Documents::collect(Workspace& workspace, const std::function<void(const Document&)>& check) {
    std::erase_if(abandoned_, [](const auto& loader) { return loader->isDone(); });
    if (!loader_ || !loader_->isDone()) return Outcome::Nothing;
    const Document document = std::exchange(loader_, nullptr)->take();
    // What was edited during a reload would be lost, so that is done again.
    const bool isStale = purpose_ == Purpose::ReloadInputs
                             ? workspace.scene() != sceneAtReload_
                             : purpose_ == Purpose::ReloadSceneFile && workspace.hasUnsavedEdits();
    if (isStale) {
        changed_ = {purpose_ == Purpose::ReloadInputs ? fs::path() : sceneFile()};
        return Outcome::Nothing;
    }
    check(purpose_ == Purpose::ReloadInputs ? Document{document.scene, workspace.pane(rasterPane)} : document);
    if (purpose_ == Purpose::ReloadInputs) {
        if (onDisk_.scene == sceneAtReload_) onDisk_.scene = document.scene;
        workspace.replaceScene(document.scene);
    } else {
        Document shown = document;
        if (purpose_ == Purpose::ReloadSceneFile) copyViewpoint(workspace.pane(rasterPane), shown.settings);
        workspace = Workspace(shown);
        onDisk_ = document;
        paths_ = wanted_;
        rememberFile(paths_.front());
    }
    sceneAtReload_ = {};
    startWatching(document);
    return purpose_ == Purpose::Open ? Outcome::Opened : Outcome::Reloaded;
}

void Documents::startWatching(const Document& document) {
    // A panorama is read by the renderer, not with the document.
    std::vector<fs::path> files = inputFiles({document.scene, {}});
    if (!sceneFile().empty()) files.push_back(sceneFile());
    watch_ = FileWatch(std::move(files));
}

void Documents::watch(const Workspace& workspace) {
    if (loader_) return;
    const std::vector<fs::path> changed = changed_.empty() ? watch_.poll() : std::exchange(changed_, {});
    if (changed.empty()) return;
    if (!sceneFile().empty() && std::ranges::count(changed, sceneFile()) > 0) {
        if (workspace.hasUnsavedEdits())
            throw Error("{} has changed, and was not reloaded since you have unsaved edits", sceneFile().string());
        open(paths_);
        purpose_ = Purpose::ReloadSceneFile;
        return;
    }
    // A scene file holds edits as differences from the models, so writing and reading one lays them over the new files.
    sceneAtReload_ = workspace.document(rasterPane).scene;
    const fs::path folder = fs::current_path();
    wanted_ = paths_;
    purpose_ = Purpose::ReloadInputs;
    loader_ = std::make_unique<Background<Document>>(
        [text = formatScene({sceneAtReload_, {}}, folder), folder](Progress& progress) {
            return parseScene(text, folder / "(your edits)", progress);
        });
}

void Documents::save(Workspace& workspace, const Document& document, const fs::path& path) {
    saveDocument(document, path);
    workspace.markSaved();
    onDisk_ = document;
    paths_ = wanted_ = {path};
    rememberFile(path);
    startWatching(document);
}

fs::path Documents::sceneFile() const {
    return paths_.size() == 1 && extensionOf(paths_.front()) == ".json" ? paths_.front() : fs::path();
}

}  // namespace diptych
