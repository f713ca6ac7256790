// Picks a direction towards each of the path tracer's three sources of light, and gives the density of that choice.
#include "common/random.glsl"
#include "scene/environment.glsl"
#include "scene/light_list.glsl"
#include "scene/surface.glsl"

layout(binding = distributionUnit) uniform sampler2D panoramaDistribution;
layout(std430, binding = emitterStorage) readonly buffer EmitterStorage {
    GpuEmitter emitters[];
};

// Picks one light, in proportion to what it could give the point (Chao 1982).
LightSample sampleLights(vec3 position, vec3 normal, float pick, vec2 u) {
    if (hasOneLight) return sampleLight(lightAt(0), position, u);
    int chosen = 0;
    float chosenWeight = 0.0;
    float total = 0.0;
    int index = 0;
    do {
        Incoming incoming = incomingLight(lightAt(index), position);
        // Never zero for facing away: part of a large light may show, and frosted glass sees both sides.
        float weight =
            luminance(incoming.intensity) * (max(dot(incoming.direction, normal), 0.0) + 0.05 + incoming.spread);
        total += weight;
        if (choose(pick, weight / max(total, 1e-30))) {
            chosen = index;
            chosenWeight = weight;
        }
    } while (++index < lightCount());
    LightSample result = sampleLight(lightAt(chosen), position, u);
    // The density leaves this choice out. Any weights that sum to 1 are right, and scattered rays need not repeat it.
    result.weight *= total / max(chosenWeight, 1e-30);
    return result;
}

// The density over solid angle with which `sampleEmitters` picks this point.
float emitterDensity(Patch part, uint triangle, uint instance, vec3 direction, float reach) {
    float density = materialAt(part.material).emitterDensity;
    if (hasExactSpheres && triangle == exactSphere) {
        // Points are even over the unit sphere, and uneven scales stretch it. Its tangent patch has sides of 0.1.
        float volumeScale = abs(determinant(mat3(instanceAt(instance).stageFromMesh)));
        density *= pow(volumeScale, 2.0 / 3.0) * 0.01 / length(part.areaNormal);
    }
    return density * reach * reach / max(abs(dot(unitOr(part.areaNormal, direction), direction)), 1e-10);
}

LightSample sampleEmitters(vec3 position, float pick, vec2 u) {
    int low = 0;
    int high = emitters.length() - 1;
    do {
        int middle = (low + high) / 2;
        if (pick < emitters[middle].cumulative) {
            high = middle;
        } else {
            low = middle + 1;
        }
    } while (low < high);
    GpuEmitter emitter = emitters[high];
    Patch part = patchOf(instanceAt(emitter.instance), emitter.triangle, sampleCap(u, -1.0));
    if (!hasExactSpheres || emitter.triangle != exactSphere) part.weights = sampleTriangle(u);

    vec3 point = part.corners * part.weights;
    float reach = max(distance(point, position), 1e-15);
    vec3 direction = (point - position) / reach;
    vec2 uv = part.uvs * part.weights;
    GpuMaterial stored = materialAt(part.material);
    vec3 radiance = stored.emission * opacityAt(stored, uv);
    if (hasBits(mapSlots & stored.flags, 1U << emissionSlot) && settingTextures) {
        GpuMap map = mapIn(stored, emissionSlot);
        radiance *= mapValue(map, readMap(map, uv, 0.0));
    }
    if (hasSection && dot(frame.sectionPlane, vec4(point, 1.0)) < 0.0) radiance = vec3(0.0);
    float density = emitterDensity(part, emitter.triangle, emitter.instance, direction, reach);
    return LightSample(direction, reach, radiance / max(density, 1e-20), density);
}

// The cumulative distribution at `index` steps of `way` from `start`.
float cumulativeAt(ivec2 start, ivec2 way, int index) {
    return index < 0 ? 0.0 : texelFetch(panoramaDistribution, start + index * way, 0).r;
}

// Inverts a cumulative distribution of `count` steps, to a position from 0 to `count`.
float invertDistribution(ivec2 start, ivec2 way, int count, float u) {
    ivec2 span = ivec2(-1, count - 1);
    vec2 values = vec2(0.0, 1.0);
    do {
        int middle = (span.x + span.y) >> 1;
        float value = cumulativeAt(start, way, middle);
        if (u < value) {
            span.y = middle;
            values.y = value;
        } else {
            span.x = middle;
            values.x = value;
        }
    } while (span.y - span.x > 1);
    return float(span.y) + clamp((u - values.x) / (values.y - values.x), 1e-3, 0.999);
}

float panoramaDensity(vec2 uv) {
    ivec2 size = textureSize(panoramaDistribution, 0) - ivec2(1, 0);
    ivec2 texel = min(ivec2(uv * vec2(size)), size - 1);
    float row =
        cumulativeAt(ivec2(size.x, 0), ivec2(0, 1), texel.y) - cumulativeAt(ivec2(size.x, 0), ivec2(0, 1), texel.y - 1);
    float column = cumulativeAt(ivec2(0, texel.y), ivec2(1, 0), texel.x) -
                   cumulativeAt(ivec2(0, texel.y), ivec2(1, 0), texel.x - 1);
    return row * column * float(size.x * size.y) / (2.0 * pi * pi * max(sin(pi * uv.y), 1e-6));
}

LightSample samplePanorama(vec2 u) {
    ivec2 size = textureSize(panoramaDistribution, 0) - ivec2(1, 0);
    float y = invertDistribution(ivec2(size.x, 0), ivec2(0, 1), size.y, u.y);
    vec2 uv = vec2(invertDistribution(ivec2(0, int(y)), ivec2(1, 0), size.x, u.x), y) / vec2(size);
    float density = panoramaDensity(uv);
    vec3 radiance = frame.environmentScale * textureLod(panorama, uv, 0.0).rgb;
    return LightSample(panoramaDirection(uv) * mat3(frame.environmentFromStage), huge, radiance / max(density, 1e-20),
                       density);
}
