#include "viewer/ui/widgets.hpp"

#include <algorithm>
#include <cmath>

#include "diptych/core/limits.hpp"
#include "diptych/core/strings.hpp"

namespace diptych::ui {
namespace {

constexpr float labelWidth = 7.6F;

/// Writes over a control whose own label would give `##` a meaning.
void writeInFrame(std::string_view words, vec2 low, float width, ImU32 color) {
    const vec2 padding = fromImGui(ImGui::GetStyle().FramePadding);
    drawing().PushClipRect(toImGui(low), {low.x + width - padding.x, low.y + ImGui::GetFrameHeight()}, true);
    drawing().AddText(toImGui(low + padding), color, std::string(words).c_str());
    drawing().PopClipRect();
}

/// Stands in for a slider's grab, which would lie over its digits.
void underline(double share) {
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const float end = std::lerp(low.x + em(0.3F), high.x, static_cast<float>(std::clamp(share, 0.0, 1.0)));
    drawing().AddRectFilled({low.x, high.y - em(0.2F)}, {end, high.y}, colors::accent, em(0.1F));
}

int growString(ImGuiInputTextCallbackData* data) {
    auto* const value = static_cast<std::string*>(data->UserData);
    value->resize(static_cast<std::size_t>(data->BufTextLen));
    data->Buf = value->data();
    return 0;
}

}  // namespace

void text(std::string_view words, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(std::string(words).c_str());
    ImGui::PopStyleColor();
}

void wrappedText(std::string_view words, ImU32 color) {
    ImGui::PushTextWrapPos();
    text(words, color);
    ImGui::PopTextWrapPos();
}

void heading(std::string_view words) {
    ImGui::Spacing();
    text(words, colors::faint);
    ImGui::Separator();
}

void tooltip(std::string_view words) {
    // Not while something is dragged, when it would hide the change.
    if (words.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(22));
    text(words);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool button(const char* label, std::string_view help, float width) {
    const bool isClicked = ImGui::Button(label, {width, 0});
    tooltip(help);
    return isClicked;
}

bool namedButton(std::string_view words, float width, ImU32 color) {
    const vec2 low = fromImGui(ImGui::GetCursorScreenPos());
    const bool isClicked = ImGui::Button("##named", {width, 0});
    writeInFrame(words, low, width, color);
    return isClicked;
}

bool listItem(std::string_view words, bool isSelected, int id, ImU32 color) {
    ImGui::PushID(id);
    const ImVec2 start = ImGui::GetCursorScreenPos();
    ImGui::PushStyleColor(ImGuiCol_Header, colors::accent);
    const bool isClicked = ImGui::Selectable("##item", isSelected, ImGuiSelectableFlags_AllowDoubleClick);
    ImGui::PopStyleColor();
    drawing().AddText(start, color, std::string(words).c_str());
    ImGui::PopID();
    return isClicked;
}

std::optional<std::size_t> segments(std::span<const std::string_view> names, std::size_t index,
                                    std::span<const std::string_view> helps, float width) {
    constexpr float gap = 2;
    // With a width to fill, each gets an equal share of what its words leave over.
    float spare = width + gap;
    for (const std::string_view name : names) spare -= ImGui::CalcTextSize(std::string(name).c_str()).x + gap;
    const float padding = width > 0 ? std::floor(spare / static_cast<float>(2 * names.size())) : em(0.6F);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {std::max(padding, 0.0F), ImGui::GetStyle().FramePadding.y});
    std::optional<std::size_t> clicked;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) ImGui::SameLine(0, gap);
        for (const ImGuiCol slot : {ImGuiCol_Button, ImGuiCol_ButtonHovered})
            ImGui::PushStyleColor(slot, i == index ? colors::accent : ImGui::GetColorU32(slot));
        if (button(std::string(names[i]).c_str(), helps[std::min(i, helps.size() - 1)])) clicked = i;
        ImGui::PopStyleColor(2);
    }
    ImGui::PopStyleVar();
    return clicked;
}

void fact(std::string_view name, std::string_view value) {
    text(name, colors::faint);
    ImGui::SameLine(em(6.5F));
    wrappedText(value, colors::text);
}

std::string labelOf(std::string_view name) {
    std::string label = capitalized(name);
    std::ranges::replace(label, '-', ' ');
    return label;
}

void beginRow(std::string_view label, std::string_view help) {
    ImGui::PushID(label.data(), label.data() + label.size());
    const float left = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    text(label);
    tooltip(help);
    // A long label pushes its control along rather than running under it.
    ImGui::SameLine(std::max(left + em(labelWidth), left + ImGui::GetItemRectSize().x + em(0.4F)));
    ImGui::PushItemWidth(ImGui::GetContentRegionAvail().x - em(1.2F));
    ImGui::BeginGroup();
}

bool endRow(std::string_view help, bool canReset) {
    const float resetAt = ImGui::GetCursorPosX() + ImGui::CalcItemWidth() + 2;
    ImGui::EndGroup();
    tooltip(help);
    ImGui::PopItemWidth();
    bool isReset = false;
    if (canReset) {
        ImGui::SameLine(resetAt);
        ImGui::PushStyleColor(ImGuiCol_Button, 0U);
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {1, ImGui::GetStyle().FramePadding.y});
        isReset = button("\xE2\x86\xBA", "Reset to what the file had");
        ImGui::PopStyleVar();
        ImGui::PopStyleColor();
    }
    ImGui::PopID();
    return isReset;
}

void slider(double& value, double low, double high, double sliderHigh, bool isWhole) {
    const double sliderLow = std::max(low, -sliderHigh);
    const bool isLogarithmic = sliderHigh >= 1000;
    const char* const format = isWhole || sliderHigh >= 90 ? "%.0f" : sliderHigh >= 1 ? "%.2f" : "%.3f";
    double edited = value;
    const bool isChanged =
        ImGui::SliderScalar("##value", ImGuiDataType_Double, &edited, &sliderLow, &sliderHigh, format,
                            isLogarithmic ? ImGuiSliderFlags_Logarithmic : ImGuiSliderFlags_None);
    const auto along = [&](double x) { return isLogarithmic ? std::log(std::max(x, 1.0)) : x; };
    underline((along(value) - along(sliderLow)) / (along(sliderHigh) - along(sliderLow)));
    if (isChanged && std::isfinite(edited)) value = std::clamp(isWhole ? std::round(edited) : edited, low, high);
}

void slider(float& value, double low, double high, double sliderHigh) {
    double wide = value;
    slider(wide, low, high, sliderHigh);
    value = static_cast<float>(wide);
}

void drag(std::span<double> values, double speed, double low, double high) {
    std::vector<double> edited(values.begin(), values.end());
    const char* const format = std::ranges::max(edited) < 1e4 && std::ranges::min(edited) > -1e4 ? "%.4g" : "%.8g";
    const auto step = static_cast<float>(speed);
    const auto count = static_cast<int>(edited.size());
    constexpr ImGuiSliderFlags flags = ImGuiSliderFlags_NoRoundToFormat;
    // Given one value, ImGui 1.86's DragScalarN leaves a width on its stack.
    const bool isChanged = count == 1 ? ImGui::DragScalar("##value", ImGuiDataType_Double, edited.data(), step, nullptr,
                                                          nullptr, format, flags)
                                      : ImGui::DragScalarN("##values", ImGuiDataType_Double, edited.data(), count, step,
                                                           nullptr, nullptr, format, flags);
    if (!isChanged) return;
    for (std::size_t i = 0; i < values.size(); ++i)
        values[i] = std::isfinite(edited[i]) ? std::clamp(edited[i], low, high) : values[i];
}

void drag(dvec3& value, double speed) {
    drag(std::span(&value.x, 3), speed, -limits::coordinate, limits::coordinate);
}

void choice(std::size_t& index, std::span<const std::string_view> names) {
    const vec2 low = fromImGui(ImGui::GetCursorScreenPos());
    const float width = ImGui::CalcItemWidth() - ImGui::GetFrameHeight();
    if (ImGui::BeginCombo("##choice", "", ImGuiComboFlags_HeightLarge)) {
        closeOnEscape();
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(names.size()));
        while (clipper.Step()) {
            for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
                const auto i = static_cast<std::size_t>(row);
                if (listItem(names[i], i == index, row)) index = i;
            }
        }
        ImGui::EndCombo();
    }
    if (index < names.size()) writeInFrame(names[index], low, width, colors::text);
}

bool textField(std::string& value, const char* hint) {
    ImGui::InputTextWithHint("##text", hint, value.data(), value.capacity() + 1,
                             ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_AutoSelectAll, growString,
                             &value);
    return ImGui::IsItemDeactivated() && isEnterPressed();
}

void closeOnEscape() {
    if (isEscapePressed()) ImGui::CloseCurrentPopup();
}

bool beginDialog(const char* title, bool& isOpen) {
    if (isOpen && !ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    if (!ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove))
        return false;
    isOpen = isOpen && !isEscapePressed();
    if (isOpen) return true;
    ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return false;
}

}  // namespace diptych::ui
