// The rasterizer's answer to `lightVisibility`: percentage-closer soft shadows (Fernando 2005). A directional light has
// a layer for each of its windows. Any other has one layer of six cube faces, three by two.
#include "scene/lighting.glsl"

layout(binding = shadowUnit) uniform sampler2DArray shadowMaps;

layout(std140, binding = shadowBlock) uniform ShadowBlock {
    GpuShadow shadows[mostShadows];
};

const int searchTaps = 5;
const int filterTaps = 12;
const int rimTaps = 3;
// In texels.
const float narrowestFilter = 1.25;
const float clearance = 2.0;

// The map that serves one point.
struct ShadowMap {
    int layer;
    float texel;  // Its width at that point.
    float widest;
    float nearPlane;
    mat3 lightFromStage;
    vec3 middle;
    float depthRange;
};

// Of a directional light's maps, the finest that holds the point and a filter around it.
ShadowMap shadowMapAt(GpuLight light, vec3 position) {
    GpuShadow shadow = shadows[hasOneLight ? 0 : light.shadow];
    float texel = 2.0 * distance(light.position, position) / float(shadowFaceSize);
    ShadowMap map = ShadowMap(shadow.layers[0], texel, widestFilter * texel, shadow.nearPlane,
                              mat3(shadow.lightFromStage), vec3(0.0), 0.0);
    if (!isType(light, directionalLight)) return map;
    vec3 point = position * map.lightFromStage;
    for (int i = 0; i < (hasFineShadowMaps ? mostSunMaps : 1); ++i) {
        vec4 window = shadow.windows[i];
        vec3 offset = abs(point - window.xyz);
        if (i > 0 &&
            (max(offset.x, offset.y) >= window.w - shadow.widestFilters[i] || offset.z > 0.45 * shadow.depthRanges[i]))
            continue;
        map.layer = shadow.layers[i];
        map.texel = window.w / float(shadowFaceSize);
        map.widest = shadow.widestFilters[i];
        map.middle = window.xyz;
        map.depthRange = shadow.depthRanges[i];
    }
    return map;
}

// The position in texels, and the depth, which is 0 far from the light.
vec3 shadowCoordinates(GpuLight light, ShadowMap map, vec3 position) {
    float side = float(shadowFaceSize);
    if (isType(light, directionalLight)) {
        vec3 point = (position * map.lightFromStage - map.middle) * (1.0 / vec3(map.texel, map.texel, map.depthRange));
        return vec3(clamp(point.xy + side, 1.0, 2.0 * side - 1.0), max(point.z + 0.5, 1e-6));
    }
    // The same axes as `cubeFace` in shadow_maps.cpp.
    vec3 offset = position - light.position;
    vec3 size = abs(offset);
    int axis = size.x > max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    offset = axis == 0 ? offset.yzx : axis == 1 ? offset.zxy : offset;
    float inverseDepth = 1.0 / max(abs(offset.z), 1e-20);
    vec2 point = clamp((0.5 + 0.5 * offset.xy * inverseDepth) * side, 0.51, side - 0.51);
    return vec3(point + side * vec2(axis, offset.z < 0.0), map.nearPlane * inverseDepth);
}

// Taps lie on a disc that faces the light, slid along the light onto the receiver's plane so as not to shadow it.
struct Receiver {
    vec3 position;
    mat2x3 axes;
};

Receiver receiverOf(Surface surface, vec3 toLight, float texel) {
    vec3 normal = surface.faceNormal;
    // The way to the eye is clear, so stepping off the surface along that never crosses a wall that meets it.
    float eyeCosine = dot(surface.toEye, normal);
    float reach = min(clearance * texel / max(eyeCosine, 0.25), 0.5 * abs(surface.distance));
    vec3 lift = reach * surface.toEye + (clearance * texel - reach * eyeCosine) * normal;
    // Under grazing light the disc's shadow on the plane is cut short, rather than let taps leave the plane.
    vec3 across = unitOr(cross(normal, toLight), axesAround(normal)[0]);
    vec3 along = cross(across, normal) / max(dot(toLight, normal), 0.2);
    return Receiver(departure(surface, toLight, true) + lift, mat2x3(across, along));
}

vec3 tapCoordinates(GpuLight light, ShadowMap map, Receiver receiver, vec2 offset) {
    return shadowCoordinates(light, map, receiver.position + receiver.axes * offset);
}

// The depths of the four texels around a tap. Gathering from the corner between them leaves no doubt which they are.
vec4 depthsAround(ShadowMap map, vec3 tap) {
    return textureGather(shadowMaps, vec3(floor(tap.xy + 0.5) / vec2(textureSize(shadowMaps, 0).xy), map.layer));
}

// How far above a tap something of this depth lies, where the light's spread would scale that to a penumbra.
float gapTo(float depth, vec3 tap, GpuLight light, ShadowMap map, Incoming incoming) {
    return isType(light, directionalLight) ? (depth - tap.z) * map.depthRange
                                           : incoming.distance * (depth / tap.z - 1.0);
}

// The gap to the nearest thing that blocks the point's own texels, or `huge`.
float ownGap(GpuLight light, ShadowMap map, Receiver receiver, Incoming incoming) {
    vec3 tap = tapCoordinates(light, map, receiver, vec2(0.0));
    vec4 depths = depthsAround(map, tap);
    depths = mix(vec4(2.0), depths, greaterThan(depths, tap.zzzz));
    float nearest = min(min(depths.x, depths.y), min(depths.z, depths.w));
    return nearest < 2.0 ? gapTo(nearest, tap, light, map, incoming) : huge;
}

// The radius of the penumbra on the receiver, from the mean distance of what blocks the light. A wall that stands right
// by the point keeps its shadow hard, whatever lies higher up.
float penumbra(GpuLight light, ShadowMap map, Receiver receiver, Incoming incoming, vec2 turn, float own) {
    vec2 gaps = own < huge ? vec2(own, 1.0) : vec2(0.0);
    Spiral spiral = startSpiral(searchTaps + 1, turn);
    do {
        vec3 tap = tapCoordinates(light, map, receiver, map.widest * pointOf(spiral));
        float gap = gapTo(texelFetch(shadowMaps, ivec3(tap.xy, map.layer), 0).r, tap, light, map, incoming);
        if (gap > 0.0) gaps += vec2(gap, 1.0);
    } while (advance(spiral) < searchTaps && incoming.spread > 0.0);
    return min(incoming.spread * min(gaps.x / max(gaps.y, 1.0), own), map.widest);
}

vec3 lightVisibility(GpuLight light, Surface surface) {
    if (light.shadow < 0) return vec3(1.0);
    ShadowMap map = shadowMapAt(light, surface.position);
    Incoming incoming = towardsLight(light, surface.position, vec3(0.0));
    Receiver receiver = receiverOf(surface, incoming.direction, map.texel);

    // Jimenez's interleaved gradient noise (2014) trades the bands of a wide filter for fine grain.
    vec2 turn = onCircle(
        fract(52.9829189 * fract(dot(gl_FragCoord.xy + vec2(frame.regionOffset), vec2(0.06711056, 0.00583715)))));
    float narrowest = narrowestFilter * map.texel;
    float radius = narrowest;
    float gap = ownGap(light, map, receiver, incoming);
    // Grazing light is dim, and there a wide filter cannot tell the receiver from a wall that meets it.
    float cosine = dot(incoming.direction, surface.faceNormal);
    if (hasSoftLights)
        radius = max(radius, smoothstep(0.1, 0.3, cosine) * penumbra(light, map, receiver, incoming, turn, gap));

    // Where the map sees well past the receiver's plane, the receiver has ended, as a room does at its corner. A point
    // in shadow gets no light from there. The ground is in no map, and never ends.
    bool mayEnd = gap < huge && surface.part.rounding > 0.0;
    float past = mayEnd ? (radius + 4.0 * map.texel) / max(cosine, 0.2) : huge;

    Spiral spiral = startSpiral(filterTaps, turn);
    bool isSettled;
    vec2 sums = vec2(0.0);  // Of the taps that are lit, and of those that count.
    do {
        vec3 tap = tapCoordinates(light, map, receiver, radius * pointOf(spiral));
        vec4 depths = depthsAround(map, tap);
        vec2 blend = fract(tap.xy + 0.5);
        float lowest =
            tap.z - past * (isType(light, directionalLight) ? 1.0 / map.depthRange : tap.z / incoming.distance);
        vec4 weights = vec4(1.0 - blend.x, blend.x, blend.x, 1.0 - blend.x) * vec4(blend.yy, 1.0 - blend.yy) *
                       float(all(greaterThanEqual(depths, vec4(lowest))));
        sums += weights * mat2x4(step(depths, vec4(tap.z)), vec4(1.0));
        // Most points are far from any shadow's edge: their filter is narrow, and its rim is all lit or all dark.
        isSettled =
            advance(spiral) == rimTaps && radius <= narrowest && (sums.x < 1e-3 || sums.x > float(rimTaps) - 1e-3);
    } while (!isSettled && spiral.index < filterTaps);

    // The narrowest filter only smooths texels, and must do so outside the shadow, or light would leak under a wall.
    float leak = 0.7 * square(narrowest / radius);
    return vec3(saturate((sums.x / max(sums.y, 1e-6) - leak) / (1.0 - leak)));
}
