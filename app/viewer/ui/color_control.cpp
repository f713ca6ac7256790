#include "viewer/ui/color_control.hpp"

#include "diptych/core/color.hpp"
#include "viewer/ui/widgets.hpp"

namespace diptych::ui {
namespace {

void colorPicker(vec3& encoded) {
    ImGui::PushItemWidth(em(16));
    ImGui::ColorPicker3("##picker", &encoded.x, ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview);
    vec3 hsl = hslFromRgb(encoded) * vec3(360, 100, 100);
    bool isChanged = false;
    ImGui::PushItemWidth((em(16) - 2 * ImGui::GetStyle().ItemInnerSpacing.x) / 3);
    for (int i = 0; const char* format : {"H:%.0f\xC2\xB0", "S:%.0f%%", "L:%.0f%%"}) {
        if (i > 0) ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
        ImGui::PushID(i);
        isChanged =
            ImGui::DragFloat("##hsl", &hsl[i], 0.5F, 0, i == 0 ? 360 : 100, format, ImGuiSliderFlags_AlwaysClamp) ||
            isChanged;
        tooltip("Hue, saturation and lightness");
        ImGui::PopID();
        ++i;
    }
    if (isChanged) encoded = rgbFromHsl(hsl / vec3(360, 100, 100));
    ImGui::PopItemWidth();
    ImGui::PopItemWidth();
}

}  // namespace

void color(vec3& value, double high, double sliderHigh) {
    const float width = ImGui::CalcItemWidth();
    const float peak = maxComponent(value);
    const float overbright = std::max(peak, 1.0F);
    const vec3 shown = srgbFromLinear(value / overbright);
    if (ImGui::ColorButton("##swatch", {shown.r, shown.g, shown.b, 1}, ImGuiColorEditFlags_NoTooltip, {em(2.6F), 0}))
        ImGui::OpenPopup("picker");
    if (ImGui::BeginPopup("picker")) {
        closeOnEscape();
        vec3 picked = shown;
        colorPicker(picked);
        if (picked != shown) value = linearFromSrgb(clamp(picked, 0.0F, 1.0F)) * overbright;
        ImGui::EndPopup();
    }
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    ImGui::PushItemWidth(width - em(2.6F) - ImGui::GetStyle().ItemInnerSpacing.x);
    double strength = peak;
    if (sliderHigh > 0) slider(strength, 0, high, sliderHigh);
    if (sliderHigh <= 0) drag(std::span(&strength, 1), 0.01 * std::max(strength, 0.1), 0, high);
    ImGui::PopItemWidth();
    if (strength != peak) value = static_cast<float>(strength) * (peak > 0 ? value / peak : vec3(1));
}

vec3 hslFromRgb(const vec3& rgb) {
    vec3 hsv(0);
    ImGui::ColorConvertRGBtoHSV(rgb.r, rgb.g, rgb.b, hsv.x, hsv.y, hsv.z);
    const float lightness = hsv.z * (1 - hsv.y / 2);
    const float room = std::min(lightness, 1 - lightness);
    return {hsv.x, room > 0 ? (hsv.z - lightness) / room : 0, lightness};
}

vec3 rgbFromHsl(const vec3& hsl) {
    const float value = hsl.z + hsl.y * std::min(hsl.z, 1 - hsl.z);
    vec3 rgb(0);
    ImGui::ColorConvertHSVtoRGB(hsl.x, value > 0 ? 2 * (1 - hsl.z / value) : 0, value, rgb.r, rgb.g, rgb.b);
    return rgb;
}

}  // namespace diptych::ui
