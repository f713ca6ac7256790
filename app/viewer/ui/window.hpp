#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <variant>
#include <vector>

#include "diptych/core/math.hpp"
#include "diptych/gl/context.hpp"

struct GLFWwindow;

namespace diptych {

struct KeyEvent {
    int key;
    int scancode;
    int action;
    int modifiers;
};
struct TextEvent {
    unsigned character;
};
struct ButtonEvent {
    int button;
    int action;
    int modifiers;
};
struct MoveEvent {
    dvec2 position;
};
struct WheelEvent {
    dvec2 steps;
};
struct DropEvent {
    std::vector<std::filesystem::path> paths;
};
struct CloseEvent {};
/// The window was exposed or resized, or lost the focus.
struct RedrawEvent {
    bool lostFocus = false;
};
using Event = std::variant<KeyEvent, TextEvent, ButtonEvent, MoveEvent, WheelEvent, DropEvent, CloseEvent, RedrawEvent>;

/// A GLFW window with a current OpenGL 4.5 context. Its events queue up in order.
class Window {
public:
    Window();

    /// Waits up to this long for an event, unless there are some already.
    void wait(double seconds);
    [[nodiscard]] std::deque<Event>& events() { return events_; }

    /// For the renderer's workers. It must not outlive the window. Null if the driver has none to give.
    [[nodiscard]] std::unique_ptr<SharedContext> makeSharedContext() const;

    void setTitle(const std::string& title);
    void setClipboard(const std::string& text);
    void swapBuffers();
    [[nodiscard]] ivec2 framebufferSize() const;
    /// Above 1 on a high-density screen.
    [[nodiscard]] float contentScale() const;
    [[nodiscard]] GLFWwindow* handle() const { return window_.get(); }

private:
    struct Library {
        Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library();
    };

    Library library_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
    std::deque<Event> events_;
    std::string title_;
};

}  // namespace diptych
