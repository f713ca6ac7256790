#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace diptych {

using GlFunction = void (*)();

/// Readies the engine for the OpenGL context that is current, such as a window's: pass `glfwGetProcAddress` or its
/// like. Throws `Error` unless the context has OpenGL 4.5.
void useCurrentContext(GlFunction (*lookUp)(const char*));

/// A context that shares its objects with the renderer's, and is current on no thread.
class SharedContext {
public:
    SharedContext() = default;
    SharedContext(const SharedContext&) = delete;
    SharedContext& operator=(const SharedContext&) = delete;
    virtual ~SharedContext() = default;

    /// Makes it current on the calling thread, which may be any, or lets go of it.
    virtual void setCurrent(bool isCurrent) = 0;
};
using MakeSharedContext = std::function<std::unique_ptr<SharedContext>()>;

/// An OpenGL 4.5 context with no window or display, current on the thread that makes it.
class HeadlessContext {
public:
    /// `gpu` is a position in `gpuNames`. Without one, a discrete card is preferred to an integrated
    /// one, and that to a software driver.
    explicit HeadlessContext(std::optional<std::size_t> gpu = std::nullopt);
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

    /// It must not outlive this one.
    [[nodiscard]] std::unique_ptr<SharedContext> makeShared() const;

    /// The drivers that EGL offers, the preferred first. Call it while no context is in use.
    static std::vector<std::string> gpuNames();

private:
    struct Egl;
    std::unique_ptr<Egl> egl_;
};

/// Asks that windows get this one of `HeadlessContext::gpuNames`, and returns its name. Call it before any window or
/// thread is made. The window system may refuse, so compare the name with the window's `DriverInfo::renderer`.
std::string chooseGpuForWindows(std::size_t gpu);

struct DriverInfo {
    std::string vendor;
    std::string renderer;
    std::string version;
    bool isSoftware = false;
    std::vector<std::pair<std::string, long long>> limits;  ///< Those that the engine depends on.
};

/// Describes the current context.
DriverInfo driverInfo();

/// Whether the driver has reset the current context, after which nothing can be drawn.
bool contextIsLost();

}  // namespace diptych
