// Picks points on emissive faces.
#include "scene/surface.glsl"
#include "shading/lights.glsl"

layout(std430, binding = emitterStorage) readonly buffer EmitterStorage {
    GpuEmitter emitters[];
};

// The density over solid angle with which picking an emitter and sampling it gives this point.
float emitterDensity(Patch part, uint triangle, uint instance, vec3 direction, float reach) {
    float density = materialAt(part.material).emitterDensity;
    if (hasExactSpheres && triangle == exactSphere) {
        // Points are even over the unit sphere, and uneven scales stretch it. Its tangent patch has sides of 0.1.
        float volumeScale = abs(determinant(mat3(instanceAt(instance).stageFromMesh)));
        density *= pow(volumeScale, 2.0 / 3.0) * 0.01 / length(part.areaNormal);
    }
    return density * reach * reach / max(abs(dot(unitOr(part.areaNormal, direction), direction)), 1e-10);
}

// By its share of the power.
uint pickEmitter(float pick) {
    int low = 0;
    int high = frame.emitterCount - 1;
    do {
        int middle = (low + high) / 2;
        if (pick < emitters[middle].cumulative) {
            high = middle;
        } else {
            low = middle + 1;
        }
    } while (low < high);
    return uint(high);
}

LightSample sampleEmitter(GpuEmitter emitter, vec3 position, vec2 u) {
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
        radiance *= mapValue(map, readFinest(map, uv));
    }
    if (hasSection && dot(frame.sectionPlane, vec4(point, 1.0)) < 0.0) radiance = vec3(0.0);
    float density = emitterDensity(part, emitter.triangle, emitter.instance, direction, reach);
    return LightSample(direction, reach, radiance / max(density, 1e-20), density);
}
