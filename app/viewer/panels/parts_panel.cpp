#include "diptych/framing/navigation.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/ui/widgets.hpp"

namespace diptych {
namespace {

/// Each object, followed by its parts if it has several.
std::vector<Selection> listRows(const Scene& scene) {
    std::vector<Selection> rows;
    for (std::size_t index = 0; index < scene.objects.size(); ++index) {
        rows.push_back({index});
        const Model* const model = scene.objects[index].model.get();
        const std::size_t parts = model != nullptr ? model->mesh->parts.size() : 0;
        for (uint part = 0; parts > 1 && part < parts; ++part) rows.push_back({index, part});
    }
    return rows;
}

const std::string& nameOf(const Scene& scene, const Selection& selection) {
    const Object& object = scene.objects[selection.object];
    return selection.part ? object.model->mesh->parts[*selection.part] : object.name;
}

void showRow(App& app, const Selection& row, int id) {
    const Scene& scene = app.workspace.scene();
    Placement placement = placementOf(scene, row);
    ImGui::PushID(id);
    if (row.part) ImGui::Indent();
    if (ImGui::Checkbox("##visible", &placement.visible)) place(app.workspace, row, placement);
    ui::tooltip("Shown");
    ImGui::SameLine();
    if (ui::listItem(nameOf(scene, row), app.selection == row, 0, placement.visible ? colors::text : colors::faint)) {
        app.selection = row;
        app.material = materialOf(scene, row);
    }
    if (row.part) ImGui::Unindent();
    ImGui::PopID();
}

void showList(App& app) {
    const std::vector<Selection>& rows =
        app.memos.partRows.get(app.workspace.filesRevision(), [&] { return listRows(app.workspace.scene()); });
    ImGui::BeginChild("rows", {0, std::max(ImGui::GetContentRegionAvail().y - em(12.5F), em(6))}, true);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, 0});
    // A part that was picked in the picture may lie far down the list.
    const auto selected = app.selection ? std::ranges::lower_bound(rows, *app.selection) : rows.end();
    const float top = static_cast<float>(selected - rows.begin()) * ImGui::GetTextLineHeightWithSpacing();
    const bool isOutOfSight = top < ImGui::GetScrollY() || top > ImGui::GetScrollY() + ImGui::GetWindowHeight() - em(2);
    if (std::exchange(app.selectionIsNew, false) && selected != rows.end() && isOutOfSight)
        ImGui::SetScrollY(top - ImGui::GetWindowHeight() / 2);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows.size()));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index)
            showRow(app, rows[static_cast<std::size_t>(index)], index);
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

void showTransform(App& app, const Selection& selection) {
    const Scene& scene = app.workspace.scene();
    ui::heading(nameOf(scene, selection));
    const Scene& opened = app.workspace.original().scene;
    const Transform original = exists(opened, selection) ? placementOf(opened, selection).transform : Transform();
    Placement placement = placementOf(scene, selection);
    Transform& transform = placement.transform;
    const double step = app.renderer.stage().radius() / 200;
    ui::row("Position", "Drag, or Ctrl and click to type", transform.position, original.position,
            [&](dvec3& v) { ui::drag(v, step); });
    ui::row("Rotation", "Degrees about X, then Y, then Z", transform.rotation, original.rotation,
            [](dvec3& v) { ui::drag(v, 0.5); });
    ui::row("Scale", "Along each axis; a negative scale mirrors", transform.scale, original.scale, [](dvec3& scale) {
        dvec3 edited = scale;
        ui::drag(std::span(&edited.x, 3), 0.005 * maxComponent(abs(scale)), -1e9, 1e9);
        if (minComponent(abs(edited)) >= 1e-9) scale = edited;
    });
    double size = maxComponent(abs(transform.scale));
    const double before = size;
    ui::row("Size", "Scales all three axes alike", size, before,
            [&](double& v) { ui::drag(std::span(&v, 1), 0.005 * v, 1e-6, 1e6); });
    transform.scale *= size / before;
    if (placement == placementOf(scene, selection)) return;
    // A camera that frames the scene would follow, and the move would not show.
    app.changeSettings([&](Settings& settings) { holdCamera(settings, app.camera()); });
    place(app.workspace, selection, placement);
}

std::pair<uint, Box> boundPart(const Mesh& mesh, uint part) {
    const auto first = std::ranges::find(mesh.sections, part, &Section::part);
    Box bounds;
    for (const Section& section : mesh.sections) {
        if (section.part == part) bounds.add(sectionBounds(mesh, section));
    }
    return {static_cast<uint>(first - mesh.sections.begin()), bounds};
}

DBox selectionBounds(App& app, const Selection& selection) {
    DBox bounds;
    for (const Instance& instance :
         std::ranges::equal_range(app.renderer.stage().instances, selection.object, {}, &Instance::object)) {
        if (!selection.part) {
            bounds.add(instance.bounds);
            continue;
        }
        const auto& [section, box] =
            app.memos.partBounds.get({app.workspace.filesRevision(), instance.mesh.get(), *selection.part},
                                     [&] { return boundPart(*instance.mesh, *selection.part); });
        const auto range = std::ranges::upper_bound(instance.sections, section, {}, &Range::end);
        if (range != instance.sections.end() && range->first <= section) return box.transformed(instance.worldFromMesh);
    }
    return bounds;
}

}  // namespace

/// The corners of the selection's box.
void markSelection(App& app, const Projector& projector) {
    if (!app.selection) return;
    const DBox bounds = selectionBounds(app, *app.selection);
    for (int corner = 0; corner < 8 && !bounds.empty(); ++corner) {
        for (const int axisBit : {1, 2, 4})
            projector.line(bounds.corner(corner), mix(bounds.corner(corner), bounds.corner(corner ^ axisBit), 0.2),
                           colors::marker, 1.5F);
    }
}

void showPartsPanel(App& app) {
    ImGui::Spacing();
    showList(app);
    const float width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    ImGui::BeginDisabled(!app.selection);
    if (ui::button("Isolate", "Hides all but the selection (Shift+H)", width) && app.selection)
        isolate(app.workspace, *app.selection);
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (ui::button("Show everything", "Alt+H", width)) showEverything(app.workspace);
    if (app.selection) return showTransform(app, *app.selection);
    ui::wrappedText("Click a part in the picture or the list to move, turn or scale it.");
}

}  // namespace diptych
