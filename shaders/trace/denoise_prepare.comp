// Blends in the last camera's light where it saw the same surface, and estimates the variance.
#include "trace/denoise_common.glsl"

layout(binding = 5) uniform sampler2D historyLight;  // w: how many samples it is worth
layout(binding = 6) uniform sampler2D historyGuide;  // the normal, and the first hit's depth
layout(binding = 0, rgba32f) writeonly uniform image2D noisy;
layout(binding = 1, rgba32f) writeonly uniform image2D nextLight;
layout(binding = 2, rgba32f) writeonly uniform image2D nextGuide;

// Returns the light summed with its weight in samples, which is in w.
vec4 reproject(ivec2 pixel, vec3 normal, float depth) {
    Ray ray = cameraRay(vec2(pixel) + 0.5);
    vec3 position = ray.origin + ray.direction * ((depth - depthOf(ray.origin)) / dot(ray.direction, frame.forward));
    vec4 before = pass.historyFromStage * vec4(position, 1.0);
    if (pass.historyWorth == 0.0 || before.w <= 0.0) return vec4(0.0);
    ivec2 size = textureSize(historyLight, 0);
    vec2 point = clamp(before.xy / before.w, -1.0, 2.0) * vec2(size) - 0.5;
    // A coarser history's samples are spread over more pixels.
    float share = min(square(float(size.y) / float(frame.regionSize.y)), 1.0);
    vec4 sum = vec4(0.0);
    for (int corner = 0; corner < 4; ++corner) {
        ivec2 texel = ivec2(floor(point)) + ivec2(corner & 1, corner >> 1);
        if (any(lessThan(texel, ivec2(0))) || any(greaterThanEqual(texel, size))) continue;
        vec2 nearness = 1.0 - abs(point - vec2(texel));
        vec4 light = texelFetch(historyLight, texel, 0);
        float match = step(0.6, sameSurface(vec4(normal, before.z), texelFetch(historyGuide, texel, 0), 1.0));
        sum += nearness.x * nearness.y * match * min(share * light.w, pass.historyWorth) * vec4(light.rgb, 1.0);
    }
    return sum;
}

// The light on the same surface in the 3 by 3 pixels around, and in w the variance of one sample of it. A pixel's own
// few samples say little of that.
vec4 neighborhood(ivec2 pixel, vec4 guide) {
    vec4 light = vec4(0.0);
    vec2 squares = vec2(0.0);  // of the samples, and of the pixels' means
    for (int i = 0; i < 9; ++i) {
        ivec2 other = inRegion(pixel + ivec2(i % 3, i / 3) - 1);
        float weight = sameSurface(guide, texelFetch(guideMean, other, 0), 1.0) + 1e-6;
        vec4 mean = texelFetch(lightMean, other, 0);
        light += weight * mean;
        squares += weight * vec2(texelFetch(albedoMean, other, 0).w, square(luminance(mean.rgb)) / max(mean.w, 1e-20));
    }
    float total = max(light.w, 1e-20);
    float pooled = squares.x / total - square(luminance(light.rgb) / total);
    float within = (squares.x - squares.y) / total * float(pass.sampleCount) / max(float(pass.sampleCount) - 1.0, 1.0);
    return vec4(light.rgb / total, max(pass.sampleCount < 4 ? pooled : within, 0.0));
}

void main() {
    ivec2 pixel;
    if (!findPixel(pixel)) return;
    vec4 guide = texelFetch(guideMean, pixel, 0);
    float depth = texelFetch(sharpMean, pixel, 0).w;
    vec4 around = neighborhood(pixel, guide);
    vec4 own = texelFetch(lightMean, pixel, 0);
    // At an edge, none of the pixel's samples may have met the surface.
    vec4 sum = own.w > 0.0 ? float(pass.sampleCount) * own / own.w : vec4(around.rgb, 1.0);
    sum += reproject(pixel, guide.xyz, depth);
    // A lone bright sample shows in the pixel's own variance, which lets the filter spread it.
    float ownVariance =
        own.w > 0.0 ? texelFetch(albedoMean, pixel, 0).w / own.w - square(luminance(own.rgb) / own.w) : 0.0;
    imageStore(noisy, pixel, vec4(sum.rgb, max(around.w, ownVariance)) / sum.w);
    imageStore(nextLight, pixel, vec4(sum.rgb / sum.w, sum.w));
    imageStore(nextGuide, pixel, vec4(guide.xyz, depth));
}
