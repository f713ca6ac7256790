#pragma once

#include <functional>
#include <map>
#include <memory>

#include "diptych/core/image.hpp"
#include "diptych/gl/context.hpp"
#include "diptych/scene/camera.hpp"

namespace diptych {

struct RendererState;

/// Told about a long render many times a second, with the share that is done. Returning false ends it early, with
/// the samples that there are.
using RenderWatcher = std::function<bool(double fraction)>;

/// The engine's front door: a scene and settings in, a picture out. It holds one scene on the GPU, for any number of
/// `View`s. It needs a current OpenGL 4.5 context (see gl/context.hpp), and must be used and destroyed on that thread.
/// Every call may throw `Error`.
class Renderer {
public:
    /// With `makeShared` it makes two more contexts, in which it uploads requested scenes and compiles programs in the
    /// background, so that a window never stalls.
    explicit Renderer(const MakeSharedContext& makeShared);
    Renderer() : Renderer(nullptr) {}
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    /// A picture of `settings.resolution` as a PNG would hold it: tone mapped, sRGB, with straight alpha.
    Image8 render(const Scene& scene, const Settings& settings, const RenderWatcher& watcher = {});
    /// The same in linear light, before exposure and tone mapping, multiplied by alpha.
    Image renderLinear(const Scene& scene, const Settings& settings, const RenderWatcher& watcher = {});

    /// Makes this the scene that views draw, uploading only what differs from the last. Of `settings`, it reads those
    /// of the geometry, and the environment.
    void setScene(const Scene& scene, const Settings& settings);
    /// The same in the background, while views go on drawing the last scene. `updateScene` takes it in.
    void requestScene(const Scene& scene, const Settings& settings);
    /// Waits up to this long, and returns whether the last scene that was requested is the one that views draw. If that
    /// could not be made it throws, once, and the scene before stays.
    bool updateScene(double milliseconds = 0);

    [[nodiscard]] const Stage& stage() const;
    /// The camera that the settings give for that scene, in a picture of this size.
    [[nodiscard]] Camera camera(const Settings& settings, ivec2 size);
    /// Whether the scene has a room, for the `inside` setting.
    [[nodiscard]] bool hasInside(Up up);
    /// Names what had to be reduced to fit the GPU; usually empty.
    [[nodiscard]] const std::string& warning() const;

    /// Moves along the work that lets the rasterizer draw less, or with `waits` finishes it: simplifying large meshes,
    /// and finding which faces coincide. Returns whether any work in the background is still going on.
    bool prepareForMotion(bool waits);

    /// The time spent so far on building meshes' BVHs.
    [[nodiscard]] double treeMilliseconds() const;

    /// Lays GLSL files, named as in the shaders folder, over the built-in ones. If they do not compile it throws, with
    /// file and line, and keeps the last good programs.
    void replaceShaders(const std::map<std::string, std::string>& files);

    /// For the engine's own classes and tests.
    [[nodiscard]] RendererState& state() { return *state_; }

private:
    std::unique_ptr<RendererState> state_;
};

}  // namespace diptych
