#pragma once

#include "viewer/app.hpp"

namespace diptych {

enum class Menu { File, Edit, View, Camera, Help, None };

/// Something that the user can do by menu or key. Its menu entry, shortcut and line of help all come from here.
struct Action {
    Menu menu;
    const char* label;
    const char* shortcut;
    int key;
    int modifiers;
    void (*run)(App&);
    bool (*isOn)(const App&) = nullptr;
    bool startsGroup = false;
    bool (*isPossible)(const App&) = nullptr;
};

std::span<const Action> actions();

/// Runs the actions whose keys were pressed, and flies the camera by those that are held.
void handleKeys(App& app, const Input& input);

/// Also makes sure that the active pane is one that shows.
void setLayout(App& app, Layout layout);

}  // namespace diptych
