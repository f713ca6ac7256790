#pragma once

#include "viewer/app.hpp"

/// Each panel is a file, and a function that draws it and makes its edits. sidebar.cpp lists the tabs.
namespace diptych {

/// The menu bar, sidebar and status bar. What they leave becomes `App::canvas`.
void showInterface(App& app);
/// Starts a window with no frame of its own; `ImGui::End` must follow.
void beginFixedWindow(const char* name, const Rect& rect, ImGuiWindowFlags flags = 0);

void showMenuBar(App& app);
void showStatusBar(App& app);
void showDialogs(App& app);

void showLookPanel(App& app);
void showPartsPanel(App& app);
void showMaterialPanel(App& app);
void showLightsPanel(App& app);
void showInspectPanel(App& app);
void showModelPanel(App& app);

/// The control that the table gives a setting, on the active pane. Without a `label` it has the setting's name.
void showSetting(App& app, std::string_view name, std::string_view label = {});
/// The control for one field of `App::material`.
void showMaterialField(App& app, std::string_view name);
void showMaterialChoice(App& app);

enum class ExportChoice { GoOn, Finish, Cancel };
ExportChoice showExportProgress(const fs::path& path, double fraction);

}  // namespace diptych
