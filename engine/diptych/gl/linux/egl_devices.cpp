// The GPUs that EGL lists: contexts on them with no window, and the choice of one for windows.
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <string_view>

#include "diptych/core/error.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/gl/context.hpp"
#include "diptych/gl/linux/card_rank.hpp"

namespace diptych {
namespace {

template <class Function>
Function eglFunction(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

/// Without a `handle` it stands for Mesa's surfaceless platform.
struct Device {
    EGLDeviceEXT handle = EGL_NO_DEVICE_EXT;

    [[nodiscard]] std::string_view text(EGLint name) const {
        const auto query = eglFunction<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
        const char* const value = handle != EGL_NO_DEVICE_EXT && query != nullptr ? query(handle, name) : nullptr;
        return value != nullptr ? value : "";
    }
    [[nodiscard]] bool has(std::string_view extension) const {
        return std::ranges::count(split(text(EGL_EXTENSIONS)), extension) > 0;
    }
    [[nodiscard]] bool isSoftware() const { return has("EGL_MESA_device_software"); }
    [[nodiscard]] EGLDisplay display() const {
        return eglGetPlatformDisplay(
            handle != EGL_NO_DEVICE_EXT ? EGL_PLATFORM_DEVICE_EXT : EGL_PLATFORM_SURFACELESS_MESA, handle, nullptr);
    }
};

/// Its folder under /sys; empty if it has none.
std::filesystem::path folderOf(const Device& device) {
    if (!device.has("EGL_EXT_device_drm")) return {};
    std::error_code ignored;
    const auto card = std::filesystem::path(device.text(EGL_DRM_DEVICE_FILE_EXT)).filename();
    return card.empty() ? card : std::filesystem::canonical("/sys/class/drm" / card / "device", ignored);
}

CardRank rankOf(const Device& device) {
    if (device.isSoftware()) return {CardKind::Software};
    // NVIDIA's driver lists only its own cards, often with no folder.
    return device.has("EGL_NV_device_cuda") ? CardRank{CardKind::Discrete} : rankCard(folderOf(device));
}

/// The preferred first, and never none.
std::vector<Device> findDevices() {
    std::array<EGLDeviceEXT, 32> handles{};
    EGLint count = 0;
    if (const auto query = eglFunction<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT"))
        query(handles.size(), handles.data(), &count);
    std::vector<Device> devices;
    for (EGLDeviceEXT handle : std::span(handles).first(static_cast<std::size_t>(std::max(count, 1))))
        devices.push_back({handle});
    std::ranges::stable_sort(devices, std::greater(), rankOf);
    return devices;
}

Device deviceNumbered(std::size_t gpu) {
    const std::vector<Device> devices = findDevices();
    if (gpu >= devices.size())
        throw Error("there is no GPU {}: they count from 0, and there are {}", gpu, devices.size());
    return devices[gpu];
}

/// As Mesa's DRI_PRIME takes it: `pci-0000_01_00_0`.
std::string primeTag(const Device& device) {
    std::string address = folderOf(device).filename().string();
    std::ranges::replace_if(address, [](char c) { return c == ':' || c == '.'; }, '_');
    return "pci-" + address;
}

}  // namespace

struct HeadlessContext::Egl : SharedContext {
    EGLDisplay display;
    EGLContext context = EGL_NO_CONTEXT;

    explicit Egl(EGLDisplay own, EGLContext shared = EGL_NO_CONTEXT) : display(own) {
        if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) return;
        // A driver that cannot tell of resets is asked again without.
        for (const EGLint strategy : {EGL_LOSE_CONTEXT_ON_RESET, EGL_NO_RESET_NOTIFICATION}) {
            // clang-format off
            const std::array attributes{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5,
                                        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                        EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, strategy, EGL_NONE};
            // clang-format on
            if (context == EGL_NO_CONTEXT)
                context = eglCreateContext(display, EGL_NO_CONFIG_KHR, shared, attributes.data());
        }
    }
    Egl(const Egl&) = delete;
    Egl& operator=(const Egl&) = delete;
    // The display stays initialised, since the caller may use it too.
    ~Egl() override {
        if (context == EGL_NO_CONTEXT) return;
        if (eglGetCurrentContext() == context) eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display, context);
    }

    void setCurrent(bool isCurrent) override {
        // Each thread starts out bound to OpenGL ES.
        eglBindAPI(EGL_OPENGL_API);
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, isCurrent ? context : EGL_NO_CONTEXT);
    }

    [[nodiscard]] bool makeCurrent() const {
        if (context == EGL_NO_CONTEXT || eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE)
            return false;
        useCurrentContext(eglGetProcAddress);
        return true;
    }
};

HeadlessContext::HeadlessContext(std::optional<std::size_t> gpu) {
    for (const Device& device : gpu ? std::vector{deviceNumbered(*gpu)} : findDevices()) {
        auto candidate = std::make_unique<Egl>(device.display());
        if (!candidate->makeCurrent()) continue;
        egl_ = std::move(candidate);
        // Mesa answers with a software driver for a device that it cannot drive, such as a server's display chip.
        if (!driverInfo().isSoftware) break;
    }
    if (egl_ && egl_->makeCurrent()) return;
    if (gpu) throw Error("GPU {} does not offer OpenGL 4.5", *gpu);
    throw Error("no driver offers OpenGL 4.5 through EGL; install your GPU's driver, or Mesa for a software one");
}

HeadlessContext::~HeadlessContext() = default;

std::unique_ptr<SharedContext> HeadlessContext::makeShared() const {
    auto shared = std::make_unique<Egl>(egl_->display, egl_->context);
    if (shared->context == EGL_NO_CONTEXT) throw Error("the driver gave no second OpenGL context");
    return shared;
}

std::vector<std::string> HeadlessContext::gpuNames() {
    std::vector<std::string> names;
    for (const Device& device : findDevices()) {
        const Egl egl(device.display());
        names.push_back(egl.makeCurrent() ? driverInfo().renderer : "a device without OpenGL 4.5");
    }
    return names;
}

std::string chooseGpuForWindows(std::size_t gpu) {
    // Window systems have no call for this: their drivers read these variables.
    const Device device = deviceNumbered(gpu);
    const bool isNvidia = device.has("EGL_NV_device_cuda");
    setenv("__GLX_VENDOR_LIBRARY_NAME", isNvidia ? "nvidia" : "mesa", 1);
    setenv("__NV_PRIME_RENDER_OFFLOAD", isNvidia ? "1" : "0", 1);
    setenv("LIBGL_ALWAYS_SOFTWARE", device.isSoftware() ? "true" : "false", 1);
    if (!isNvidia && device.has("EGL_EXT_device_drm")) setenv("DRI_PRIME", primeTag(device).c_str(), 1);
    const HeadlessContext context(gpu);
    return driverInfo().renderer;
}

}  // namespace diptych
