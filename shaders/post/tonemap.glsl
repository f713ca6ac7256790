// Each takes linear light to linear display values from 0 to 1.
#include "common/math.glsl"

// True colours up to 0.76, then the soft shoulder of Khronos PBR Neutral (2024).
vec3 naturalTonemap(vec3 color) {
    const float shoulder = 0.76;
    const float desaturation = 0.15;
    float peak = maxComponent(color);
    if (peak < shoulder) return color;
    float newPeak = 1.0 - square(1.0 - shoulder) / (peak + 1.0 - 2.0 * shoulder);
    return mix(vec3(newPeak), color * (newPeak / peak), 1.0 / (desaturation * (peak - newPeak) + 1.0));
}

// Khronos PBR Neutral whole. It first takes off the 4% that a glossy surface reflects, which crushes a matte one.
vec3 neutralTonemap(vec3 color) {
    float least = min(color.r, min(color.g, color.b));
    return naturalTonemap(color - (least < 0.08 ? least - 6.25 * least * least : 0.04));
}

// Stephen Hill's fit of the ACES reference and output transforms, brightened so that mid grey stays about mid grey.
vec3 acesTonemap(vec3 color) {
    const mat3 inward = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 outward = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    vec3 v = inward * (color / 0.6);
    return outward * ((v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.4329510) + 0.238081));
}

// Troy Sobotka's AgX, with Benjamin Wrensch's polynomial for its curve.
vec3 agxTonemap(vec3 color) {
    const mat3 inset = mat3(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224, 0.079166, 0.879143);
    const vec2 stops = vec2(-12.47393, 4.026069);
    vec3 x = clamp((log2(max(inset * color, 1e-10)) - stops.x) / (stops.y - stops.x), 0.0, 1.0);
    vec3 curve = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return pow(max(inverse(inset) * curve, 1e-10), vec3(2.2));
}

vec3 tonemap(vec3 color) {
    color = clamp(color * exp2(settingExposure), 0.0, 1e9);
    if (tonemapKind == TonemapNatural) color = naturalTonemap(color);
    if (tonemapKind == TonemapNeutral) color = neutralTonemap(color);
    if (tonemapKind == TonemapAces) color = acesTonemap(color);
    if (tonemapKind == TonemapAgx) color = agxTonemap(color);
    return clamp(color, 0.0, 1.0);
}
