#include "viewer/ui/window.hpp"

#include <GLFW/glfw3.h>

#include "diptych/core/error.hpp"

namespace diptych {
namespace {

constexpr ivec2 firstSize{1280, 720};
constexpr ivec2 smallestSize{860, 480};

std::string lastGlfwError() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason was given";
}

GLFWwindow* createWindow() {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    // GLFW passes over this where the driver cannot tell of resets.
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "diptych");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "diptych");
#ifdef GLFW_WAYLAND_APP_ID
    glfwWindowHintString(GLFW_WAYLAND_APP_ID, "diptych");
#endif
    GLFWwindow* const window = glfwCreateWindow(firstSize.x, firstSize.y, "Diptych", nullptr, nullptr);
    if (window == nullptr)
        throw Error("Diptych needs a window with OpenGL 4.5, and the driver gave none ({})", lastGlfwError());
    return window;
}

/// GLFW has no context without a window.
class HiddenWindow : public SharedContext {
public:
    explicit HiddenWindow(GLFWwindow* window) : window_(window, glfwDestroyWindow) {}

    void setCurrent(bool isCurrent) override { glfwMakeContextCurrent(isCurrent ? window_.get() : nullptr); }

private:
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
};

void post(GLFWwindow* window, Event event) {
    static_cast<Window*>(glfwGetWindowUserPointer(window))->events().push_back(std::move(event));
}

}  // namespace

Window::Library::Library() {
    if (glfwInit() == GLFW_FALSE)
        throw Error("cannot open a window ({}); 'diptych render' needs no display", lastGlfwError());
}

Window::Library::~Library() {
    glfwTerminate();
}

Window::Window() : window_(createWindow(), glfwDestroyWindow) {
    GLFWwindow* const own = handle();
    glfwMakeContextCurrent(own);
    useCurrentContext(glfwGetProcAddress);
    glfwSwapInterval(1);
    glfwSetWindowSizeLimits(own, smallestSize.x, smallestSize.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwSetWindowUserPointer(own, this);
    glfwSetKeyCallback(own, [](GLFWwindow* w, int key, int code, int action, int mods) {
        post(w, KeyEvent{key, code, action, mods});
    });
    glfwSetCharCallback(own, [](GLFWwindow* w, unsigned character) { post(w, TextEvent{character}); });
    glfwSetMouseButtonCallback(
        own, [](GLFWwindow* w, int button, int action, int mods) { post(w, ButtonEvent{button, action, mods}); });
    glfwSetCursorPosCallback(own, [](GLFWwindow* w, double x, double y) { post(w, MoveEvent{{x, y}}); });
    glfwSetScrollCallback(own, [](GLFWwindow* w, double x, double y) { post(w, WheelEvent{{x, y}}); });
    glfwSetDropCallback(
        own, [](GLFWwindow* w, int count, const char** paths) { post(w, DropEvent{{paths, paths + count}}); });
    glfwSetWindowCloseCallback(own, [](GLFWwindow* w) { post(w, CloseEvent()); });
    glfwSetWindowRefreshCallback(own, [](GLFWwindow* w) { post(w, RedrawEvent()); });
    glfwSetFramebufferSizeCallback(own, [](GLFWwindow* w, int, int) { post(w, RedrawEvent()); });
    glfwSetWindowFocusCallback(own, [](GLFWwindow* w, int focused) { post(w, RedrawEvent{focused == GLFW_FALSE}); });
}

void Window::wait(double seconds) {
    if (seconds > 0 && events_.empty()) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
}

std::unique_ptr<SharedContext> Window::makeSharedContext() const {
    // The other hints are still those of this window.
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    GLFWwindow* const hidden = glfwCreateWindow(1, 1, "", nullptr, handle());
    return hidden != nullptr ? std::make_unique<HiddenWindow>(hidden) : nullptr;
}

void Window::setTitle(const std::string& title) {
    if (title != title_) glfwSetWindowTitle(handle(), title.c_str());
    title_ = title;
}

void Window::setClipboard(const std::string& text) {
    glfwSetClipboardString(handle(), text.c_str());
}

void Window::swapBuffers() {
    glfwSwapBuffers(handle());
}

ivec2 Window::framebufferSize() const {
    ivec2 size(0);
    glfwGetFramebufferSize(handle(), &size.x, &size.y);
    return size;
}

float Window::contentScale() const {
    vec2 scale(1);
    glfwGetWindowContentScale(handle(), &scale.x, &scale.y);
    return scale.x;
}

}  // namespace diptych
