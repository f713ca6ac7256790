#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "viewer/ui/interface.hpp"
#include "viewer/ui/theme.hpp"

/// The controls that panels are made of. Users' text goes through `text` and `listItem`, never into an ImGui label or
/// format, where `##` and `%` would mean something.
namespace diptych::ui {

void text(std::string_view words, ImU32 color = colors::text);
void wrappedText(std::string_view words, ImU32 color = colors::faint);
void heading(std::string_view words);
/// For the item just drawn.
void tooltip(std::string_view words);
bool button(const char* label, std::string_view help, float width = 0);
/// A button that shows users' text, cut to its width.
bool namedButton(std::string_view words, float width, ImU32 color);
bool listItem(std::string_view words, bool isSelected, int id, ImU32 color = colors::text);
/// A row of buttons of which one is lit; `index` may be none of them. Returns the one that was clicked.
std::optional<std::size_t> segments(std::span<const std::string_view> names, std::size_t index,
                                    std::span<const std::string_view> helps, float width = 0);
/// The same for items that each have a `name` and a `help`.
template <class Item, std::size_t Count>
std::optional<std::size_t> segments(const std::array<Item, Count>& items, std::size_t index, float width = 0) {
    std::array<std::string_view, Count> names;
    std::array<std::string_view, Count> helps;
    std::ranges::transform(items, names.begin(), &Item::name);
    std::ranges::transform(items, helps.begin(), &Item::help);
    return segments(names, index, helps, width);
}
/// A name and its value, in two columns.
void fact(std::string_view name, std::string_view value);

/// `camera-position` as `Camera position`.
std::string labelOf(std::string_view name);

/// Draws a label, and gives the control that follows the rest of the line but for a reset button.
void beginRow(std::string_view label, std::string_view help);
/// Returns whether the reset button, which shows only if `canReset`, was clicked.
bool endRow(std::string_view help, bool canReset);

/// A whole row, whose `control(value)` edits the value.
template <class T, class Control>
void row(std::string_view label, std::string_view help, T& value, const T& original, const Control& control) {
    beginRow(label, help);
    control(value);
    if (endRow(help, value != original)) value = original;
}

/// Ctrl+click types a value, which may go past `sliderHigh` up to `high`.
void slider(double& value, double low, double high, double sliderHigh, bool isWhole = false);
void slider(float& value, double low, double high, double sliderHigh);
/// For values with no natural range; `speed` is the change for each pixel.
void drag(std::span<double> values, double speed, double low, double high);
void drag(dvec3& value, double speed);
void choice(std::size_t& index, std::span<const std::string_view> names);
/// Returns whether Enter was pressed.
bool textField(std::string& value, const char* hint = "");

/// A control that a tick switches between automatic and `first`, and then edits.
template <class T, class Control>
void optional(std::optional<T>& value, const T& first, const Control& control) {
    bool isGiven = value.has_value();
    const float width = ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - ImGui::GetStyle().ItemInnerSpacing.x;
    if (ImGui::Checkbox("##given", &isGiven)) value = isGiven ? std::optional(first) : std::nullopt;
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    ImGui::PushItemWidth(width);
    if (value) control(*value);
    if (!value) text("auto", colors::faint);
    ImGui::PopItemWidth();
}

/// For inside a menu or another pop-up.
void closeOnEscape();

/// Opens as a modal window in the middle while `isOpen`, and returns whether to fill it and call `ImGui::EndPopup`.
/// Escape closes it.
bool beginDialog(const char* title, bool& isOpen);

}  // namespace diptych::ui
