#include "common/color.glsl"
#include "post/tonemap.glsl"

// Colours are multiplied by alpha so far; PNG files and ImGui want them not to be.
vec3 straightColor(vec4 color) {
    return color.rgb / max(color.a, 1e-4);
}

// `encoded` is straight sRGB. Unless the background is to be transparent, it is seen over black.
vec4 displayed(vec3 encoded, float alpha) {
    return settingTransparent ? vec4(encoded, alpha) : vec4(encoded * alpha, 1.0);
}

vec4 displayedLight(vec4 color) {
    return displayed(srgbFromLinear(tonemap(straightColor(color))), color.a);
}
