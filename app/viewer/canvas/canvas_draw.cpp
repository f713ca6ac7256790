#include "common/comparison.hpp"
#include "viewer/canvas/canvas.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/ui/widgets.hpp"

namespace diptych {
namespace {

constexpr int magnifiedPixels = 13;

/// Text on a dark plate. `anchor` is the point of the plate, from 0 to 1 each way, that lies at `position`.
void drawLabel(const std::string& words, vec2 position, vec2 anchor, ImU32 color = colors::text, bool isLit = false) {
    const vec2 padding(em(0.5F), em(0.25F));
    const vec2 size = fromImGui(ImGui::CalcTextSize(words.c_str())) + 2.0F * padding;
    const vec2 low = floor(position - anchor * size);
    drawing().AddRectFilled(toImGui(low), toImGui(low + size), isLit ? colors::accent : colors::plate, em(0.3F));
    drawing().AddText(toImGui(floor(low + padding)), color, words.c_str());
}

void drawPicture(unsigned texture, const Rect& rect) {
    drawing().AddImage(textureId(texture), toImGui(rect.low), toImGui(rect.high), {0, 1}, {1, 0});
}

/// Behind a picture with a transparent background.
void drawChecks(const Rect& rect) {
    const float side = em(1);
    for (ivec2 cell(0); static_cast<float>(cell.y) * side < rect.size().y; ++cell.y) {
        for (cell.x = 0; static_cast<float>(cell.x) * side < rect.size().x; ++cell.x) {
            const vec2 low = rect.low + vec2(cell) * side;
            const ImU32 grey = (cell.x + cell.y) % 2 == 0 ? IM_COL32(150, 150, 150, 255) : IM_COL32(175, 175, 175, 255);
            drawing().AddRectFilled(toImGui(low), toImGui(low + side), grey);
        }
    }
}

std::string progressOf(const ViewStatus& status, const Settings& settings) {
    if (status.isBuildingTrees) return "building the BVH...";
    if (status.isPreparing) return "preparing...";
    const std::string time = fmt::format("{:.{}f} ms", status.frameMilliseconds, status.frameMilliseconds < 10 ? 1 : 0);
    if (settings.renderer == RendererKind::Raster || status.targetSamples == 1)
        return time + (status.isFullQuality ? "" : " while moving");
    if (status.samples == 0) return "preview";
    const std::string target =
        status.isFinished || status.targetSamples > 100'000 ? "" : fmt::format(" of {}", status.targetSamples);
    return fmt::format("{}{} samples, {} each", status.samples, target, time);
}

void drawCaption(const App& app, const Place& place, const View* view) {
    const Settings& settings = app.workspace.pane(place.pane);
    const bool isOnRight = app.layout == Layout::Wipe && place.pane == tracedPane;
    const float x = isOnRight ? place.picture.high.x - em(0.5F) : place.picture.low.x + em(0.5F);
    const float side = isOnRight ? 1 : 0;
    const bool isLit = app.panes.places().size() > 1 && place.pane == app.activePane;
    drawLabel(captionOf(settings), {x, place.picture.low.y + em(0.5F)}, {side, 0}, colors::text, isLit);
    if (view != nullptr)
        drawLabel(progressOf(view->status(), settings), {x, place.picture.high.y - em(0.5F)}, {side, 1});
    if (view == nullptr && !app.documents.isLoading())
        drawLabel("Preparing...", (place.shown.low + place.shown.high) / 2.0F, vec2(0.5F), colors::faint);
}

void drawRuler(const App& app, const Projector& projector) {
    if (app.ruler.size() == 2) projector.line(app.ruler[0], app.ruler[1], colors::marker, 2);
    for (const dvec3& end : app.ruler) projector.spot(end, em(0.2F), colors::marker);
    const auto middle = app.ruler.size() == 2 ? projector.point((app.ruler[0] + app.ruler[1]) / 2.0) : std::nullopt;
    if (middle)
        drawLabel(fmt::format("{:.5g}", distance(app.ruler[0], app.ruler[1])), *middle, {0.5F, 1.2F}, colors::marker);
}

/// Shows the same spot in every pane.
void drawMagnifiers(const App& app) {
    const vec2 pointer = fromImGui(ImGui::GetIO().MousePos);
    const std::vector<Place>& places = app.panes.places();
    const auto under = std::ranges::find_if(places, [&](const Place& place) { return place.shown.contains(pointer); });
    if (!app.showsMagnifier || under == places.end()) return;
    const bool overlap = places.size() == 2 && app.layout != Layout::SideBySide;
    const float side = em(8);
    for (const Place& place : places) {
        const View* const view = app.panes.view(place.pane);
        if (view == nullptr) continue;
        const float across = !overlap ? -side / 2 : place.pane == rasterPane ? -side - 2 : 2;
        const vec2 spot = pointer - under->picture.low + place.picture.low;
        const vec2 low =
            floor(spot + vec2(across, spot.y - place.picture.low.y > side + em(1) ? -side - em(1) : em(1.5F)));
        drawMagnified(*view, app.panes.pixelSize(place), app.panes.pixelAt(*under, pointer), {low, low + side});
    }
}

void drawErrorMap(const App& app) {
    const std::optional<Panes::Figures>& figures = app.panes.figures();
    if (figures) drawPicture(figures->errorMap.id(), app.canvas);
    drawLabel(fmt::format("FLIP error between {} and {}; brighter differs more{}",
                          captionOf(app.workspace.pane(rasterPane)), captionOf(app.workspace.pane(tracedPane)),
                          app.panes.figuresAreProvisional() ? " (provisional)" : ""),
              app.canvas.low + em(0.5F), vec2(0));
}

}  // namespace

void drawMagnified(const View& view, ivec2 pictureSize, ivec2 pixel, const Rect& square) {
    const vec2 low = (vec2(pixel) + 0.5F - magnifiedPixels / 2.0F) / vec2(pictureSize);
    const vec2 high = low + float{magnifiedPixels} / vec2(pictureSize);
    drawing().AddRectFilled(toImGui(square.low - 1.0F), toImGui(square.high + 1.0F), colors::canvas);
    drawing().AddImage(textureId(view.texture()), toImGui(square.low), toImGui(square.high), {low.x, high.y},
                       {high.x, low.y});
    const vec2 middle = (square.low + square.high) / 2.0F;
    const vec2 half = square.size() / (2.0F * magnifiedPixels) + 1.0F;
    drawing().AddRect(toImGui(middle - half), toImGui(middle + half), colors::marker);
}

void drawCanvas(App& app) {
    if (app.layout == Layout::Error) drawErrorMap(app);
    for (const Place& place : app.panes.places()) {
        if (place.shown.size().x <= 0) continue;
        drawing().PushClipRect(toImGui(place.shown.low), toImGui(place.shown.high), true);
        const View* const view = app.panes.view(place.pane);
        if (view != nullptr) {
            if (app.layout != Layout::Error && app.settings().transparent) drawChecks(place.picture);
            if (app.layout != Layout::Error) drawPicture(view->texture(), place.picture);
            const Projector projector(view->camera(), place.picture);
            if (app.showsSidebar && panels.at(app.panel).mark != nullptr) panels.at(app.panel).mark(app, projector);
            drawRuler(app, projector);
        }
        if (app.layout != Layout::Error) drawCaption(app, place, view);
        drawing().PopClipRect();
    }
    if (app.layout == Layout::Wipe) {
        const float x = app.panes.places().front().shown.high.x;
        drawing().AddLine({x, app.canvas.low.y}, {x, app.canvas.high.y}, colors::text);
        drawLabel("\xE2\x86\x94", {x, (app.canvas.low.y + app.canvas.high.y) / 2}, vec2(0.5F));
    }
    drawMagnifiers(app);
}

}  // namespace diptych
