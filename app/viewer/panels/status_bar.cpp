#include "common/comparison.hpp"
#include "viewer/panels/panels.hpp"
#include "viewer/ui/widgets.hpp"

namespace diptych {
namespace {

std::string figuresOf(const Panes& panes) {
    const std::optional<Panes::Figures>& figures = panes.figures();
    if (!figures) return "";
    return (panes.figuresAreProvisional() ? "Provisional:  " : "") + describe(figures->difference);
}

void showLoading(App& app) {
    ImGui::ProgressBar(static_cast<float>(app.documents.loadedFraction()), {em(12), 0}, "");
    ImGui::SameLine();
    if (ui::button("Cancel", "Stops loading, and keeps what is open (Esc)")) app.documents.cancel();
    ImGui::SameLine();
    ui::text("Loading " + app.documents.lastTried().filename().string());
}

}  // namespace

void showStatusBar(App& app) {
    if (app.documents.isLoading()) return showLoading(app);
    const std::string figures = figuresOf(app.panes);
    const float figuresAt = ImGui::GetWindowWidth() - ImGui::CalcTextSize(figures.c_str()).x - em(0.8F);
    const Notice notice =
        app.shaderError.empty() ? app.notice : Notice{app.shaderError + " (the last good shaders are in use)", true};
    ImGui::AlignTextToFramePadding();
    ImGui::PushClipRect({0, 0}, {figuresAt - em(1), ImGui::GetIO().DisplaySize.y}, true);
    ui::text(notice.text, notice.isError ? colors::error : colors::faint);
    ImGui::PopClipRect();
    if (ImGui::GetItemRectMax().x > figuresAt - em(1) && ImGui::GetIO().MousePos.x < figuresAt)
        ui::tooltip(notice.text);
    ImGui::SameLine(figuresAt);
    ui::text(figures, app.panes.figuresAreProvisional() ? colors::faint : colors::text);
    ui::tooltip(
        "How the two panes differ as displayed, without denoising. FLIP is the difference that the eye sees, from 0 to "
        "1. The figures are provisional until both pictures are finished, at full resolution and detail.");
}

}  // namespace diptych
