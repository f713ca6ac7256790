// Averages the occlusion's 4 by 4 tile of patterns, without crossing an edge in depth.
#include "scene/frame.glsl"

layout(binding = inputUnit) uniform sampler2D occlusion;
layout(location = 0) out vec2 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = texelFetch(occlusion, pixel, 0).y;
    float allowance = 40.0 * (frame.pixelWidth + frame.pixelAngle * abs(depth));
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 16; ++i) {
        ivec2 texel = clamp(pixel + ivec2(i % 4, i / 4) - 2, ivec2(0), textureSize(occlusion, 0) - 1);
        vec2 value = texelFetch(occlusion, texel, 0).xy;
        sum += saturate(2.0 - 2.0 * abs(value.y - depth) / allowance) * vec2(value.x, 1.0);
    }
    result = vec2(sum.x / sum.y, depth);
}
