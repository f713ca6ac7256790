#include "common/comparison.hpp"

#include <fmt/format.h>

#include <cmath>

#include "diptych/core/strings.hpp"
#include "diptych/settings/values.hpp"

namespace diptych {

void applyStep(ComparisonStep step, Settings& raster, Settings& traced) {
    using enum ComparisonStep;
    raster.renderer = RendererKind::Raster;
    raster.shadows = step >= Shadows;
    raster.reflections = step >= Reflection;
    raster.refraction = step >= Refraction;
    // The rasterizer's stand-in for indirect light.
    raster.ambientOcclusion = step >= Indirect;
    if (step >= Indirect) raster.shading = Shading::Pbr;
    traced = raster;
    traced.renderer = step >= Indirect ? RendererKind::Path : RendererKind::Whitted;
}

std::optional<ComparisonStep> stepOf(const Settings& raster, const Settings& traced) {
    for (std::size_t index = 0; index < comparisonStepNames.size(); ++index) {
        Settings left = raster;
        Settings right = traced;
        applyStep(static_cast<ComparisonStep>(index), left, right);
        if (left == raster && right == traced) return static_cast<ComparisonStep>(index);
    }
    return std::nullopt;
}

std::string captionOf(const Settings& settings) {
    constexpr std::array renderers{"Raster", "Whitted", "Path traced"};
    std::string caption = renderers.at(static_cast<std::size_t>(settings.renderer));
    const std::string shading =
        settings.shading == Shading::Pbr ? "PBR" : formatSetting(findSetting("shading"), settings);
    if (settings.renderer != RendererKind::Path) caption.append(", ").append(capitalized(shading));
    if (settings.pass != Pass::Color) caption.append(", ").append(formatSetting(findSetting("pass"), settings));
    if (settings.draw != Draw::Solid) caption.append(", ").append(formatSetting(findSetting("draw"), settings));
    if (!settings.shadows) caption += ", no shadows";
    return caption;
}

std::string describe(const Difference& difference) {
    const std::string psnr = std::isfinite(difference.psnr) ? fmt::format("{:.1f} dB", difference.psnr) : "infinite";
    return fmt::format("FLIP {:.4f}    RMSE {:.4f}    PSNR {}", difference.flip, difference.rmse, psnr);
}

}  // namespace diptych
