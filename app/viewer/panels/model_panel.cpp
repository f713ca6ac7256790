#include "viewer/panels/panels.hpp"
#include "viewer/ui/widgets.hpp"

namespace diptych {
namespace {

constexpr std::size_t mostListed = 400;

void showReferences(std::string_view title, std::span<const Reference> references) {
    if (references.empty()) return;
    ui::heading(fmt::format("{} ({})", title, references.size()));
    for (const Reference& reference : references.first(std::min(references.size(), mostListed))) {
        ui::wrappedText(reference.written, colors::text);
        ImGui::Indent();
        ui::wrappedText(reference.found.empty() ? "missing" : reference.found.string(),
                        reference.found.empty() ? colors::error : colors::faint);
        ImGui::Unindent();
    }
    if (references.size() > mostListed) ui::wrappedText("'diptych info' lists the rest.");
}

void showNotes(std::string_view title, std::span<const Note> notes, bool areGuesses) {
    if (std::ranges::count(notes, areGuesses, &Note::isGuess) > 0) ui::heading(title);
    for (Note note : notes.first(std::min(notes.size(), mostListed))) {
        note.file = fs::path(note.file).filename().string();
        if (note.isGuess == areGuesses) ui::wrappedText(note.text(), areGuesses ? colors::text : colors::warning);
    }
    if (areGuesses && notes.size() > mostListed) ui::wrappedText("'diptych info' lists the rest.");
}

}  // namespace

void showModelPanel(App& app) {
    const SceneSummary::Result* const summary = app.summary.of(app.workspace);
    if (summary == nullptr) return ui::wrappedText(app.summary.isGathering() ? "Measuring..." : "");
    const auto& [facts, notes] = *summary;
    ui::heading(app.documents.paths().empty() ? "" : app.documents.paths().front().filename().string());
    for (const auto& [name, value] : facts.summary()) ui::fact(name, value);
    ui::fact("Parts", grouped(facts.parts.size()));
    ui::fact("Materials", grouped(facts.materials.size()));
    ui::fact("Up", app.settings().up == Up::Y ? "Y; press U for Z" : "Z; press U for Y");
    if (!app.renderer.warning().empty()) ui::wrappedText(app.renderer.warning(), colors::warning);
    showNotes("Repairs, and what is missing", notes, false);
    showNotes("Notes; reverse guesses under Material or Look", notes, true);
    showReferences("Material libraries", facts.libraries);
    showReferences("Textures", facts.textures);
}

}  // namespace diptych
