// The engine's only platform code: a port to Windows replaces this file with a hidden WGL window.
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "diptych/core/error.hpp"
#include "diptych/gl/context.hpp"

namespace diptych {
namespace {

template <class Function>
Function eglFunction(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

/// One display for each device, hardware first; or, where devices cannot be listed, Mesa's surfaceless platform.
std::vector<EGLDisplay> findDisplays() {
    const auto queryDevices = eglFunction<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    const auto queryString = eglFunction<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    std::vector<EGLDeviceEXT> devices(32);
    EGLint count = 0;
    if (queryDevices != nullptr && queryString != nullptr)
        queryDevices(static_cast<EGLint>(devices.size()), devices.data(), &count);
    devices.resize(static_cast<std::size_t>(count));
    std::ranges::stable_partition(devices, [&](EGLDeviceEXT device) {
        const char* const extensions = queryString(device, EGL_EXTENSIONS);
        return extensions == nullptr ||
               std::string_view(extensions).find("EGL_MESA_device_software") == std::string_view::npos;
    });
    std::vector<EGLDisplay> displays(devices.size());
    std::ranges::transform(devices, displays.begin(), [](EGLDeviceEXT device) {
        return eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    });
    if (displays.empty()) displays.push_back(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    return displays;
}

}  // namespace

struct HeadlessContext::Egl {
    EGLDisplay display;
    EGLContext context = EGL_NO_CONTEXT;

    explicit Egl(EGLDisplay device) : display(device) {
        if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) return;
        // A driver that cannot tell of resets is asked again without.
        for (const EGLint strategy : {EGL_LOSE_CONTEXT_ON_RESET, EGL_NO_RESET_NOTIFICATION}) {
            const std::array attributes{EGL_CONTEXT_MAJOR_VERSION,
                                        4,
                                        EGL_CONTEXT_MINOR_VERSION,
                                        5,
                                        EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                        EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY,
                                        strategy,
                                        EGL_NONE};
            if (context == EGL_NO_CONTEXT)
                context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
        }
    }
    Egl(const Egl&) = delete;
    Egl& operator=(const Egl&) = delete;
    // The display stays initialised, since the caller may use it too.
    ~Egl() {
        if (context == EGL_NO_CONTEXT) return;
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display, context);
    }

    [[nodiscard]] bool makeCurrent() const {
        if (context == EGL_NO_CONTEXT || eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE)
            return false;
        useCurrentContext(eglGetProcAddress);
        return true;
    }
};

HeadlessContext::HeadlessContext(std::optional<std::size_t> gpu) {
    const std::vector<EGLDisplay> displays = findDisplays();
    if (gpu && *gpu >= displays.size())
        throw Error("there is no GPU {}: they count from 0, and there are {}", *gpu, displays.size());
    for (std::size_t index = gpu.value_or(0); index <= gpu.value_or(displays.size() - 1); ++index) {
        egl_ = std::make_unique<Egl>(displays[index]);
        if (egl_->makeCurrent()) return;
    }
    throw Error("no driver offers OpenGL 4.5 through EGL; install your GPU's driver, or Mesa for a software one");
}

HeadlessContext::~HeadlessContext() = default;

std::vector<std::string> HeadlessContext::gpuNames() {
    std::vector<std::string> names;
    for (EGLDisplay display : findDisplays()) {
        const Egl egl(display);
        names.push_back(egl.makeCurrent() ? driverInfo().renderer : "a device without OpenGL 4.5");
    }
    return names;
}

}  // namespace diptych
