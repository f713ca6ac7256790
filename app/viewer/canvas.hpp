#pragma once

#include "viewer/app.hpp"

namespace diptych {

/// Where a world point lies in a pane, in the interface's coordinates.
class Projector {
public:
    Projector(const Camera& camera, const Rect& picture) : clipFromWorld_(camera.clipFromWorld()), picture_(picture) {}

    /// Nothing if it is behind the eye.
    [[nodiscard]] std::optional<vec2> point(const dvec3& position) const;
    /// Draws the part of a line that is in view.
    void line(const dvec3& from, const dvec3& to, ImU32 color, float width) const;

private:
    [[nodiscard]] vec2 onScreen(const dvec4& clip) const;

    dmat4 clipFromWorld_;
    Rect picture_;
};

/// A light's grip in the picture. The key light of the rig has the index past the scene's last.
struct LightHandle {
    std::size_t light;
    dvec3 position;
};
/// None unless the Lights tab is open.
std::vector<LightHandle> lightHandles(App& app);

/// Orbits, pans, zooms, picks, and drags lights and the wipe's divider. Call it inside the canvas's window.
class CanvasInput {
public:
    void handle(App& app, const Input& input);

private:
    enum class Drag { None, Orbit, Pan, Look, Divider, Light };

    void press(App& app, const Input& input, const Place& place);
    void drag(App& app, vec2 motion) const;

    Drag drag_ = Drag::None;
    bool hasDragged_ = false;
    vec2 pressedAt_{0};
    vec2 lastPointer_{0};
    std::optional<dvec3> lastClicked_;
    vec2 lastClickAt_{0};
    double lastClickTime_ = 0;
};

/// Draws the panes' pictures and captions, and all the marks on them.
void drawCanvas(App& app);

/// Draws the pixels around `pixel` enlarged, in a square of the interface.
void drawMagnified(const View& view, ivec2 pictureSize, ivec2 pixel, const Rect& square);

ImU32 rayColor(RayKind kind);

}  // namespace diptych
