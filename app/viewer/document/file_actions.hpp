#pragma once

#include "viewer/app.hpp"

/// What the File menu does. Whatever would lose unsaved edits asks first.
namespace diptych {

void openFiles(App& app, std::vector<fs::path> paths);
/// Asks about the edits that stopped viewers have left.
void offerRecovery(App& app);
void restoreEdits(App& app, std::shared_ptr<RecoveryFolder> folder);
void browseToOpen(App& app);
/// Models and scene files open; an image becomes the environment.
void openDropped(App& app, const std::vector<fs::path>& paths);
void stepThroughFolder(App& app, int step);
void browseForEnvironment(App& app);
/// For `App::material`. The image is decoded in the background.
void browseForMap(App& app, MapSlot slot);

/// `then` runs if the scene was saved.
void save(App& app, const std::function<void()>& then = {});
void saveAs(App& app, const std::function<void()>& then = {});
void quit(App& app);

void copyCommandLine(App& app);
void takeScreenshot(App& app);
/// Asks for a name, and draws the active pane at `resolution` while a window shows the progress.
void exportPicture(App& app);

}  // namespace diptych
