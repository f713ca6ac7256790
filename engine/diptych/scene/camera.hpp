#pragma once

#include "diptych/scene/stage.hpp"

namespace diptych {

/// A rectangle of a picture, in pixels from its lower left corner.
struct Region {
    ivec2 picture{1};
    ivec2 offset{0};
    ivec2 size = picture;

    bool operator==(const Region&) const = default;
};

/// The camera that the settings describe, with everything automatic worked out. View space looks down -Z.
struct Camera {
    dvec3 eye{0};
    dvec3 target{0};
    dmat3 axes{1};  ///< Right, up and backwards.
    bool perspective = true;
    dvec2 halfSize{1};  ///< Of the picture: at depth 1 in perspective, and at any depth otherwise.
    dvec2 slant{0};     ///< Oblique: how far a point moves in the picture for each unit it lies behind the target.
    double nearPlane = 0;
    double farPlane = 0;

    [[nodiscard]] dvec3 forward() const { return -axes[2]; }
    [[nodiscard]] double targetDistance() const { return distance(eye, target); }
    [[nodiscard]] dmat4 viewFromWorld() const;
    /// Its dot product with a point is that point's depth along the view axis.
    [[nodiscard]] dvec4 depthRow() const { return {forward(), -dot(forward(), eye)}; }
    [[nodiscard]] double depthOf(const dvec3& point) const { return dot(point - eye, forward()); }
    /// Depth runs from 1 at the near plane to 0 at the far one, where floats are densest (Upchurch and Desbrun 2012).
    [[nodiscard]] dmat4 clipFromView() const;
    [[nodiscard]] dmat4 clipFromWorld() const { return clipFromView() * viewFromWorld(); }

    /// `origin + depth * direction` is the point at that depth along the view axis.
    struct Ray {
        dvec3 origin;
        dvec3 direction;
    };
    /// The ray through a point of the picture, which runs from -1 to 1 both ways.
    [[nodiscard]] Ray rayAt(dvec2 point) const;
    /// The height of the picture at `depth`, in world units.
    [[nodiscard]] double heightAt(double depth) const { return 2 * halfSize.y * (perspective ? depth : 1); }

    bool operator==(const Camera&) const = default;
};

/// `aspect` is the picture's width over its height. Throws if the settings describe no view.
/// It frames `bounds`, and its automatic clip planes also take in `extent`.
Camera makeCamera(const Settings& settings, const DBox& bounds, double aspect, DBox extent = {});

/// Maps a whole picture's clip space to that of `region`, sampled `jitter` pixels off the pixels' centres.
dmat4 regionFromPicture(const Region& region, dvec2 jitter = dvec2(0));

}  // namespace diptych
