// The rasterizer's answer to `lightVisibility`: percentage-closer soft shadows (Fernando 2005). Each light has a layer:
// one map for a directional light, and six cube faces, three by two, for any other.
#include "scene/lighting.glsl"

layout(binding = shadowUnit) uniform sampler2DArray shadowMaps;
layout(std140, binding = shadowBlock) uniform ShadowBlock {
    GpuShadow shadows[mostShadows];
};

const int searchTaps = 6;
const int filterTaps = 12;
const int rimTaps = 4;
// In texels.
const float narrowestFilter = 1.25;
const float widestFilter = 40.0;

// The position in texels, and the depth, which is 0 far from the light.
vec3 shadowCoordinates(GpuLight light, GpuShadow shadow, vec3 position) {
    if (isType(light, directionalLight)) {
        vec3 point = (shadow.mapFromStage * vec4(position, 1.0)).xyz;
        return vec3(clamp(point.xy, 1.0, 2.0 * float(shadowFaceSize) - 1.0), max(point.z, 1e-6));
    }
    // The same axes as `cubeFace` in shadow_maps.cpp.
    vec3 offset = position - light.position;
    vec3 size = abs(offset);
    int axis = size.x > max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    offset = axis == 0 ? offset.yzx : axis == 1 ? offset.zxy : offset;
    float inverseDepth = 1.0 / max(abs(offset.z), 1e-20);
    vec2 point =
        clamp((0.5 + 0.5 * offset.xy * inverseDepth) * float(shadowFaceSize), 0.51, float(shadowFaceSize) - 0.51);
    return vec3(point + float(shadowFaceSize) * vec2(axis, offset.z < 0.0), shadow.nearPlane * inverseDepth);
}

// Taps lie on a disc that faces the light, slid along the light onto the receiver's plane so as not to shadow it.
struct Receiver {
    vec3 position;
    mat2x3 axes;
};

vec3 tapCoordinates(GpuLight light, GpuShadow shadow, Receiver receiver, vec2 offset) {
    return shadowCoordinates(light, shadow, receiver.position + receiver.axes * offset);
}

// The radius of the penumbra on the receiver, from the mean distance of what blocks the light.
float penumbra(GpuLight light, GpuShadow shadow, Receiver receiver, Incoming incoming, float widest, vec2 turn) {
    vec2 gaps = vec2(0.0);
    int count = incoming.spread > 0.0 ? searchTaps : 1;
    Spiral spiral = startSpiral(searchTaps, turn);
    do {
        vec3 tap =
            tapCoordinates(light, shadow, receiver, spiral.index == count - 1 ? vec2(0.0) : widest * pointOf(spiral));
        float blocker = texelFetch(shadowMaps, ivec3(tap.xy, light.shadow), 0).r;
        float gap = isType(light, directionalLight) ? (blocker - tap.z) * shadow.depthRange
                                                    : incoming.distance * (blocker / tap.z - 1.0);
        if (blocker > tap.z) gaps += vec2(gap, 1.0);
    } while (advance(spiral) < count);
    return gaps.y > 0.0 ? min(incoming.spread * gaps.x / gaps.y, widest) : 0.0;
}

vec3 lightVisibility(GpuLight light, Surface surface) {
    if (light.shadow < 0) return vec3(1.0);
    GpuShadow shadow = shadows[hasOneLight ? 0 : light.shadow];
    Incoming incoming = towardsLight(light, surface.position, vec3(0.0));
    float texel =
        shadow.texelSize * (isType(light, directionalLight) ? 1.0 : distance(light.position, surface.position));
    mat3 disc = axesAround(incoming.direction);
    vec3 slide = incoming.direction / max(dot(incoming.direction, surface.faceNormal), 0.2);
    Receiver receiver = Receiver(
        departure(surface, incoming.direction, true) + 1.5 * texel * surface.faceNormal,
        mat2x3(disc[0] - dot(disc[0], surface.faceNormal) * slide, disc[1] - dot(disc[1], surface.faceNormal) * slide));
    // Jimenez's interleaved gradient noise (2014) trades the bands of a wide filter for fine grain.
    vec2 turn = onCircle(
        fract(52.9829189 * fract(dot(gl_FragCoord.xy + vec2(frame.regionOffset), vec2(0.06711056, 0.00583715)))));
    float radius = narrowestFilter * texel;
    if (hasSoftLights) radius = max(radius, penumbra(light, shadow, receiver, incoming, widestFilter * texel, turn));

    Spiral spiral = startSpiral(filterTaps, turn);
    bool isSettled;
    float lit = 0.0;
    do {
        vec3 tap = tapCoordinates(light, shadow, receiver, radius * pointOf(spiral));
        // Gathering from the corner between four texels leaves no doubt which four they are.
        vec2 corner = floor(tap.xy + 0.5);
        vec4 isLit = step(textureGather(shadowMaps, vec3(corner / vec2(textureSize(shadowMaps, 0).xy), light.shadow)),
                          vec4(tap.z));
        vec2 blend = tap.xy - corner + 0.5;
        lit += mix(mix(isLit.w, isLit.z, blend.x), mix(isLit.x, isLit.y, blend.x), blend.y);
        // Most points are far from any shadow's edge: their filter is narrow, and its rim is all lit or all dark.
        isSettled = advance(spiral) == rimTaps && radius <= narrowestFilter * texel &&
                    (lit < 1e-3 || lit > float(rimTaps) - 1e-3);
    } while (!isSettled && spiral.index < filterTaps);
    return vec3(lit / float(spiral.index));
}
