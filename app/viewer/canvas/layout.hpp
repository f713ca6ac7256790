#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "diptych/core/math.hpp"

namespace diptych {

enum class Layout { Raster, Traced, SideBySide, Wipe, Flicker, Error, Shadings };

struct LayoutName {
    std::string_view name;
    std::string_view help;
};
constexpr std::array<LayoutName, 7> layoutNames{{
    {"Raster", "The rasterizer alone (F1)"},
    {"Traced", "The ray tracer alone (F2)"},
    {"Side by side", "Both, on one camera (F3)"},
    {"Wipe", "Both in one picture, with a divider to drag (F4)"},
    {"Flicker", "The two in turn, in which small differences jump out (F5)"},
    {"Error", "Where the two differ to the eye, by FLIP (F6)"},
    {"Four shadings", "Flat, Gouraud, Phong and Blinn (F7)"},
}};

/// In the interface's coordinates, which run downwards.
struct Rect {
    vec2 low{0};
    vec2 high{0};

    [[nodiscard]] vec2 size() const { return high - low; }
    [[nodiscard]] bool contains(vec2 point) const {
        return all(greaterThanEqual(point, low)) && all(lessThan(point, high));
    }
};

/// Where a pane's picture lies, and the part of it that shows, which may be none.
struct Place {
    std::size_t pane = 0;
    Rect picture;
    Rect shown = picture;
};

/// `divider` runs from 0 to 1 across a wipe; a flicker shows the traced pane if it is under a half.
/// Pictures that are compared get exactly one size.
std::vector<Place> arrange(Layout layout, const Rect& area, float divider);

}  // namespace diptych
