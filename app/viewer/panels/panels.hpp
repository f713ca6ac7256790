#pragma once

#include "viewer/canvas/light_handles.hpp"

namespace diptych {

/// The menu bar, sidebar and status bar. What they leave becomes `App::canvas`.
void showInterface(App& app);
/// Starts a window with no frame of its own; `ImGui::End` must follow.
void beginFixedWindow(const char* name, const Rect& rect, ImGuiWindowFlags flags = 0);

void showMenuBar(App& app);
void showSidebar(App& app);
void showStatusBar(App& app);
void showDialogs(App& app);
void showRecoveryOffer(App& app);
void showModelChoice(App& app);

/// A tab of the sidebar. Each has a file.
struct Panel {
    std::string_view name;
    std::string_view help;
    void (*show)(App&);                              ///< Draws it, and makes its edits.
    void (*mark)(App&, const Projector&) = nullptr;  ///< Draws over each pane while it is open.
};

void showLookPanel(App& app);
void showPartsPanel(App& app);
void markSelection(App& app, const Projector& projector);
void showMaterialPanel(App& app);
void showLightsPanel(App& app);
void showInspectPanel(App& app);
void markInspection(App& app, const Projector& projector);
void showModelPanel(App& app);

constexpr auto panels = std::to_array<Panel>({
    {"Look", "Renderers, shading and every setting", showLookPanel},
    {"Parts", "Hide, isolate, move, turn and scale", showPartsPanel, markSelection},
    {"Material", "Colours, finish and maps", showMaterialPanel},
    {"Lights", "The environment and the lights", showLightsPanel, markLights},
    {"Inspect", "Why a pixel has its colour, and the matrices", showInspectPanel, markInspection},
    {"Model", "What the file holds, and what was repaired", showModelPanel},
});

/// The control that the table gives a setting, on the active pane. Without a `label` it has the setting's name.
void showSetting(App& app, std::string_view name, std::string_view label = {});
/// The control for one field of `App::material`.
void showMaterialField(App& app, std::string_view name);
void showMaterialChoice(App& app);

enum class ExportChoice { GoOn, Finish, Cancel };
ExportChoice showExportProgress(const fs::path& path, double fraction);

}  // namespace diptych
