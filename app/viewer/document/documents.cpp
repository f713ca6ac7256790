#include "viewer/document/documents.hpp"

#include "common/flags.hpp"
#include "diptych/io/files/archive.hpp"
#include "viewer/document/folders.hpp"

namespace diptych {

void Documents::open(std::vector<fs::path> paths, const Workspace& workspace) {
    const FileStamp stamp = stampOf(paths.front());
    const auto work = opener(paths);
    start(Outcome::Opened, {std::move(paths), stamp}, workspace.stamp(), work);
}

void Documents::restore(std::shared_ptr<RecoveryFolder> folder, const Workspace& workspace) {
    start(Outcome::Restored, folder->origin(), workspace.stamp(), opener({folder->sceneFile()}));
    load_->recovered = std::move(folder);
}

std::function<Documents::Loaded(Progress&)> Documents::opener(std::vector<fs::path> files) const {
    return [files = std::move(files), flags = flags_](Progress& progress) {
        Document document = openDocument(files, progress);
        const Settings given = document.settings;
        applyFlags(flags, document);
        // A panorama is read by the renderer, not with the document.
        std::vector<fs::path> inputs = inputFiles(document.scene);
        return Opened{Workspace(std::move(document)), given, std::move(inputs)};
    };
}

void Documents::start(Outcome purpose, Origin origin, std::optional<EditStamp> replaced,
                      std::function<Loaded(Progress&)> work) {
    cancel();
    tried_ = origin.paths;
    load_ = Load{purpose, std::move(origin), std::move(replaced), nullptr,
                 std::make_unique<Background<Loaded>>(std::move(work))};
}

void Documents::cancel() {
    if (!load_) return;
    load_->loader->cancel();
    if (!load_->loaded) abandoned_.push_back(std::move(load_->loader));
    load_.reset();
}

bool Documents::isReady(const Workspace& workspace, const Stage& isStaged) {
    if (!load_->loaded && !load_->loader->isDone()) return false;
    // Before the result, since an archive's question would open its model with no further check.
    if (load_->replaced && workspace.hasEditsSince(*load_->replaced) && workspace.hasUnsavedEdits()) {
        throw Error("{} was not opened, since that would lose what you edited while it loaded",
                    load_->origin.paths.front().string());
    }
    if (!load_->loaded) load_->loaded = load_->loader->take();
    if (!isStaged) return true;
    if (const auto* const opened = std::get_if<Opened>(&*load_->loaded))
        return isStaged(opened->workspace.scene(), opened->workspace.pane(rasterPane));
    if (!load_->edited)
        load_->edited = withFiles(workspace.scene(), std::get<Workspace::Reloaded>(*load_->loaded).files);
    return isStaged(*load_->edited, workspace.pane(rasterPane));
}

Documents::Outcome Documents::collect(Workspace& workspace, const Check& check, const Stage& isStaged) {
    std::erase_if(abandoned_, [](const auto& loader) { return loader->isDone(); });
    try {
        if (!load_ || !isReady(workspace, isStaged)) return Outcome::Nothing;
    } catch (...) {
        load_.reset();
        throw;
    }
    Load load = *std::exchange(load_, std::nullopt);
    Loaded& loaded = *load.loaded;
    if (auto* const opened = std::get_if<Opened>(&loaded)) {
        replace(workspace, std::move(*opened), load, check);
    } else {
        workspace.reload(std::get<Workspace::Reloaded>(std::move(loaded)), check);
        startWatching(inputFiles(workspace.scene()));
    }
    return load.purpose;
}

void Documents::replace(Workspace& workspace, Opened opened, const Load& load, const Check& check) {
    // The camera stays where it is, unless it is the camera that was changed in the file.
    Settings withOldCamera = opened.fileSettings;
    copyViewpoint(fileSettings_, withOldCamera);
    if (load.purpose == Outcome::Reloaded && withOldCamera == opened.fileSettings) {
        for (Settings& pane : opened.workspace.panes()) copyViewpoint(workspace.pane(rasterPane), pane);
        opened.workspace.restartPanes();
    }
    check(opened.workspace.edits());

    workspace = std::move(opened.workspace);
    flags_ = {};
    inputsAreStale_ = false;
    fileSettings_ = opened.fileSettings;
    restored_ = load.recovered;
    if (load.purpose != Outcome::Reloaded) watch_ = {};
    setOrigin(load.origin);
    if (load.purpose == Outcome::Restored) {
        workspace.markUnsaved();
        // What has happened to the file since is for a save to ask about; it is no news to reload for.
        watch_ = {};
    }
    startWatching(std::move(opened.inputs));
}

void Documents::setOrigin(Origin origin) {
    origin_ = std::move(origin);
    const fs::path& first = origin_.paths.front();
    const bool canBeSavedTo = origin_.paths.size() == 1 && extensionOf(first) == ".json" && fileOnDisk(first) == first;
    sceneFile_ = canBeSavedTo ? first : fs::path();
    watch_.know(first, origin_.stamp);
    rememberFile(first);
}

void Documents::startWatching(std::vector<fs::path> inputs) {
    if (!sceneFile_.empty()) inputs.push_back(sceneFile_);
    watch_.follow(inputs);
}

void Documents::watchToo(const fs::path& file) {
    watch_.add(fileOnDisk(file));
}

void Documents::watch(const Workspace& workspace) {
    if (load_) return;
    std::vector<fs::path> changed = watch_.poll();
    const bool includesSceneFile = std::erase(changed, sceneFile_) > 0;
    inputsAreStale_ = inputsAreStale_ || !changed.empty();
    if (includesSceneFile) {
        if (workspace.hasUnsavedEdits())
            throw Error("{} has changed, and was not reloaded since you have unsaved edits", sceneFile_.string());
        start(Outcome::Reloaded, {paths(), stampOf(sceneFile_)}, workspace.stamp(), opener(paths()));
    } else if (std::exchange(inputsAreStale_, false)) {
        start(Outcome::Reloaded, origin_, std::nullopt, workspace.reloader());
    }
}

void Documents::save(Workspace& workspace, std::optional<std::size_t> pane, const fs::path& path) {
    const Document document = workspace.documentToSave(pane);
    saveDocument(document, path);
    workspace.markSaved(document.settings);
    fileSettings_ = document.settings;
    // A reload is of the scene as it was, so it starts again. Another file that is on its way keeps its own name.
    if (load_ && load_->purpose == Outcome::Reloaded) {
        cancel();
        inputsAreStale_ = true;
    }
    setOrigin({{path}, stampOf(path)});
    if (!load_) tried_ = paths();
    startWatching(inputFiles(document.scene));
}

}  // namespace diptych
