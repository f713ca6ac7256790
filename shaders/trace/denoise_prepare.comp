// Takes the albedo out, blends in the last camera's light where it saw the same surface, and estimates the variance.
#include "trace/denoise_common.glsl"

layout(binding = 4) uniform sampler2D historyLight;  // w: how many samples it is worth
layout(binding = 5) uniform sampler2D historyGuide;  // the normal, and the first hit's depth
layout(binding = 0, rgba32f) writeonly uniform image2D noisy;
layout(binding = 1, rgba32f) writeonly uniform image2D nextLight;
layout(binding = 2, rgba32f) writeonly uniform image2D nextGuide;
// From the stage to the history's texture coordinates (xy over w), and its depth (z).
uniform mat4 historyFromStage;
// The most samples that the history may count for.
uniform float historyWorth;

// Returns the light summed with its weight in samples, which is in w.
vec4 reproject(ivec2 pixel, vec3 normal, float depth) {
    Ray ray = cameraRay(vec2(pixel) + 0.5);
    vec3 position = ray.origin + ray.direction * ((depth - depthOf(ray.origin)) / dot(ray.direction, frame.forward));
    vec4 before = historyFromStage * vec4(position, 1.0);
    if (historyWorth == 0.0 || before.w <= 0.0) return vec4(0.0);
    ivec2 size = textureSize(historyLight, 0);
    vec2 point = clamp(before.xy / before.w, -1.0, 2.0) * vec2(size) - 0.5;
    vec4 sum = vec4(0.0);
    for (int corner = 0; corner < 4; ++corner) {
        ivec2 texel = ivec2(floor(point)) + ivec2(corner & 1, corner >> 1);
        if (any(lessThan(texel, ivec2(0))) || any(greaterThanEqual(texel, size))) continue;
        vec2 nearness = 1.0 - abs(point - vec2(texel));
        vec4 light = texelFetch(historyLight, texel, 0);
        float match = step(0.6, sameSurface(vec4(normal, before.z), texelFetch(historyGuide, texel, 0), 1.0));
        sum += nearness.x * nearness.y * match * min(light.w, historyWorth) * vec4(light.rgb, 1.0);
    }
    return sum;
}

// The variance of one sample. A few samples say little of it, so the neighbours on the same surface add theirs.
float sampleVariance(ivec2 pixel, vec4 guide) {
    vec3 moments = vec3(0.0);
    float between = 0.0;
    for (int i = 0; i < 9; ++i) {
        ivec2 other = inRegion(pixel + ivec2(i % 3, i / 3) - 1);
        float weight = sameSurface(guide, texelFetch(guideMean, other, 0), 1.0) + 1e-9;
        float mean = luminance(lightAt(other));
        moments += weight * vec3(1.0, mean, texelFetch(albedoMean, other, 0).w);
        between += weight * mean * mean;
    }
    float pooled = moments.z / moments.x - square(moments.y / moments.x);
    float within = (moments.z - between) / moments.x * float(sampleCount) / max(float(sampleCount) - 1.0, 1.0);
    return max(sampleCount < 4 ? pooled : within, 0.0);
}

void main() {
    ivec2 pixel;
    if (!findPixel(pixel)) return;
    vec4 guide = texelFetch(guideMean, pixel, 0);
    float depth = texelFetch(sharpMean, pixel, 0).w;
    vec4 sum = float(sampleCount) * vec4(lightAt(pixel), 1.0) + reproject(pixel, guide.xyz, depth);
    imageStore(noisy, pixel, vec4(sum.rgb, sampleVariance(pixel, guide)) / sum.w);
    imageStore(nextLight, pixel, vec4(sum.rgb / sum.w, sum.w));
    imageStore(nextGuide, pixel, vec4(guide.xyz, depth));
}
