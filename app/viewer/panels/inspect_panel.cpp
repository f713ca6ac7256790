#include "common/comparison.hpp"
#include "viewer/canvas/canvas.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/ui/widgets.hpp"

namespace diptych {
namespace {

constexpr std::size_t mostListedRays = 40;

ImU32 rayColor(RayKind kind) {
    constexpr std::array<ImU32, rayKindNames.size()> byKind{IM_COL32(255, 255, 255, 255), IM_COL32(255, 214, 92, 255),
                                                            IM_COL32(110, 200, 255, 255), IM_COL32(240, 130, 255, 255),
                                                            IM_COL32(130, 230, 130, 255), IM_COL32(190, 190, 190, 255)};
    return byKind.at(static_cast<std::size_t>(kind));
}

void explain(App& app, Inspection& inspection) {
    inspection.isExplained = true;
    for (const Place& place : app.panes.places()) {
        View* const view = app.panes.view(place.pane);
        // The camera may have moved since the click, while another tab was open.
        if (view == nullptr || view->camera() != inspection.camera ||
            app.panes.pixelSize(place) != inspection.pictureSize)
            continue;
        const Settings& settings = app.workspace.pane(place.pane);
        inspection.panes.push_back({place.pane, settings, view->readLinear(inspection.pixel),
                                    app.probe.pick(settings, inspection.pictureSize, inspection.pixel),
                                    app.probe.explain(settings, inspection.pictureSize, inspection.pixel),
                                    app.probe.rays(settings, inspection.pictureSize, inspection.pixel)});
    }
}

std::string triple(const dvec3& v) {
    // Adding zero turns a rounded -0 into 0.
    const dvec3 rounded = round(1000.0 * v) / 1000.0 + 0.0;
    return fmt::format("{:.3f} {:.3f} {:.3f}", rounded.x, rounded.y, rounded.z);
}

using Rows = std::vector<std::pair<std::string_view, std::string>>;

Rows rowsOf(const Scene& scene, const Inspection::Pane& pane) {
    Rows rows{{"Linear", triple(pane.color)}};
    if (!pane.pick || !exists(scene, {pane.pick->object}) || pane.pick->material >= scene.materials.size()) return rows;
    const Pick& pick = *pane.pick;
    const Explanation& why = pane.explanation;
    const Object& object = scene.objects[pick.object];
    const dvec3 at = pick.position;
    const int digits = maxComponent(abs(at)) < 1000 ? 4 : 10;
    rows.insert(rows.end(),
                {{"Ambient", triple(why.ambient)},
                 {"Diffuse", triple(why.diffuse)},
                 {"Specular", triple(why.specular)},
                 {"The rest", triple(pane.color - why.ambient - why.diffuse - why.specular)},
                 {"Albedo", triple(why.albedo)},
                 {"Object", object.name},
                 {"Part", object.model ? object.model->mesh->parts[pick.part] : "whole"},
                 {"Triangle", pick.triangle ? std::to_string(*pick.triangle) : "exact sphere"},
                 {"Material", scene.materials[pick.material].name},
                 {"Position", fmt::format("{:.{}g} {:.{}g} {:.{}g}", at.x, digits, at.y, digits, at.z, digits)},
                 {"Normal", triple(why.normal)},
                 {"UV", fmt::format("{:.4f} {:.4f}", why.uv.x, why.uv.y)}});
    return rows;
}

/// A column for each pane, with what differs from the first marked.
void showTable(App& app, const Inspection& inspection, std::span<const Inspection::Pane> panes) {
    if (!ImGui::BeginTable("pixel", static_cast<int>(panes.size()) + 1, ImGuiTableFlags_SizingStretchSame)) return;
    ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthFixed, em(3.5F));
    ImGui::TableNextColumn();
    std::vector<Rows> columns;
    for (const Inspection::Pane& pane : panes) {
        columns.push_back(rowsOf(app.workspace.scene(), pane));
        ImGui::TableNextColumn();
        ui::wrappedText(captionOf(pane.settings), colors::text);
        const View* const view = app.panes.view(pane.index);
        if (view == nullptr || view->camera() != inspection.camera) continue;
        const vec2 low = fromImGui(ImGui::GetCursorScreenPos()) + 1.0F;
        drawMagnified(*view, inspection.pictureSize, inspection.pixel, {low, low + em(4.875F)});
        ImGui::Dummy({em(5), em(5)});
    }
    const Rows& longest = *std::ranges::max_element(columns, {}, &Rows::size);
    for (std::size_t row = 0; row < longest.size(); ++row) {
        ImGui::TableNextColumn();
        ui::text(longest[row].first, colors::faint);
        if (longest[row].first == "The rest")
            ui::tooltip("Emission, mirrors, glass, light that has bounced, and what else shares the pixel");
        for (const Rows& column : columns) {
            ImGui::TableNextColumn();
            const bool differs =
                &column != &columns.front() &&
                (row >= columns.front().size() || row >= column.size() || column[row] != columns.front()[row]);
            std::string cell = row < column.size() ? column[row].second : "";
            // ImGui would wrap a number at its decimal point.
            if (ImGui::CalcTextSize(cell.c_str()).x > ImGui::GetContentRegionAvail().x)
                std::ranges::replace(cell, ' ', '\n');
            ui::wrappedText(cell, differs ? colors::marker : colors::text);
        }
    }
    ImGui::EndTable();
}

void showRays(const Inspection::Pane& pane) {
    if (pane.rays.empty()) return;
    ui::heading(fmt::format("Rays of its first sample: {}", captionOf(pane.settings)));
    for (const TracedRay& ray : std::span(pane.rays).first(std::min(pane.rays.size(), mostListedRays))) {
        ui::text(rayKindNames.at(static_cast<std::size_t>(ray.kind)), rayColor(ray.kind));
        ImGui::SameLine(em(5.5F));
        const bool isShadow = ray.kind == RayKind::Shadow;
        ui::text(ray.hit
                     ? fmt::format("{} after {:.4g}", isShadow ? "is blocked" : "hits", distance(ray.start, ray.end))
                 : isShadow ? "reaches its light"
                            : "leaves the scene");
    }
    if (pane.rays.size() > mostListedRays)
        ui::text(fmt::format("and {} more", pane.rays.size() - mostListedRays), colors::faint);
    ui::wrappedText("They are drawn in the scene: orbit to see them.");
}

void showMatrix(std::string_view name, const dmat4& matrix) {
    ui::text(name, colors::faint);
    if (!ImGui::BeginTable(std::string(name).c_str(), 4, ImGuiTableFlags_SizingStretchSame)) return;
    for (int cell = 0; cell < 16; ++cell) {
        ImGui::TableNextColumn();
        const double value = matrix[cell % 4][cell / 4];
        ui::text(fmt::format("{:.4g}", std::abs(value) < 1e-12 ? 0 : value));
    }
    ImGui::EndTable();
}

void showMatrices(App& app) {
    const View* const view = app.panes.view(app.activePane);
    if (view == nullptr || !ImGui::CollapsingHeader("Matrices")) return;
    const std::vector<Object>& objects = app.workspace.scene().objects;
    if (!objects.empty())
        showMatrix("Model: world from the selected object",
                   objects[app.selection ? app.selection->object : 0].placement.transform.matrix());
    const Camera camera = app.settings().frustumView ? app.camera() : view->camera();
    showMatrix("View: view from world", camera.viewFromWorld());
    showMatrix("Projection: clip from view, with near at 1", camera.clipFromView());
}

}  // namespace

void markInspection(App& app, const Projector& projector) {
    if (!app.inspection) return;
    const Inspection& inspection = *app.inspection;
    for (const Inspection::Pane& pane : inspection.panes) {
        for (const TracedRay& ray : pane.rays) projector.line(ray.start, ray.end, rayColor(ray.kind), 1.5F);
        for (const TracedRay& ray : pane.rays) {
            if (ray.hit) projector.spot(ray.end, em(0.13F), rayColor(ray.kind));
        }
    }
    if (projector.camera() != inspection.camera) return;
    const vec2 share = (vec2(inspection.pixel) + 0.5F) / vec2(inspection.pictureSize);
    const ImVec2 at = toImGui(mix(projector.picture().low, projector.picture().high, vec2(share.x, 1 - share.y)));
    drawing().AddCircle(at, em(0.45F), colors::outline, 0, 3.5F);
    drawing().AddCircle(at, em(0.45F), colors::marker, 0, 1.5F);
}

void showInspectPanel(App& app) {
    if (app.inspection && !app.inspection->isExplained) app.attempt([&] { explain(app, *app.inspection); });
    if (app.inspection && !app.inspection->panes.empty()) {
        const Inspection& inspection = *app.inspection;
        ui::heading(fmt::format("Pixel {}, {}", inspection.pixel.x, inspection.pictureSize.y - 1 - inspection.pixel.y));
        for (std::size_t first = 0; first < inspection.panes.size(); first += 2) {
            ImGui::PushID(static_cast<int>(first));
            showTable(
                app, inspection,
                std::span(inspection.panes).subspan(first, std::min<std::size_t>(2, inspection.panes.size() - first)));
            ImGui::PopID();
        }
        std::ranges::for_each(inspection.panes, showRays);
    } else {
        ui::heading("Pixel");
        ui::wrappedText(
            "Click a pixel to see what each pane found there, how it was lit, and the rays that were traced for it.");
    }
    ui::heading("Behind the picture");
    showSetting(app, "pass");
    showSetting(app, "show-bvh", "BVH level");
    for (const char* name : {"show-normals", "frustum-view", "near", "far", "cull"}) showSetting(app, name);
    showMatrices(app);
}

}  // namespace diptych
