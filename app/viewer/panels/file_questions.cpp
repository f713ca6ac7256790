// The dialogs that ask what to open: recovered edits, or one of an archive's models.
#include "diptych/core/unicode.hpp"
#include "viewer/document/file_actions.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/ui/widgets.hpp"

namespace diptych {
namespace {

std::string howLongAgo(fs::file_time_type time) {
    using namespace std::chrono;
    const auto ago = [](auto count, std::string_view unit) {
        return fmt::format("{} {}{} ago", count, unit, count == 1 ? "" : "s");
    };
    const auto age = fs::file_time_type::clock::now() - time;
    if (age < minutes(1)) return "moments ago";
    if (age < hours(1)) return ago(floor<minutes>(age).count(), "minute");
    return age < days(1) ? ago(floor<hours>(age).count(), "hour") : ago(floor<days>(age).count(), "day");
}

/// Returns whether the chosen model was clicked again.
bool showModels(ModelChoice& choice) {
    const int count = static_cast<int>(choice.models.size());
    const int step = arrowStep();
    choice.chosen = std::clamp(choice.chosen + step, 0, count - 1);
    const float line = ImGui::GetTextLineHeightWithSpacing();
    const float height = std::min(static_cast<float>(count) * line + em(1), em(15));
    bool isConfirmed = false;
    ImGui::BeginChild("models", {0, height}, true);
    if (step != 0) ImGui::SetScrollY(static_cast<float>(choice.chosen) * line - height / 2);
    ImGuiListClipper clipper;
    clipper.Begin(count);
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const fs::path name = choice.models[static_cast<std::size_t>(index)].lexically_relative(choice.archive);
            if (!ui::listItem(validUtf8(name.generic_string()), index == choice.chosen, index)) continue;
            isConfirmed = index == choice.chosen && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
            choice.chosen = index;
        }
    }
    ImGui::EndChild();
    return isConfirmed;
}

}  // namespace

void showRecoveryOffer(App& app) {
    bool isOpen = !app.recovered.empty();
    ImGui::SetNextWindowSize({em(27), 0});
    if (ui::beginDialog("Recover unsaved edits", isOpen)) {
        const std::shared_ptr<RecoveryFolder> folder = app.recovered.front();
        const fs::path& file = folder->origin().paths.front();
        ui::wrappedText(fmt::format("Diptych stopped with unsaved edits to {}, made {}.",
                                    validUtf8(file.filename().string()), howLongAgo(folder->time())),
                        colors::text);
        if (file.has_parent_path()) ui::wrappedText(validUtf8(file.parent_path().string()));
        if (app.recovered.size() > 1) ui::wrappedText(fmt::format("Older ones waiting: {}.", app.recovered.size() - 1));
        ImGui::Spacing();
        const bool restores = ui::button("Restore", "Opens them, still unsaved (Enter)", em(6)) || isEnterPressed();
        ImGui::SameLine();
        const bool discards = ui::button("Discard", "Deletes them for good", em(6));
        ImGui::SameLine();
        const bool waits = ui::button("Later", "Keeps them for the next start, or the File menu (Esc)", em(6));
        if (discards) {
            folder->remove();
            app.recovered.erase(app.recovered.begin());
        }
        isOpen = !restores && !waits && !app.recovered.empty();
        if (!isOpen) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
        if (restores) restoreEdits(app, folder);
    }
    if (!isOpen) app.recovered.clear();
}

void showModelChoice(App& app) {
    bool isOpen = app.modelChoice.has_value();
    ImGui::SetNextWindowSize({em(30), 0});
    if (ui::beginDialog("Choose a model", isOpen)) {
        ModelChoice& choice = *app.modelChoice;
        ui::wrappedText(
            fmt::format("{} holds {} models.", validUtf8(choice.archive.filename().string()), choice.models.size()),
            colors::text);
        const bool isConfirmed = showModels(choice);
        ImGui::Spacing();
        const bool opens = ui::button("Open", "Enter", em(6)) || isEnterPressed() || isConfirmed;
        ImGui::SameLine();
        isOpen = !ui::button("Cancel", "", em(6)) && !opens;
        if (!isOpen) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
        if (opens) {
            std::ranges::replace(choice.files, choice.archive, choice.models[static_cast<std::size_t>(choice.chosen)]);
            // Unsaved edits were asked about when the archive was opened.
            app.documents.open(choice.files, app.workspace);
        }
    }
    if (!isOpen) app.modelChoice.reset();
}

}  // namespace diptych
