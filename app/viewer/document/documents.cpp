#include "viewer/document/documents.hpp"

#include "viewer/document/folders.hpp"

namespace diptych {

void Documents::open(std::vector<fs::path> paths, const Workspace& workspace) {
    cancel();
    editsAtOpen_ = workspace.edits();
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
    if (workspace.hasEditsSince(std::exchange(editsAtOpen_, {})) && workspace.hasUnsavedEdits())
        throw Error("{} was not opened, since that would lose what you edited while it loaded",
                    wanted_.front().string());
    const Settings given = document.settings;
    // The camera stays where it is, unless it is the camera that was changed in the file.
    Settings withOldCamera = given;
    copyViewpoint(fileSettings_, withOldCamera);
    if (isReloading_ && withOldCamera == given) copyViewpoint(workspace.pane(rasterPane), document.settings);
    prepare(document);
    workspace = Workspace(document);
    inputsAreStale_ = false;
    fileSettings_ = given;
    paths_ = wanted_;
    sceneFileStamp_ = wantedStamp_;
    if (!isReloading_) watch_ = {};
    watch_.know(paths_.front(), wantedStamp_);
    rememberFile(paths_.front());
    startWatching(document.scene);
    return isReloading_ ? Outcome::Reloaded : Outcome::Opened;
}

Documents::Outcome Documents::collectScenes(Workspace& workspace, std::span<const Scene> scenes,
                                            const Prepare& prepare) {
    // What was edited during the reload would be lost, so it is done again.
    if (workspace.scenes() != std::exchange(scenesAtReload_, {})) {
        inputsAreStale_ = true;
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
    std::vector<fs::path> files = inputFiles(scene);
    if (!sceneFile().empty()) files.push_back(sceneFile());
    watch_.follow(files);
}

void Documents::watch(const Workspace& workspace) {
    if (loader_) return;
    std::vector<fs::path> changed = watch_.poll();
    const bool includesSceneFile = std::erase(changed, sceneFile()) > 0;
    inputsAreStale_ = inputsAreStale_ || !changed.empty();
    if (includesSceneFile) {
        if (workspace.hasUnsavedEdits())
            throw Error("{} has changed, and was not reloaded since you have unsaved edits", sceneFile().string());
        open(paths_, workspace);
        isReloading_ = true;
        return;
    }
    if (!std::exchange(inputsAreStale_, false)) return;
    scenesAtReload_ = workspace.scenes();
    isReloading_ = true;
    wanted_ = paths_;
    loader_ = std::make_unique<Background<Loaded>>(
        [scenes = scenesAtReload_](Progress& progress) { return reloadScenes(scenes, progress); });
}

void Documents::save(Workspace& workspace, std::optional<std::size_t> pane, const fs::path& path) {
    const Document document = workspace.documentToSave(pane);
    saveDocument(document, path);
    workspace.markSaved(document.settings);
    fileSettings_ = document.settings;
    // A reload is of the scene as it was, so it starts again. Another file that is on its way keeps its own name.
    if (loader_ && isReloading_) {
        cancel();
        inputsAreStale_ = true;
    }
    paths_ = {path};
    if (!loader_) wanted_ = paths_;
    sceneFileStamp_ = stampOf(path);
    watch_.know(path, sceneFileStamp_);
    rememberFile(path);
    startWatching(document.scene);
}

fs::path Documents::sceneFile() const {
    return paths_.size() == 1 && extensionOf(paths_.front()) == ".json" ? paths_.front() : fs::path();
}

}  // namespace diptych
