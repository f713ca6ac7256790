#include "viewer/documents.hpp"

#include "viewer/folders.hpp"

namespace diptych {

void Documents::open(std::vector<fs::path> paths) {
    cancel();
    wanted_ = std::move(paths);
    wantedStamp_ = stampOf(wanted_.front());
    isReloading_ = false;
    loader_ = std::make_unique<Background<Loaded>>(
        [files = wanted_](Progress& progress) { return openDocument(files, progress); });
}

void Documents::cancel() {
    if (!loader_) return;
    loader_->cancel();
    abandoned_.push_back(std::move(loader_));
}

Documents::Outcome Documents::collect(Workspace& workspace, const Prepare& prepare) {
    std::erase_if(abandoned_, [](const auto& loader) { return loader->isDone(); });
    if (!loader_ || !loader_->isDone()) return Outcome::Nothing;
    Loaded loaded = std::exchange(loader_, nullptr)->take();
    if (auto* const document = std::get_if<Document>(&loaded))
        return collectDocument(workspace, std::move(*document), prepare);
    return collectScenes(workspace, std::get<std::vector<Scene>>(loaded), prepare);
}

Documents::Outcome Documents::collectDocument(Workspace& workspace, Document document, const Prepare& prepare) {
    // What was edited during a reload would be lost.
    if (isReloading_ && workspace.hasUnsavedEdits()) {
        changed_ = {sceneFile()};
        return Outcome::Nothing;
    }
    const Settings given = document.settings;
    // The camera stays where it is, unless it is the camera that was changed in the file.
    Settings withOldCamera = given;
    copyViewpoint(fileSettings_, withOldCamera);
    if (isReloading_ && withOldCamera == given) copyViewpoint(workspace.pane(rasterPane), document.settings);
    prepare(document);
    workspace = Workspace(document);
    fileSettings_ = given;
    paths_ = wanted_;
    sceneFileStamp_ = wantedStamp_;
    rememberFile(paths_.front());
    startWatching(document.scene);
    return isReloading_ ? Outcome::Reloaded : Outcome::Opened;
}

Documents::Outcome Documents::collectScenes(Workspace& workspace, std::span<const Scene> scenes,
                                            const Prepare& prepare) {
    // What was edited during the reload would be lost, so it is done again.
    if (workspace.scenes() != std::exchange(scenesAtReload_, {})) {
        changed_ = {fs::path()};
        return Outcome::Nothing;
    }
    Document shown{scenes.front(), workspace.pane(rasterPane)};
    prepare(shown);
    workspace.replaceScenes(scenes);
    startWatching(shown.scene);
    return Outcome::Reloaded;
}

void Documents::startWatching(const Scene& scene) {
    // A panorama is read by the renderer, not with the document.
    std::vector<fs::path> files = inputFiles({scene, {}});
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
        isReloading_ = true;
        return;
    }
    scenesAtReload_ = workspace.scenes();
    wanted_ = paths_;
    loader_ = std::make_unique<Background<Loaded>>(
        [scenes = scenesAtReload_](Progress& progress) { return reloadScenes(scenes, progress); });
}

void Documents::save(Workspace& workspace, std::size_t pane, const fs::path& path) {
    const Document document = workspace.documentToSave(pane);
    saveDocument(document, path);
    workspace.markSaved(pane);
    fileSettings_ = document.settings;
    paths_ = wanted_ = {path};
    sceneFileStamp_ = stampOf(path);
    rememberFile(path);
    startWatching(document.scene);
}

fs::path Documents::sceneFile() const {
    return paths_.size() == 1 && extensionOf(paths_.front()) == ".json" ? paths_.front() : fs::path();
}

}  // namespace diptych
