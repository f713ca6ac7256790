#include "common/comparison.hpp"
#include "viewer/actions.hpp"
#include "viewer/document/file_actions.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/ui/widgets.hpp"

namespace diptych {
namespace {

void showKey(std::string_view key, std::string_view meaning) {
    ImGui::TableNextColumn();
    ui::text(key, colors::marker);
    ImGui::TableNextColumn();
    ui::text(meaning);
}

void showKeys(App& app) {
    if (!ui::beginDialog("Keys and mouse", app.showsKeys)) return;
    using Row = std::pair<std::string_view, std::string_view>;
    std::vector<Row> rows{{"Left drag", "Orbit"},
                          {"Middle drag", "Pan, as does Shift and drag"},
                          {"Right drag", "Look around"},
                          {"Wheel", "Zoom"},
                          {"Click", "Select and inspect"},
                          {"Double click", "Recentre"},
                          {"W A S D Q E", "Fly; faster with Shift"},
                          {"F1 to F7", "Layouts"},
                          {"Ctrl and click", "Type a slider's value"}};
    for (const Action& action : actions()) {
        if (*action.shortcut != '\0') rows.emplace_back(action.shortcut, action.label);
    }
    constexpr std::size_t columns = 3;
    const std::size_t height = (rows.size() + columns - 1) / columns;
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {em(0.5F), em(0.15F)});
    if (ImGui::BeginTable("keys", 2 * columns, ImGuiTableFlags_SizingFixedFit)) {
        for (std::size_t cell = 0; cell < height * columns; ++cell) {
            const std::size_t index = cell % columns * height + cell / columns;
            showKey(index < rows.size() ? rows[index].first : "", index < rows.size() ? rows[index].second : "");
        }
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
    ImGui::Spacing();
    if (ui::button("Close", "", em(6))) app.showsKeys = false;
    ImGui::EndPopup();
}

void showUnsavedEdits(App& app) {
    bool isOpen = app.afterSaveOrDiscard != nullptr;
    if (ui::beginDialog("Unsaved edits", isOpen)) {
        ui::text("The scene has edits that are not saved.");
        ImGui::Spacing();
        const bool saves = ui::button("Save", "Saves them as a scene file, and goes on", em(6));
        ImGui::SameLine();
        const bool discards = ui::button("Discard", "Goes on without them", em(6));
        ImGui::SameLine();
        isOpen = !ui::button("Cancel", "", em(6)) && !saves && !discards;
        if (!isOpen) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
        if (saves) save(app, app.afterSaveOrDiscard);
        if (discards) app.afterSaveOrDiscard();
    }
    if (!isOpen) app.afterSaveOrDiscard = nullptr;
}

void showExport(App& app) {
    ImGui::SetNextWindowSize({em(24), 0});
    if (!ui::beginDialog("Export picture", app.showsExport)) return;
    ui::wrappedText(fmt::format("Draws the active pane ({}) at full detail, as .png, .jpg, .exr, .hdr or .pfm.",
                                captionOf(app.settings())));
    ImGui::Spacing();
    constexpr std::array<std::string_view, 4> names{"As on screen", "Full HD", "4K", "8K"};
    const std::array<ivec2, 4> sizes{
        app.panes.pixelSize(app.panes.placeOf(app.activePane)), {1920, 1080}, {3840, 2160}, {7680, 4320}};
    const auto current = static_cast<std::size_t>(std::ranges::find(sizes, app.settings().resolution) - sizes.begin());
    if (const auto clicked = ui::segments(names, current, std::array<std::string_view, 1>{"Sets the resolution"},
                                          ImGui::GetContentRegionAvail().x)) {
        app.changeSettings([&](Settings& settings) { settings.resolution = sizes.at(*clicked); });
    }
    for (const char* name :
         {"resolution", "transparent", app.settings().renderer == RendererKind::Path ? "samples" : "antialias"})
        showSetting(app, name);
    ImGui::Spacing();
    const bool exports = ui::button("Export...", "Asks for the file's name (Enter)", em(6)) ||
                         (isEnterPressed() && !ImGui::GetIO().WantTextInput);
    ImGui::SameLine();
    app.showsExport = !ui::button("Cancel", "", em(6)) && !exports;
    if (!app.showsExport) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    if (exports) exportPicture(app);
}

}  // namespace

void showDialogs(App& app) {
    // One at a time, since a second modal window would close the first.
    if (app.afterSaveOrDiscard) app.modelChoice.reset();
    if (app.afterSaveOrDiscard || app.modelChoice) app.recovered.clear();
    if (app.afterSaveOrDiscard || app.modelChoice || !app.recovered.empty()) {
        app.showsKeys = app.showsExport = false;
        app.fileDialog.close();
    }
    showKeys(app);
    showExport(app);
    app.fileDialog.show();
    showRecoveryOffer(app);
    showModelChoice(app);
    showUnsavedEdits(app);
}

ExportChoice showExportProgress(const fs::path& path, double fraction) {
    const vec2 size = fromImGui(ImGui::GetIO().DisplaySize);
    beginFixedWindow("export", {vec2(0), size});
    ImGui::SetCursorPos(toImGui(size / 2.0F - vec2(em(12), em(3))));
    ImGui::BeginGroup();
    ui::text("Exporting " + path.filename().string());
    ImGui::ProgressBar(static_cast<float>(fraction), {em(24), 0});
    const bool finishes = ui::button("Finish now", "Writes the picture with the samples that it has", em(8));
    ImGui::SameLine();
    const bool cancels = ui::button("Cancel", "Writes nothing", em(8)) || isEscapePressed();
    ImGui::EndGroup();
    ImGui::End();
    return cancels ? ExportChoice::Cancel : finishes ? ExportChoice::Finish : ExportChoice::GoOn;
}

}  // namespace diptych
