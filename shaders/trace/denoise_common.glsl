// The denoiser follows SVGF (Schied and others 2017): it filters the light on surfaces rather than their colour, which
// keeps textures sharp, and filters less where the variance is low, so that it fades as samples gather.
#include "trace/tiles.glsl"

// trace/features.glsl says what these hold.
layout(binding = 0) uniform sampler2D colorMean;
layout(binding = 1) uniform sampler2D albedoMean;
layout(binding = 2) uniform sampler2D guideMean;
layout(binding = 3) uniform sampler2D sharpMean;
layout(binding = 4) uniform sampler2D lightMean;

ivec2 inRegion(ivec2 pixel) {
    return clamp(pixel, ivec2(0), frame.regionSize - 1);
}

// From 0 to 1: how likely two guides, `pixels` apart, are of one surface.
float sameSurface(vec4 guide, vec4 other, float pixels) {
    vec3 turn = guide.xyz - other.xyz;
    // A surface may slope away by some pixels' widths for each pixel.
    float allowance = 12.0 * pixels * (frame.pixelWidth + frame.pixelAngle * guide.w) + 1e-30;
    return other.w > 0.0 ? exp(-12.0 * dot(turn, turn) - abs(guide.w - other.w) / allowance) : 0.0;
}
