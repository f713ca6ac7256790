#pragma once

#include <array>
#include <string_view>

#include "diptych/core/math.hpp"

namespace diptych {

enum class LightType {
    Point,
    Directional,
    Spot,
    Rect,
    // The rest are made by the engine, and are in no scene file.
    Headlight,
    Panel,  ///< Stands for flat emissive faces: a rectangle that shines from both sides.
    Glow,   ///< Stands for other emissive faces: a ball that casts no shadow within its radius.
};
constexpr std::array<std::string_view, 4> lightTypeNames{"point", "directional", "spot", "rect"};

struct Light {
    LightType type = LightType::Point;
    dvec3 position{0};
    dvec3 direction{0, -1, 0};  ///< The way the light travels.
    vec3 intensity{1};          ///< A rectangle's is its radiance.
    double radius = 0;          ///< Softens shadows: a point's or spot's size, or a directional light's, in degrees.
    double angle = 30;          ///< From a spot's axis to its edge, in degrees.
    double softness = 0.2;      ///< The share of that angle over which the spot fades.
    dvec2 size{1};              ///< A rectangle's width and height.
    dvec3 across{1, 0, 0};      ///< Roughly the way its width lies.

    [[nodiscard]] bool hasPosition() const { return type != LightType::Directional && type != LightType::Headlight; }
    /// `across`, made a unit vector at right angles to `direction`.
    [[nodiscard]] dvec3 widthAxis() const {
        const dvec3 normal = normalize(direction);
        const dvec3 axis = across - dot(across, normal) * normal;
        return length(axis) > 1e-6 * length(across) ? normalize(axis) : anyPerpendicular(normal);
    }
    bool operator==(const Light&) const = default;
};

}  // namespace diptych
