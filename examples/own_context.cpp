// Shows a turning model in a window and context of the program's own: own_context [FILE [FRAMES]]
// At the end it prints the colour in the middle of its window.
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

#include <cstdio>
#include <diptych/diptych.hpp>

namespace {

/// Stands for whichever OpenGL loader the program uses.
template <class Function>
Function load(const char* name) {
    return reinterpret_cast<Function>(glfwGetProcAddress(name));
}

void show(GLFWwindow* window, const char* file, long frames) {
    diptych::useCurrentContext(glfwGetProcAddress);
    diptych::Renderer renderer;
    auto [scene, settings] = diptych::openDocument(file);
    renderer.setScene(scene, settings);
    diptych::View view(renderer);

    GLuint framebuffer = 0;
    load<PFNGLCREATEFRAMEBUFFERSPROC>("glCreateFramebuffers")(1, &framebuffer);
    diptych::ivec2 size(1);
    diptych::Rgba8 middle(0);
    for (long frame = 0; frame != frames && glfwWindowShouldClose(window) == GLFW_FALSE; ++frame) {
        glfwPollEvents();
        glfwGetFramebufferSize(window, &size.x, &size.y);
        size = max(size, 1);
        settings.azimuth += 1;
        view.set(settings, {size}, diptych::Pace::Live);
        view.advance(15);
        if (!view.status().hasPicture) continue;

        // The picture is an ordinary texture, to copy as here or to draw with.
        load<PFNGLNAMEDFRAMEBUFFERTEXTUREPROC>("glNamedFramebufferTexture")(framebuffer, GL_COLOR_ATTACHMENT0,
                                                                            view.texture(), 0);
        load<PFNGLBLITNAMEDFRAMEBUFFERPROC>("glBlitNamedFramebuffer")(framebuffer, 0, 0, 0, size.x, size.y, 0, 0,
                                                                      size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        load<PFNGLREADPIXELSPROC>("glReadPixels")(size.x / 2, size.y / 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &middle);
        glfwSwapBuffers(window);
    }
    std::printf("%d %d %d\n", middle.r, middle.g, middle.b);
}

}  // namespace

int main(int argc, char** argv) try {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow* const window = glfwCreateWindow(640, 480, "Diptych in a context of one's own", nullptr, nullptr);
    if (window == nullptr) throw diptych::Error("cannot open a window with OpenGL 4.5");
    glfwMakeContextCurrent(window);
    show(window, argc > 1 ? argv[1] : "teapot", argc > 2 ? std::stol(argv[2]) : -1);
    glfwTerminate();
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
