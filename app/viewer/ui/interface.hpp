#pragma once

#include <imgui.h>

#include <set>

#include "viewer/ui/window.hpp"

namespace diptych {

/// What happened since the last frame, besides what ImGui reports.
struct Input {
    std::vector<KeyEvent> presses;  ///< Letters are as the user's keyboard layout has them.
    std::set<int> heldKeys;         ///< By their place on the keyboard; not those pressed with Ctrl or Alt.
    int modifiers = 0;
    std::vector<std::filesystem::path> dropped;
    bool wantsToClose = false;
};

/// Dear ImGui on a window, with the font and theme. All that differs between its versions is in here.
class Interface {
public:
    explicit Interface(Window& window);
    Interface(const Interface&) = delete;
    Interface& operator=(const Interface&) = delete;
    ~Interface();

    /// Takes the window's events up to the first press or release, so that none is lost however slow a frame is.
    const Input& beginFrame();
    /// Draws into the back buffer.
    void endFrame();

private:
    /// Returns whether the frame can take more.
    bool feed(const Event& event);

    Window& window_;
    Input input_;
    ImVec2 pointer_{-FLT_MAX, -FLT_MAX};
    std::set<int> heldButtons_;
    std::set<int> keysDown_;
};

ImTextureID textureId(unsigned glTexture);
bool isEnterPressed();
bool isEscapePressed();
/// 1 for the down arrow, -1 for the up arrow, and otherwise 0.
int arrowStep();

inline ImDrawList& drawing() {
    return *ImGui::GetWindowDrawList();
}

inline ImVec2 toImGui(vec2 v) {
    return {v.x, v.y};
}

inline vec2 fromImGui(ImVec2 v) {
    return {v.x, v.y};
}

/// A length in multiples of the font's size, so that layouts follow the screen's density.
inline float em(float count) {
    return count * ImGui::GetFontSize();
}

}  // namespace diptych
