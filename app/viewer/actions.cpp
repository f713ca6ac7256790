#include "viewer/actions.hpp"

#include <GLFW/glfw3.h>

#include "diptych/framing/navigation.hpp"
#include "viewer/document/file_actions.hpp"

namespace diptych {
namespace {

/// Not GLFW_KEY_UNKNOWN, which real keys send.
constexpr int noKey = 0;
constexpr int control = GLFW_MOD_CONTROL;
constexpr int shift = GLFW_MOD_SHIFT;
constexpr int alt = GLFW_MOD_ALT;
/// In radii of the scene, each second.
constexpr double flyingSpeed = 0.4;

template <int Azimuth, int Elevation>
void lookFrom(App& app) {
    app.changeSettings([](Settings& settings) { frameScene(settings, Azimuth, Elevation); });
}

template <bool Settings::* Member>
void toggle(App& app) {
    app.changeSettings([](Settings& settings) { settings.*Member = !(settings.*Member); });
}

template <bool Settings::* Member>
bool isSet(const App& app) {
    return app.settings().*Member;
}

template <bool App::* Member>
void toggleShown(App& app) {
    app.*Member = !(app.*Member);
}

template <bool App::* Member>
bool isShown(const App& app) {
    return app.*Member;
}

void nextOfThree(App& app) {
    setLayout(app, app.layout == Layout::Raster   ? Layout::Traced
                   : app.layout == Layout::Traced ? Layout::SideBySide
                                                  : Layout::Raster);
}

void frame(App& app) {
    app.changeSettings([&](Settings& settings) { frameScene(settings, app.camera()); });
}

bool isParallel(const App& app) {
    return app.settings().projection != Projection::Perspective;
}

void switchProjection(App& app) {
    app.changeSettings([&](Settings& settings) {
        settings.projection = isParallel(app) ? Projection::Perspective : Projection::Orthographic;
    });
}

void switchUp(App& app) {
    app.changeSettings([](Settings& settings) {
        settings.up = settings.up == Up::Y ? Up::Z : Up::Y;
        frameScene(settings, Settings().azimuth, Settings().elevation);
    });
}

void goInside(App& app) {
    if (!app.renderer.hasInside(app.settings().up)) {
        app.notice = {"This scene has no room to go into."};
        return;
    }
    app.changeSettings([](Settings& settings) {
        frameScene(settings, settings.azimuth, settings.elevation);
        settings.projection = Projection::Perspective;
        settings.inside = true;
    });
    app.notice = {"W, A, S, D, Q and E fly; a right drag looks around; Enter goes outside again."};
}

bool hasSelection(const App& app) {
    return app.selection.has_value();
}

void hideSelection(App& app) {
    if (!app.selection) return;
    place(app.workspace, *app.selection, {placementOf(app.workspace.scene(), *app.selection).transform, false});
}

void isolateSelection(App& app) {
    if (app.selection) isolate(app.workspace, *app.selection);
}

void switchRuler(App& app) {
    app.tool = app.tool == Tool::Ruler ? Tool::Select : Tool::Ruler;
    app.ruler.clear();
    app.notice = {app.tool == Tool::Ruler ? "Click two points to measure between them." : ""};
}

void dismiss(App& app) {
    app.documents.cancel();
    app.tool = Tool::Select;
    app.ruler.clear();
    app.selection.reset();
    app.inspection.reset();
    app.notice = {};
}

void fly(App& app, const std::set<int>& held) {
    const auto axis = [&](int plus, int minus) {
        return static_cast<double>(held.count(plus)) - static_cast<double>(held.count(minus));
    };
    const dvec3 way(axis(GLFW_KEY_D, GLFW_KEY_A), axis(GLFW_KEY_E, GLFW_KEY_Q), axis(GLFW_KEY_S, GLFW_KEY_W));
    if (way == dvec3(0) || ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyAlt) return;
    // The first frame after a rest has a long time behind it.
    const double seconds = std::min(ImGui::GetIO().DeltaTime, 0.15F);
    const double step = seconds * flyingSpeed * app.renderer.stage().radius() * (ImGui::GetIO().KeyShift ? 4 : 1);
    const Camera camera = app.camera();
    app.changeSettings([&](Settings& settings) { slide(settings, camera, camera.axes * way * step); });
    app.isDragging = true;
}

}  // namespace

void setLayout(App& app, Layout layout) {
    app.layout = layout;
    app.divider = 0.5F;
    app.inspection.reset();
    const std::vector<Place> places = arrange(layout, app.canvas, app.divider);
    if (std::ranges::count(places, app.activePane, &Place::pane) == 0) app.activePane = places.front().pane;
}

std::span<const Action> actions() {
    using enum Menu;
    // clang-format off
    static const std::vector<Action> table{
        {File, "Open...", "Ctrl+O", GLFW_KEY_O, control, browseToOpen},
        {File, "Next file in the folder", "Right", GLFW_KEY_RIGHT, 0, [](App& app) { stepThroughFolder(app, 1); }},
        {File, "Previous file", "Left", GLFW_KEY_LEFT, 0, [](App& app) { stepThroughFolder(app, -1); }},
        {File, "Recover unsaved edits...", "", noKey, 0, offerRecovery},
        {File, "Save", "Ctrl+S", GLFW_KEY_S, control, [](App& app) { save(app); }, nullptr, true},
        {File, "Save as...", "Ctrl+Shift+S", GLFW_KEY_S, control | shift, [](App& app) { saveAs(app); }},
        {File, "Export picture...", "Ctrl+E", GLFW_KEY_E, control, toggleShown<&App::showsExport>},
        {File, "Screenshot", "F12", GLFW_KEY_F12, 0, takeScreenshot},
        {File, "Copy as command line", "Ctrl+Shift+C", GLFW_KEY_C, control | shift, copyCommandLine},
        {File, "Quit", "Ctrl+Q", GLFW_KEY_Q, control, quit, nullptr, true},

        {Edit, "Undo", "Ctrl+Z", GLFW_KEY_Z, control, [](App& app) { app.workspace.undo(); }, nullptr, false,
         [](const App& app) { return app.workspace.canUndo(); }},
        {Edit, "Redo", "Ctrl+Shift+Z", GLFW_KEY_Z, control | shift, [](App& app) { app.workspace.redo(); }, nullptr,
         false, [](const App& app) { return app.workspace.canRedo(); }},
        {None, "", "", GLFW_KEY_Y, control, [](App& app) { app.workspace.redo(); }},
        {Edit, "Hide the selection", "Delete", GLFW_KEY_DELETE, 0, hideSelection, nullptr, true, hasSelection},
        {Edit, "Isolate the selection", "Shift+H", GLFW_KEY_H, shift, isolateSelection, nullptr, false, hasSelection},
        {Edit, "Show everything", "Alt+H", GLFW_KEY_H, alt, [](App& app) { showEverything(app.workspace); }},
        {Edit, "Deselect, or cancel", "Esc", GLFW_KEY_ESCAPE, 0, dismiss},

        {View, "Raster, traced, or both", "Space", GLFW_KEY_SPACE, 0, nextOfThree},
        {View, "Grid", "G", GLFW_KEY_G, 0, toggle<&Settings::grid>, isSet<&Settings::grid>, true},
        {View, "Axes", "X", GLFW_KEY_X, 0, toggle<&Settings::axes>, isSet<&Settings::axes>},
        {View, "Normals", "N", GLFW_KEY_N, 0, toggle<&Settings::showNormals>, isSet<&Settings::showNormals>},
        {View, "Ruler", "M", GLFW_KEY_M, 0, switchRuler, [](const App& app) { return app.tool == Tool::Ruler; }},
        {View, "Magnifier", "Z", GLFW_KEY_Z, 0, toggleShown<&App::showsMagnifier>, isShown<&App::showsMagnifier>},
        {View, "Sidebar", "B", GLFW_KEY_B, 0, toggleShown<&App::showsSidebar>, isShown<&App::showsSidebar>},

        {Camera, "Frame the scene", "Enter", GLFW_KEY_ENTER, 0, frame},
        {Camera, "Go inside", "I", GLFW_KEY_I, 0, goInside},
        {Camera, "Front", "1", GLFW_KEY_1, 0, lookFrom<0, 0>, nullptr, true},
        {Camera, "Right", "3", GLFW_KEY_3, 0, lookFrom<90, 0>},
        {Camera, "Top", "7", GLFW_KEY_7, 0, lookFrom<0, 90>},
        {Camera, "Back", "Ctrl+1", GLFW_KEY_1, control, lookFrom<180, 0>},
        {Camera, "Left", "Ctrl+3", GLFW_KEY_3, control, lookFrom<-90, 0>},
        {Camera, "Bottom", "Ctrl+7", GLFW_KEY_7, control, lookFrom<0, -90>},
        {Camera, "Orthographic", "5", GLFW_KEY_5, 0, switchProjection, isParallel, true},
        {Camera, "Z is up", "U", GLFW_KEY_U, 0, switchUp, [](const App& app) { return app.settings().up == Up::Z; }},

        {Help, "Keys and mouse", "H", GLFW_KEY_H, 0, toggleShown<&App::showsKeys>},
    };
    // clang-format on
    return table;
}

void handleKeys(App& app, const Input& input) {
    if (ImGui::GetIO().WantTextInput || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
    for (const KeyEvent& press : input.presses) {
        const int modifiers = press.modifiers & (control | shift | alt);
        for (const Action& action : actions()) {
            if (action.key == press.key && action.modifiers == modifiers) app.attempt([&] { action.run(app); });
        }
        const int layout = press.key - GLFW_KEY_F1;
        if (modifiers == 0 && layout >= 0 && layout < std::ssize(layoutNames))
            setLayout(app, static_cast<Layout>(layout));
    }
    app.attempt([&] { fly(app, input.heldKeys); });
}

}  // namespace diptych
