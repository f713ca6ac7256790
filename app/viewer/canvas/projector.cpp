#include "viewer/canvas/projector.hpp"

#include "viewer/ui/theme.hpp"

namespace diptych {

vec2 Projector::onScreen(const dvec4& clip) const {
    return mix(picture_.low, picture_.high, vec2(0.5 + 0.5 * clamp(dvec2(clip.x, -clip.y) / clip.w, -100.0, 100.0)));
}

std::optional<vec2> Projector::point(const dvec3& position) const {
    const dvec4 clip = clipFromWorld_ * dvec4(position, 1);
    return clip.w > 0 ? std::optional(onScreen(clip)) : std::nullopt;
}

dvec3 Projector::inViewPlane(vec2 motion, double depth) const {
    return camera_.axes * dvec3(motion.x, -motion.y, 0) * (camera_.heightAt(depth) / picture_.size().y);
}

void Projector::line(const dvec3& from, const dvec3& to, ImU32 color, float width) const {
    dvec4 a = clipFromWorld_ * dvec4(from, 1);
    dvec4 b = clipFromWorld_ * dvec4(to, 1);
    for (const dvec4& side : {dvec4(1, 0, 0, 1), dvec4(-1, 0, 0, 1), dvec4(0, 1, 0, 1), dvec4(0, -1, 0, 1)}) {
        const double first = dot(side, a);
        const double second = dot(side, b);
        if (first <= 0 && second <= 0) return;
        if (first < 0 || second < 0) (first < 0 ? a : b) = mix(a, b, first / (first - second));
    }
    // A line from the eye itself is seen end on.
    if (std::min(a.w, b.w) < 1e-5 * std::max(a.w, b.w)) return;
    drawing().AddLine(toImGui(onScreen(a)), toImGui(onScreen(b)), colors::outline, width + 1.5F);
    drawing().AddLine(toImGui(onScreen(a)), toImGui(onScreen(b)), color, width);
}

void Projector::spot(const dvec3& position, float radius, ImU32 color) const {
    const std::optional<vec2> at = point(position);
    if (!at) return;
    drawing().AddCircleFilled(toImGui(*at), radius + 1.5F, colors::outline);
    drawing().AddCircleFilled(toImGui(*at), radius, color);
}

}  // namespace diptych
