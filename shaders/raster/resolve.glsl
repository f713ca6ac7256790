// What the passes that shade the visibility buffer share.
#include "common/screen_pass.glsl"
#include "post/display.glsl"
#include "raster/shadow_maps.glsl"
#include "raster/targets.glsl"

layout(binding = visibilityUnit) uniform VisibilitySampler visibility;
// At half resolution: how open the surroundings are, and the depth at which that holds.
layout(binding = occlusionUnit) uniform sampler2D occlusion;
// The share of the light from here that the see-through layers in front let pass.
layout(binding = layerUnit) uniform sampler2D layerShare;

layout(early_fragment_tests) in;
layout(location = 0) out vec4 color;

uvec2 visibleAt(int index) {
    return texelFetch(visibility, ivec2(gl_FragCoord.xy), index).xy;
}

vec2 samplePoint(int index) {
    return floor(gl_FragCoord.xy) + pass.sampleOffsets[sampleCount == 1 ? 0 : index].xy;
}

// Of the four nearest values, those at the right depth count.
float opennessAt(float depth) {
    if (!hasOcclusion) return 1.0;
    vec2 point = gl_FragCoord.xy / 2.0 - 0.25;
    vec2 sum = vec2(1e-3);
    for (int corner = 0; corner < 4; ++corner) {
        vec2 texel = floor(point) + vec2(corner & 1, corner >> 1);
        vec2 value = texelFetch(occlusion, clamp(ivec2(texel), ivec2(0), textureSize(occlusion, 0) - 1), 0).xy;
        vec2 nearness = 1.001 - abs(point - texel);
        float misfit = abs(value.y - depth) / (8.0 * (frame.pixelWidth + frame.pixelAngle * abs(depth)));
        sum += nearness.x * nearness.y / (1.0 + misfit) * vec2(value.x, 1.0);
    }
    return sum.x / sum.y;
}

vec3 shareHere() {
    return hasLayers ? texelFetch(layerShare, ivec2(gl_FragCoord.xy), 0).rgb : vec3(1.0);
}

// `value` is summed over the pixel's samples.
void writeColor(vec4 value) {
    vec3 share = shareHere();
    color = value * vec4(share, luminance(share)) * (pass.weight / float(sampleCount));
    if (writesDisplay) color = displayedLight(value);
}
