// Each work group sums the squared relative errors of one sample over its share of the pixels, and counts them.
#include "scene/frame.glsl"

const uint groupSize = 64U;
layout(local_size_x = groupSize) in;

// trace/features.glsl says what these hold.
layout(binding = 0) uniform sampler2D colorMean;
layout(binding = 1) uniform sampler2D albedoMean;
layout(binding = 4) uniform sampler2D lightMean;

layout(std430, binding = counterStorage) writeonly buffer SumStorage {
    vec2 sums[];
};

// Noise in pixels darker than this is judged against it.
const float darkest = 0.05;

shared vec2 laneSums[groupSize];

void main() {
    vec2 sum = vec2(0.0);
    int pixels = frame.regionSize.x * frame.regionSize.y;
    for (int index = int(gl_GlobalInvocationID.x); index < pixels; index += int(gl_NumWorkGroups.x * groupSize)) {
        ivec2 pixel = ivec2(index % frame.regionSize.x, index / frame.regionSize.x);
        vec4 light = texelFetch(lightMean, pixel, 0);
        // Both terms are times the squared weight, which turns light into colour.
        float variance = texelFetch(albedoMean, pixel, 0).w * light.w - square(luminance(light.rgb));
        float brightness = max(luminance(texelFetch(colorMean, pixel, 0).rgb), darkest);
        if (light.w > 0.0) sum += vec2(max(variance, 0.0) / square(brightness), 1.0);
    }
    laneSums[gl_LocalInvocationIndex] = sum;
    memoryBarrierShared();
    barrier();
    if (gl_LocalInvocationIndex != 0U) return;
    for (uint lane = 1U; lane < groupSize; ++lane) sum += laneSums[lane];
    sums[gl_WorkGroupID.x] = sum;
}
