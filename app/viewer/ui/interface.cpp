#include "viewer/ui/interface.hpp"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <array>
#include <bit>
#include <cmath>

#include "diptych/core/embedded.hpp"
#include "diptych/core/overloaded.hpp"
#include "viewer/ui/theme.hpp"

// From 1.87 on ImGui takes events; before, it looked at the state of the mouse and keys once a frame.
#define IMGUI_TAKES_EVENTS (IMGUI_VERSION_NUM >= 18700)

namespace diptych {
namespace {

constexpr float fontPixels = 16;

void loadFont(float scale) {
    // Latin, Greek and Cyrillic, then punctuation and arrows.
    static constexpr std::array<ImWchar, 9> ranges{0x20, 0x52f, 0x1e00, 0x1eff, 0x2010, 0x2027, 0x2190, 0x21bb, 0};
    const std::string_view font = embeddedFonts().front().bytes;
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): ImGui only reads what it does not own.
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(font.data()), static_cast<int>(font.size()),
                                               std::round(fontPixels * scale), &config, ranges.data());
}

KeyEvent inUsersLayout(KeyEvent event) {
    const bool isPrintable = event.key >= GLFW_KEY_APOSTROPHE && event.key <= GLFW_KEY_GRAVE_ACCENT;
    const char* const name = isPrintable ? glfwGetKeyName(event.key, event.scancode) : nullptr;
    if (name != nullptr && name[0] >= 'a' && name[0] <= 'z') event.key = GLFW_KEY_A + name[0] - 'a';
    if (event.key >= GLFW_KEY_KP_0 && event.key <= GLFW_KEY_KP_9) event.key += GLFW_KEY_0 - GLFW_KEY_KP_0;
    if (event.key == GLFW_KEY_KP_ENTER) event.key = GLFW_KEY_ENTER;
    return event;
}

template <class Id>
Id makeTextureId(std::uintptr_t texture) {
    if constexpr (std::is_pointer_v<Id>) {
        return std::bit_cast<Id>(texture);
    } else {
        return static_cast<Id>(texture);
    }
}

template <class Key>
struct Keys {
    Key enter, keypadEnter, escape, down, up;
};

#if IMGUI_TAKES_EVENTS
constexpr Keys<ImGuiKey> keys{ImGuiKey_Enter, ImGuiKey_KeypadEnter, ImGuiKey_Escape, ImGuiKey_DownArrow,
                              ImGuiKey_UpArrow};
#else
constexpr Keys<int> keys{GLFW_KEY_ENTER, GLFW_KEY_KP_ENTER, GLFW_KEY_ESCAPE, GLFW_KEY_DOWN, GLFW_KEY_UP};
#endif

}  // namespace

Interface::Interface(Window& window) : window_(window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    // Where the window is measured in points, ImGui's framebuffer scale does the enlarging.
    ivec2 size(1);
    glfwGetWindowSize(window.handle(), &size.x, &size.y);
    const float scale =
        window.contentScale() * static_cast<float>(size.x) / static_cast<float>(window.framebufferSize().x);
    loadFont(scale);
    applyTheme(scale);
    ImGui_ImplGlfw_InitForOpenGL(window.handle(), false);
    ImGui_ImplOpenGL3_Init("#version 450");
}

Interface::~Interface() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

bool Interface::feed(const Event& event) {
    GLFWwindow* const window = window_.handle();
    const auto track = [](std::set<int>& held, int which, int action) {
        if (action == GLFW_RELEASE) held.erase(which);
        if (action == GLFW_PRESS) held.insert(which);
    };
    std::visit(Overloaded{[&](const KeyEvent& e) {
                              ImGui_ImplGlfw_KeyCallback(window, e.key, e.scancode, e.action, e.modifiers);
                              track(keysDown_, e.key, e.action);
                              // The S of Ctrl+S must not fly the camera if Ctrl is let go first.
                              if (e.action == GLFW_RELEASE || (e.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT)) == 0)
                                  track(input_.heldKeys, e.key, e.action);
                              if (e.action == GLFW_PRESS) input_.presses.push_back(inUsersLayout(e));
                          },
                          [&](const ButtonEvent& e) {
                              if (IMGUI_TAKES_EVENTS)
                                  ImGui_ImplGlfw_MouseButtonCallback(window, e.button, e.action, e.modifiers);
                              track(heldButtons_, e.button, e.action);
                              input_.modifiers = e.modifiers;
                          },
                          [&](const MoveEvent& e) { pointer_ = toImGui(e.position); },
                          [&](const TextEvent& e) { ImGui_ImplGlfw_CharCallback(window, e.character); },
                          [&](const WheelEvent& e) { ImGui_ImplGlfw_ScrollCallback(window, e.steps.x, e.steps.y); },
                          [&](const DropEvent& e) { input_.dropped = e.paths; },
                          [&](const CloseEvent&) { input_.wantsToClose = true; },
                          [&](const RedrawEvent& e) {
                              if (e.lostFocus) input_.heldKeys.clear();
                          }},
               event);
    const auto* const key = std::get_if<KeyEvent>(&event);
    return !std::holds_alternative<ButtonEvent>(event) && (key == nullptr || key->action == GLFW_REPEAT);
}

const Input& Interface::beginFrame() {
    input_ = {.heldKeys = std::move(input_.heldKeys), .modifiers = input_.modifiers};
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    std::deque<Event>& events = window_.events();
    for (bool hasMoved = false, takesMore = true; takesMore && !events.empty(); events.pop_front()) {
        // A widget must see the pointer arrive before it sees the button go down or up there.
        if (hasMoved && std::holds_alternative<ButtonEvent>(events.front())) break;
        hasMoved = hasMoved || std::holds_alternative<MoveEvent>(events.front());
        takesMore = feed(events.front());
    }
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_TAKES_EVENTS
    io.ConfigInputTrickleEventQueue = false;
    io.AddMousePosEvent(pointer_.x, pointer_.y);
    // The back end asks for the modifiers as they are now, and not as they were when a queued click was made.
    io.AddKeyEvent(ImGuiMod_Ctrl,
                   keysDown_.contains(GLFW_KEY_LEFT_CONTROL) || keysDown_.contains(GLFW_KEY_RIGHT_CONTROL));
    io.AddKeyEvent(ImGuiMod_Shift, keysDown_.contains(GLFW_KEY_LEFT_SHIFT) || keysDown_.contains(GLFW_KEY_RIGHT_SHIFT));
    io.AddKeyEvent(ImGuiMod_Alt, keysDown_.contains(GLFW_KEY_LEFT_ALT) || keysDown_.contains(GLFW_KEY_RIGHT_ALT));
#else
    io.MousePos = pointer_;
    for (int button = 0; bool& isDown : io.MouseDown) isDown = heldButtons_.contains(button++);
#endif
    ImGui::NewFrame();
    return input_;
}

void Interface::endFrame() {
    ImGui::Render();
    // The interface covers the whole window, so there is nothing to clear.
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

bool isEnterPressed() {
    return ImGui::IsKeyPressed(keys.enter) || ImGui::IsKeyPressed(keys.keypadEnter);
}

bool isEscapePressed() {
    return ImGui::IsKeyPressed(keys.escape);
}

int arrowStep() {
    return int{ImGui::IsKeyPressed(keys.down)} - int{ImGui::IsKeyPressed(keys.up)};
}

ImTextureID textureId(unsigned glTexture) {
    return makeTextureId<ImTextureID>(glTexture);
}

}  // namespace diptych
