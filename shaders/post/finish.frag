// Lays the lines and points over a renderer's picture and, unless `keepsLinear`, makes it fit to look at.
#include "common/screen_pass.glsl"
#include "post/display.glsl"
#include "raster/targets.glsl"
#include "scene/frame.glsl"
#include "shared/heat.h"

layout(binding = inputUnit) uniform sampler2D picture;
layout(binding = inputUnit + 1U) uniform ColorSampler overlay;
layout(location = 0) out vec4 color;

// In sRGB.
vec3 passColor(vec3 value) {
    switch (settingPass) {
        case PassNormal:
        case PassFaceNormal: return 0.5 + 0.5 * value;
        case PassDepth:
            return vec3(
                mix(1.0, 0.1, saturate((value.x - pass.depthRange.x) / (pass.depthRange.y - pass.depthRange.x))));
        case PassPosition: return 0.5 + 0.5 * (value - frame.center) / frame.radius;
        case PassUv: return vec3(fract(value.xy), 0.0);
        case PassMaterial:
        case PassObject:
        case PassTriangle: return labelColor(uint(value.x));
        case PassOverdraw: return heatColor(value.x / 8.0);
        case PassCost: return heatColor(value.x / 50.0);
        default: return srgbFromLinear(clamp(value, 0.0, 1.0));
    }
}

void main() {
    // A tracer in motion hands over a smaller picture.
    color = isEnlarged ? textureLod(picture, gl_FragCoord.xy / vec2(frame.regionSize), 0.0)
                       : texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
    if (hasOverlay) {
        vec4 over = vec4(0.0);
        for (int i = 0; i < sampleCount; ++i)
            over += texelFetch(overlay, ivec2(gl_FragCoord.xy), i) / float(sampleCount);
        color = over + (1.0 - over.a) * color;
    }
    color.a = saturate(color.a);
    if (!keepsLinear)
        color = showsColor || showsTerms ? displayedLight(color) : displayed(passColor(straightColor(color)), color.a);
}
