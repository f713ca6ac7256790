#include <GLFW/glfw3.h>

#include <cmath>

#include "diptych/scene/navigation.hpp"
#include "viewer/canvas.hpp"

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

/// The motion in the world that moves a point at `depth` by `motion` in the pane.
dvec3 inViewPlane(const Camera& camera, const Place& place, vec2 motion, double depth) {
    return camera.axes * dvec3(motion.x, -motion.y, 0) * (camera.heightAt(depth) / place.picture.size().y);
}

void dragLight(App& app, const Camera& camera, const Place& place, vec2 motion) {
    const std::vector<LightHandle> handles = lightHandles(app);
    const auto handle = std::ranges::find(handles, app.light, &LightHandle::light);
    if (handle == handles.end()) return;
    const dvec3 moved =
        handle->position + inViewPlane(camera, place, motion, dot(handle->position - camera.eye, camera.forward()));
    const dvec3 outwards = moved - app.renderer.stage().bounds.center();
    std::vector<Light>& lights = app.workspace.scene().lights;
    if (app.light >= lights.size()) {
        app.changeSettings([&](Settings& settings) {
            settings.keyAzimuth = rigAngles(settings.up, outwards).x;
            settings.keyElevation = rigAngles(settings.up, outwards).y;
        });
    } else if (lights[app.light].hasPosition()) {
        lights[app.light].position = moved;
    } else if (length(outwards) > 0) {
        lights[app.light].direction = -normalize(outwards);
    }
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
    const double depth = camera.perspective ? dot(point - camera.eye, camera.forward()) : camera.targetDistance();
    app.changeSettings([&](Settings& settings) {
        holdCamera(settings, camera);
        settings.cameraTarget = point;
        settings.cameraPosition = point - depth * camera.forward();
    });
}

}  // namespace

std::vector<LightHandle> lightHandles(App& app) {
    if (app.tab != Tab::Lights || !app.showsSidebar) return {};
    const Stage& stage = app.renderer.stage();
    // A light with no place is shown on a sphere around the scene.
    const auto onSphere = [&](const dvec3& outwards) {
        return stage.bounds.center() + 0.6 * stage.radius() * normalize(outwards);
    };
    std::vector<LightHandle> handles;
    for (const Light& light : app.workspace.scene().lights)
        handles.push_back({handles.size(), light.hasPosition() ? light.position : onSphere(-light.direction)});
    const Settings& settings = app.settings();
    if (settings.keyLight > 0)
        handles.push_back(
            {handles.size(), onSphere(rigDirection(settings.up, settings.keyAzimuth, settings.keyElevation))});
    return handles;
}

void CanvasInput::press(App& app, const Input& input, const Place& place) {
    pressedAt_ = lastPointer_ = pointer();
    hasDragged_ = false;
    app.activePane = place.pane;
    const bool pans = ImGui::IsMouseDown(ImGuiMouseButton_Middle) || (input.modifiers & GLFW_MOD_SHIFT) != 0;
    drag_ = pans ? Drag::Pan : ImGui::IsMouseDown(ImGuiMouseButton_Right) ? Drag::Look : Drag::Orbit;
    if (drag_ != Drag::Orbit) return;
    if (app.layout == Layout::Wipe && std::abs(pointer().x - app.panes.places().front().shown.high.x) < em(0.7F))
        drag_ = Drag::Divider;
    const Projector projector(app.camera(), place.picture);
    for (const LightHandle& handle : lightHandles(app)) {
        const std::optional<vec2> at = projector.point(handle.position);
        if (!at || distance(*at, pointer()) > em(0.8F)) continue;
        drag_ = Drag::Light;
        app.light = handle.light;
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
    if (drag_ == Drag::Light) dragLight(app, camera, place, motion);
    app.changeSettings([&](Settings& settings) {
        if (drag_ == Drag::Orbit) orbit(settings, camera, degrees);
        if (drag_ == Drag::Look) lookAround(settings, camera, 0.4 * degrees);
        if (drag_ == Drag::Pan) slide(settings, camera, -inViewPlane(camera, place, motion, camera.targetDistance()));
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
