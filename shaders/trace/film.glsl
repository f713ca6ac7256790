// Starts a pixel's sample, and adds its result to the running mean.
#include "common/random.glsl"
#include "trace/tiles.glsl"
#include "trace/traverse.glsl"

layout(binding = 0, rgba32f) uniform image2D colorMean;
layout(std430, binding = counterStorage) buffer CounterStorage {
    GpuCounters counters;
};

Sequence sequence;

// Seeds come from the pixel's place in the whole picture, so that regions of it join up.
Ray startSample(ivec2 pixel, out vec2 point) {
    uvec2 place = uvec2(pixel + frame.regionOffset);
    sequence = makeSequence(uint(pass.sampleIndex), place.x + (place.y << 16U) + hash(uint(settingSeed)));
    point = vec2(pixel) + (jitters ? draw(sequence) : pass.sampleOffset);
    return cameraRay(point, hasLens ? sampleDisc(draw(sequence)) : vec2(0.0));
}

vec4 withSample(vec4 mean, vec4 value) {
    return pass.sampleIndex == 0 ? value : mean + (value - mean) / float(pass.sampleIndex + 1);
}

vec3 finiteOrBlack(vec3 color) {
    return isFinite(color) ? color : vec3(0.0);
}

void finishSample(ivec2 pixel, vec4 color) {
    imageStore(colorMean, pixel, withSample(imageLoad(colorMean, pixel), vec4(finiteOrBlack(color.rgb), color.a)));
    if (!countsWork) return;
    atomicAdd(counters.rays, work.rays);
    atomicAdd(counters.nodes, work.nodes);
    atomicAdd(counters.triangles, work.triangles);
    atomicAdd(counters.unfinished, work.unfinished);
}
