#pragma once

#include "viewer/app.hpp"

namespace diptych {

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

}  // namespace diptych
