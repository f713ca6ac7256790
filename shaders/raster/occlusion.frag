// Screen-space ambient occlusion at half resolution, after McGuire and others' Alchemy (2011). The ground takes part.
#include "common/screen_pass.glsl"
#include "raster/targets.glsl"
#include "scene/ground.glsl"

layout(binding = inputUnit) uniform DepthSampler depthBuffer;
layout(location = 0) out vec2 result;

const int tapCount = 12;

// w is 0 where there is nothing.
vec4 positionAt(ivec2 pixel) {
    float stored = texelFetch(depthBuffer, clamp(pixel, ivec2(0), frame.regionSize - 1), 0).r;
    Ray ray = cameraRay(vec2(pixel) + pass.sampleOffsets[0].xy);
    float linear = (stored - frame.depthToClip.x) / frame.depthToClip.y;
    float depth = isPerspective() ? 1.0 / max(linear, 1e-20) : linear;
    float reach =
        stored > 0.0 ? (depth - depthOf(ray.origin)) / dot(ray.direction, frame.forward) : groundDistance(ray);
    bool isKnown = reach < huge && all(greaterThanEqual(pixel, ivec2(0))) && all(lessThan(pixel, frame.regionSize));
    return vec4(ray.origin + min(reach, 1e15) * ray.direction, isKnown);
}

// The shorter of the steps to the two neighbours, since the longer may cross an edge. Zero if neither is there.
vec3 tangentAt(ivec2 pixel, ivec2 way, vec3 position) {
    vec4 ahead = positionAt(pixel + way);
    vec4 behind = positionAt(pixel - way);
    bool takesAhead =
        behind.w == 0.0 || (ahead.w > 0.0 && distance(ahead.xyz, position) < distance(behind.xyz, position));
    return takesAhead ? ahead.w * (ahead.xyz - position) : position - behind.xyz;
}

void main() {
    ivec2 pixel = 2 * ivec2(gl_FragCoord.xy);
    vec4 center = positionAt(pixel);
    float depth = depthOf(center.xyz);
    vec3 normal =
        unitOr(cross(tangentAt(pixel, ivec2(1, 0), center.xyz), tangentAt(pixel, ivec2(0, 1), center.xyz)), vec3(0.0));
    float pixelSize = frame.pixelWidth + frame.pixelAngle * depth;
    float pixels = min(min(0.12 * float(frame.pictureSize.y), float(occlusionReach)), 0.5 * frame.radius / pixelSize);
    // Sixteen turns in a 4 by 4 tile, which the blur then averages.
    ivec2 cell = (ivec2(gl_FragCoord.xy) + frame.regionOffset / 2) & 3;
    float phase = float(cell.x + 4 * cell.y);
    vec2 turn = onCircle(phase * 7.0 / 16.0) * (0.7 + 0.3 * phase / 16.0);

    float hidden = 0.0;
    for (Spiral spiral = startSpiral(tapCount, turn); spiral.index < tapCount; advance(spiral)) {
        vec2 offset = pointOf(spiral);
        vec4 tap = positionAt(pixel + ivec2(round(pixels * length(offset) * offset)));
        vec3 path = (tap.xyz - center.xyz) / (pixels * pixelSize);
        // The bias keeps a flat or convex surface fully open, for all the error in its normal.
        float rise = max(dot(path, normal) * inversesqrt(dot(path, path) + 1e-3) - 0.15, 0.0);
        hidden += tap.w * rise * saturate(1.0 - 0.3 * dot(path, path));
    }
    result = vec2(center.w > 0.0 ? 1.0 / (1.0 + 5.0 * hidden / float(tapCount)) : 1.0, depth);
}
