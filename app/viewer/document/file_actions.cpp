#include "viewer/document/file_actions.hpp"

#include "common/picture_writer.hpp"
#include "diptych/framing/navigation.hpp"
#include "diptych/io/files/archive.hpp"
#include "diptych/io/image/texture_file.hpp"
#include "viewer/panels/panels.hpp"

namespace diptych {
namespace {

void onceEditsAreSafe(App& app, std::function<void()> action) {
    if (app.workspace.hasUnsavedEdits()) {
        app.afterSaveOrDiscard = std::move(action);
    } else {
        action();
    }
}

/// A name beside the open file, or in the current folder for a demo.
fs::path suggestedName(const App& app, std::string_view extension) {
    return nameBeside(app.documents.paths().empty() ? "scene" : app.documents.paths().front(), extension);
}

/// The active pane, with the camera fixed where it is: a framing one would move with the picture's shape.
Settings shownSettings(App& app) {
    Settings settings = app.settings();
    holdCamera(settings, app.camera());
    return settings;
}

/// The one that shows alone, or on a first save the active one. A mere click in a pane must not change a scene file.
std::optional<std::size_t> paneToSave(const App& app) {
    const bool isChosen = app.panes.places().size() == 1 || app.documents.sceneFile().empty();
    return isChosen && app.activePane < firstShadingPane ? std::optional(app.activePane) : std::nullopt;
}

void saveTo(App& app, const fs::path& path, const std::function<void()>& then) {
    if (!app.attempt([&] { app.documents.save(app.workspace, paneToSave(app), path); })) return;
    app.notice = {fmt::format("Saved {}. It renders as: {}.", path.string(), captionOf(app.documents.fileSettings()))};
    if (then) then();
}

void useEnvironment(App& app, const fs::path& path) {
    app.changeSettings([&](Settings& settings) { settings.environment = fs::absolute(path).string(); });
}

void useMap(Material& material, MapSlot slot, TexturePtr texture) {
    Map& map = material.map(slot);
    map.texture = std::move(texture);
    // These were about the old image.
    map.sharp = false;
    map.channel = Channel::Auto;
    // A map multiplies its field, so it would not show under a zero.
    if (slot == MapSlot::Specular && material.specular == vec3(0)) material.specular = vec3(1);
    if (slot == MapSlot::Emission && material.emission == vec3(0)) material.emission = vec3(1);
    if (slot == MapSlot::Metallic && material.metallic == 0) material.metallic = 1;
}

void loadMap(App& app, MapSlot slot, const fs::path& path) {
    app.notice = {fmt::format("Reading {}...", path.string())};
    app.tasks.add([&app, slot, path, index = app.material, files = app.workspace.filesRevision()]() -> Tasks::Ending {
        return [=, &app, texture = loadTexture(path.string(), usualUse(slot, path))] {
            if (app.workspace.filesRevision() != files)
                throw Error("{} was not used, since the model changed while it was read", path.string());
            Material material = app.workspace.scene().materials.at(index);
            useMap(material, slot, texture);
            changeMaterial(app.workspace, index, material);
            app.documents.watchToo(texture->source);
            app.notice = {};
        };
    });
}

void writeExport(App& app, const fs::path& path) {
    const Document document{app.workspace.scene(), shownSettings(app)};
    checkOutput(path, inputFiles(document));
    const RenderWatcher watcher = [&](double fraction) {
        app.window.wait(0);
        if (app.interface.beginFrame().wantsToClose) quit(app);
        const ExportChoice choice = showExportProgress(path, fraction);
        app.interface.endFrame();
        app.window.swapBuffers();
        if (choice == ExportChoice::Cancel || app.isQuitting) throw Error("The export was cancelled.");
        return choice == ExportChoice::GoOn;
    };
    auto write = renderForFile(app.renderer, document.scene, document.settings, path, watcher);
    app.notice = {fmt::format("Writing {}...", path.string())};
    app.tasks.add([&app, path, write = std::move(write)]() -> Tasks::Ending {
        write();
        return [&app, path] { app.notice = {"Exported " + path.string()}; };
    });
}

/// The canvas as it lies in the back buffer.
Image8 readCanvas(const App& app) {
    const float scale = ImGui::GetIO().DisplayFramebufferScale.x;
    Image8 image(ivec2(app.canvas.size() * scale));
    const ivec2 corner(app.canvas.low.x * scale,
                       static_cast<float>(app.window.framebufferSize().y) - app.canvas.high.y * scale);
    glReadPixels(corner.x, corner.y, image.width(), image.height(), GL_RGBA, GL_UNSIGNED_BYTE, image.pixels().data());
    return image;
}

}  // namespace

void openFiles(App& app, std::vector<fs::path> paths) {
    onceEditsAreSafe(app, [&app, files = std::move(paths)] { app.documents.open(files, app.workspace); });
}

void offerRecovery(App& app) {
    app.recovered = RecoveryFolder::claimAbandoned();
    if (app.recovered.empty()) app.notice = {"There are no edits to recover."};
}

void restoreEdits(App& app, std::shared_ptr<RecoveryFolder> folder) {
    onceEditsAreSafe(app, [&app, own = std::move(folder)] { app.documents.restore(own, app.workspace); });
}

void browseToOpen(App& app) {
    app.fileDialog.open({"Open a model or scene", suggestedName(app, "").parent_path(), documentExtensions, false,
                         [&app](const fs::path& path) { openFiles(app, {path}); }});
}

void openDropped(App& app, const std::vector<fs::path>& paths) {
    std::vector<fs::path> documents;
    fs::path image;
    for (const fs::path& path : paths) {
        const bool isImage = hasExtension(path, imageExtensions);
        if (isImage) image = path;
        if (!isImage && (extensionOf(path) != ".mtl" || paths.size() == 1)) documents.push_back(path);
    }
    // Images that come with a model are its textures.
    if (!documents.empty()) return openFiles(app, documents);
    if (!image.empty()) useEnvironment(app, image);
}

void stepThroughFolder(App& app, int step) {
    // From the last one tried, so that a broken file can be stepped past.
    const fs::path next = neighborOf(app.documents.lastTried(), step);
    if (next.empty()) {
        app.notice = {"There is no other model or scene file in this folder."};
    } else {
        openFiles(app, {next});
    }
}

void browseForEnvironment(App& app) {
    app.fileDialog.open({"Choose a panorama", suggestedName(app, "").parent_path(), imageExtensions, false,
                         [&app](const fs::path& path) { useEnvironment(app, path); }});
}

void browseForMap(App& app, MapSlot slot) {
    const Map& map = app.workspace.scene().materials[app.material].map(slot);
    const bool hasFile = map.texture && fs::path(map.texture->source).is_absolute();
    const fs::path beside = hasFile ? fileOnDisk(map.texture->source) : suggestedName(app, "");
    app.fileDialog.open({"Choose an image", beside.parent_path(), imageExtensions, false,
                         [&app, slot](const fs::path& path) { loadMap(app, slot, path); }});
}

void save(App& app, const std::function<void()>& then) {
    if (app.documents.sceneFile().empty()) return saveAs(app, then);
    if (!app.documents.sceneFileHasChanged()) return saveTo(app, app.documents.sceneFile(), then);
    saveAs(app, then);
    app.fileDialog.warnOfReplacing("Another program has changed it. Save replaces that; or give a new name.");
}

void saveAs(App& app, const std::function<void()>& then) {
    app.fileDialog.open(
        {"Save the scene",
         app.documents.sceneFile().empty() ? suggestedName(app, ".json") : fs::absolute(app.documents.sceneFile()),
         {".json"},
         true,
         [&app, then](const fs::path& path) { saveTo(app, path, then); }});
}

void quit(App& app) {
    onceEditsAreSafe(app, [&app] { app.isQuitting = true; });
}

void copyCommandLine(App& app) {
    if (app.workspace.hasUnsavedSceneEdits()) {
        app.notice = {"Save the scene first: a command line cannot hold edits to parts, materials or lights.", true};
        return;
    }
    const std::string command = renderCommand(app.documents.paths(), app.documents.fileSettings(), shownSettings(app));
    app.window.setClipboard(command);
    app.notice = {"Copied: " + command};
}

void takeScreenshot(App& app) {
    app.afterFrame = [&app] {
        app.tasks.add([&app, stem = suggestedName(app, "").filename().string(), image = readCanvas(app)] {
            const fs::path path = freeName(fs::current_path(), stem, ".png");
            writeImage(path, image);
            return Tasks::Ending([&app, path] { app.notice = {"Saved " + path.string()}; });
        });
    };
}

void exportPicture(App& app) {
    const auto start = [&app](const fs::path& path) { app.afterFrame = [&app, path] { writeExport(app, path); }; };
    app.fileDialog.open({"Export the picture",
                         suggestedName(app, ".png"),
                         {".png", ".jpg", ".jpeg", ".exr", ".hdr", ".pfm"},
                         true,
                         start});
}

}  // namespace diptych
