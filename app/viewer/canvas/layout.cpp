#include "viewer/canvas/layout.hpp"

#include <cmath>

#include "viewer/document/workspace.hpp"

namespace diptych {
namespace {

constexpr float gap = 2;

std::vector<Place> grid(const Rect& area, ivec2 cells, std::size_t firstPane) {
    const vec2 size = max(floor((area.size() + gap) / vec2(cells) - gap), 1.0F);
    std::vector<Place> places;
    for (int index = 0; index < cells.x * cells.y; ++index) {
        const vec2 low = area.low + vec2(ivec2(index % cells.x, index / cells.x)) * (size + gap);
        places.push_back({firstPane + places.size(), {low, low + size}});
    }
    return places;
}

}  // namespace

std::vector<Place> arrange(Layout layout, const Rect& area, float divider) {
    if (layout == Layout::Raster) return grid(area, {1, 1}, rasterPane);
    if (layout == Layout::Traced) return grid(area, {1, 1}, tracedPane);
    if (layout == Layout::SideBySide) return grid(area, {2, 1}, rasterPane);
    if (layout == Layout::Shadings) return grid(area, {2, 2}, firstShadingPane);
    const float share = layout == Layout::Wipe ? divider : layout == Layout::Flicker ? std::round(divider) : 1;
    const float split = std::round(glm::mix(area.low.x, area.high.x, share));
    return {{rasterPane, area, {area.low, {split, area.high.y}}}, {tracedPane, area, {{split, area.low.y}, area.high}}};
}

}  // namespace diptych
