#pragma once

#include "diptych/scene/camera.hpp"
#include "viewer/canvas/layout.hpp"
#include "viewer/ui/interface.hpp"

namespace diptych {

/// Finds and marks world points in a pane, in the interface's coordinates.
class Projector {
public:
    Projector(const Camera& camera, const Rect& picture)
        : camera_(camera), clipFromWorld_(camera.clipFromWorld()), picture_(picture) {}

    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] const Rect& picture() const { return picture_; }
    /// Nothing if it is behind the eye.
    [[nodiscard]] std::optional<vec2> point(const dvec3& position) const;
    /// The motion in the world that moves a point at `depth` by `motion` in the pane.
    [[nodiscard]] dvec3 inViewPlane(vec2 motion, double depth) const;

    /// Each draws as much as is in view.
    void line(const dvec3& from, const dvec3& to, ImU32 color, float width) const;
    void spot(const dvec3& position, float radius, ImU32 color) const;

private:
    [[nodiscard]] vec2 onScreen(const dvec4& clip) const;

    Camera camera_;
    dmat4 clipFromWorld_;
    Rect picture_;
};

}  // namespace diptych
