#include <GLFW/glfw3.h>

#include <cmath>

#include "diptych/framing/navigation.hpp"
#include "viewer/canvas/canvas.hpp"
#include "viewer/panels/panels.hpp"

namespace diptych {
namespace {

/// A drag over the pane's height turns the camera this far.
constexpr double degreesPerHeight = 220;
constexpr double zoomPerStep = 0.86;
constexpr double doubleClickSeconds = 0.4;

vec2 pointer() {
    return fromImGui(ImGui::GetIO().MousePos);
}

const Place* placeUnderPointer(const App& app) {
    const std::vector<Place>& places = app.panes.places();
    const auto found = std::ranges::find_if(places, [](const Place& place) { return place.shown.contains(pointer()); });
    return found != places.end() ? &*found : nullptr;
}

void select(App& app, const std::optional<Pick>& pick, ivec2 size, ivec2 pixel) {
    app.inspection = {.pixel = pixel, .pictureSize = size, .camera = app.camera()};
    app.selection.reset();
    if (!pick) return;
    const Object& object = app.workspace.scene().objects[pick->object];
    const bool hasParts = object.model && object.model->mesh->parts.size() > 1;
    app.selection = {pick->object, hasParts ? std::optional(pick->part) : std::nullopt};
    app.selectionIsNew = true;
    app.material = pick->material;
}

/// Returns the point that was clicked, if there is one.
std::optional<dvec3> click(App& app, const Place& place) {
    const ivec2 size = app.panes.pixelSize(place);
    const ivec2 pixel = app.panes.pixelAt(place, pointer());
    const std::optional<Pick> pick = app.probe.pick(app.settings(), size, pixel);
    // Just after a load was cancelled, the renderer may hold that scene.
    if (pick &&
        (!exists(app.workspace.scene(), {pick->object}) || pick->material >= app.workspace.scene().materials.size()))
        return std::nullopt;
    if (app.tool == Tool::Select) select(app, pick, size, pixel);
    if (!pick) return std::nullopt;
    if (app.tool == Tool::Ruler) {
        if (app.ruler.size() == 2) app.ruler.clear();
        app.ruler.push_back(pick->position);
    } else if (app.tool == Tool::Focus && pick->depth > 0) {
        app.changeSettings([&](Settings& settings) {
            settings.focusDistance = pick->depth;
            if (settings.aperture == 0) settings.aperture = pick->depth / 40;
        });
        app.tool = Tool::Select;
        app.notice = {"Focused. Depth of field shows in the path tracer, and in Whitted with more than one sample."};
    }
    return pick->position;
}

/// Slides the camera sideways until `point` is in the middle, and makes that the target.
void recenter(App& app, const dvec3& point) {
    const Camera camera = app.camera();
    const double depth = camera.perspective ? camera.depthOf(point) : camera.targetDistance();
    app.changeSettings([&](Settings& settings) {
        holdCamera(settings, camera);
        settings.cameraTarget = point;
        settings.cameraPosition = point - depth * camera.forward();
    });
}

}  // namespace

void CanvasInput::press(App& app, const Input& input, const Place& place) {
    pressedAt_ = lastPointer_ = pointer();
    hasDragged_ = false;
    app.activePane = place.pane;
    const bool pans = ImGui::IsMouseDown(ImGuiMouseButton_Middle) || (input.modifiers & GLFW_MOD_SHIFT) != 0;
    drag_ = pans ? Drag::Pan : ImGui::IsMouseDown(ImGuiMouseButton_Right) ? Drag::Look : Drag::Orbit;
    if (drag_ != Drag::Orbit) return;
    if (app.layout == Layout::Wipe && std::abs(pointer().x - app.panes.places().front().shown.high.x) < em(0.7F))
        drag_ = Drag::Divider;
    if (!app.showsSidebar || panels.at(app.panel).mark != markLights) return;
    if (const auto light = lightAt(app, Projector(app.camera(), place.picture), pointer())) {
        drag_ = Drag::Light;
        app.light = *light;
    }
}

void CanvasInput::drag(App& app, vec2 motion) const {
    if (drag_ == Drag::Divider) {
        app.divider = std::clamp((pointer().x - app.canvas.low.x) / app.canvas.size().x, 0.01F, 0.99F);
        return;
    }
    const Place& place = app.panes.placeOf(app.activePane);
    const Camera camera = app.camera();
    const dvec2 degrees = dvec2(-motion.x, motion.y) * (degreesPerHeight / place.picture.size().y);
    const Projector projector(camera, place.picture);
    if (drag_ == Drag::Light) dragLight(app, projector, motion);
    app.changeSettings([&](Settings& settings) {
        if (drag_ == Drag::Orbit) orbit(settings, camera, degrees);
        if (drag_ == Drag::Look) lookAround(settings, camera, 0.4 * degrees);
        if (drag_ == Drag::Pan) slide(settings, camera, -projector.inViewPlane(motion, camera.targetDistance()));
    });
    app.isDragging = true;
}

void CanvasInput::handle(App& app, const Input& input) {
    ImGui::SetCursorScreenPos(toImGui(app.canvas.low));
    ImGui::InvisibleButton(
        "canvas", toImGui(app.canvas.size()),
        ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle | ImGuiButtonFlags_MouseButtonRight);
    const bool isHeld = ImGui::IsItemActive();
    const Place* const place = ImGui::IsItemHovered() ? placeUnderPointer(app) : nullptr;
    if (const float steps = ImGui::GetIO().MouseWheel; place != nullptr && steps != 0) {
        app.changeSettings([&](Settings& settings) { zoom(settings, app.camera(), std::pow(zoomPerStep, steps)); });
        app.isDragging = true;
    }
    if (isHeld && drag_ == Drag::None && place != nullptr) press(app, input, *place);
    if (drag_ == Drag::None) return;

    hasDragged_ = hasDragged_ || distance(pointer(), pressedAt_) > em(0.25F);
    if (hasDragged_ && pointer() != lastPointer_) drag(app, pointer() - std::exchange(lastPointer_, pointer()));
    if (isHeld) return;
    if (std::exchange(drag_, Drag::None) != Drag::Orbit || hasDragged_ || place == nullptr) return;
    // Timed from the end of the first click's work, which can take longer than a double click does.
    const bool isSecond =
        glfwGetTime() - lastClickTime_ < doubleClickSeconds && distance(pointer(), lastClickAt_) < em(0.4F);
    if (isSecond && lastClicked_ && app.tool == Tool::Select)
        return recenter(app, *std::exchange(lastClicked_, std::nullopt));
    lastClicked_ = click(app, *place);
    lastClickAt_ = pointer();
    lastClickTime_ = glfwGetTime();
}

}  // namespace diptych
