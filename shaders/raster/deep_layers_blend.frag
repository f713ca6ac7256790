// Lays the deep layers under the peeled ones, as one layer of their mean colour.
#include "common/math.glsl"
#include "common/screen_pass.glsl"

layout(binding = visibilityUnit) uniform sampler2D deepLight;
layout(binding = solidDepthUnit) uniform sampler2D deepHalvings;
layout(binding = layerUnit) uniform sampler2D layerShare;

layout(location = 0) out vec4 color;
layout(location = 1) out vec4 shareChange;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 sum = texelFetch(deepLight, pixel, 0);
    vec3 passed = exp2(-texelFetch(deepHalvings, pixel, 0).rgb);
    // Layers that hide next to nothing do not hide each other.
    float seen = sum.w > 1e-4 ? (1.0 - luminance(passed)) / sum.w : 1.0;
    vec3 share = texelFetch(layerShare, pixel, 0).rgb;
    color = sum * seen * vec4(share, luminance(share)) * pass.weight;
    shareChange = vec4(share * (passed - 1.0), 0.0);
}
