// Whitted 1980: direct light at each hit, and a tree of mirror and glass rays. With `isRandom` the rays are
// distributed over lights, facets and the lens (Cook, Porter and Carpenter 1984).
#include "scene/ground_lighting.glsl"
#include "shading/bsdf.glsl"
#include "trace/shadow_rays.glsl"

struct Branch {
    Ray ray;
    Cone cone;
    vec3 weight;
    int bounces;  // 0 until the ray has turned.
    uint kind;
};

const bool hasBranches = hasMirrors || hasGlass || hasSeeThrough;
const int mostWaiting = hasGlass || (hasMirrors && hasSeeThrough) ? 10 : 1;
// Bounds a dispatch's time, whatever the threshold. Rays that go straight through count as layers instead.
const int mostRays = 160;

Branch waiting[mostWaiting];
int waitingCount = 0;

bool matters(vec3 weight) {
    return maxComponent(weight) > settingThreshold;
}

// Makes the stronger of two branches the next to follow, and has the other wait. If too many wait already, its
// weight goes to the stronger one, so that no light is lost.
void keepStronger(inout Branch next, Branch other) {
    if (maxComponent(other.weight) > maxComponent(next.weight)) {
        Branch stronger = other;
        other = next;
        next = stronger;
    }
    if (!matters(other.weight)) return;
    if (waitingCount < mostWaiting) {
        waiting[waitingCount++] = other;
    } else {
        next.weight += other.weight;
    }
}

// Replaces `branch` with the next one that the surface sends on, and returns any light that needs no ray.
vec3 branchOut(Surface surface, Hit hit, inout Branch branch) {
    Material material = surface.material;
    vec3 normal = opticalNormal(surface);
    vec3 facet = normal;
    if (hasBlur && isRandom && material.blur > 0.0)
        facet = sampleGgxFacet(normal, surface.toEye, ggxAlpha(material.blur), draw(sequence));
    bool mayBounce = branch.bounces < settingBounces;
    Optics optics = opticsOf(material, dot(facet, surface.toEye), surface.isFront, mayBounce && bendsRays(material));

    Cone cone = coneAfter(surface, branch.cone, 0.0);
    vec3 weight = branch.weight;
    int bounces = branch.bounces + 1;
    branch = Branch(beyond(branch.ray, hit), branch.cone, weight * optics.through, branch.bounces, throughRayKind);
    if (hasGlass) {
        vec3 direction =
            foldedTowards(refracted(surface.toEye, facet, relativeIndex(material, surface.isFront)), -normal);
        keepStronger(branch, Branch(rayFrom(surface, direction, false), cone, weight * optics.refracted, bounces,
                                    refractedRayKind));
    }
    if (!hasMirrors && !hasGlass) return vec3(0.0);
    if (!mayBounce || !settingReflections) return weight * optics.reflected * mirroredEnvironment(surface);
    vec3 direction = foldedTowards(reflect(-surface.toEye, facet), surface.faceNormal);
    keepStronger(branch,
                 Branch(rayFrom(surface, direction, true), cone, weight * optics.reflected, bounces, reflectedRayKind));
    return vec3(0.0);
}

// Decides whether a surface traces shadow rays. A hole needs none, and deep layers take turns by what they add.
void shareShadows(Surface surface, vec3 weight, int layers, inout float addedSince) {
    Material material = surface.material;
    addedSince += maxComponent(weight * material.opacity * (1.0 - material.transmission));
    bool isFaint = layers > layersWithOwnShadows && addedSince < 1.0 / 16.0 &&
                   (material.opacity < 1.0 || material.transmission != vec3(0.0));
    recallsShadows = material.opacity == 0.0 || isFaint;
    if (!recallsShadows) addedSince = 0.0;
}

void main() {
    ivec2 pixel;
    if (!findPixel(pixel)) return;
    vec2 point;
    Ray first = startSample(pixel, point);
    Branch branch = Branch(first, cameraCone(), vec3(1.0), 0, cameraRayKind);
    vec3 color = vec3(0.0);
    vec3 backgroundShare = vec3(0.0);
    int rayCount = 0;
    int layers = 0;
    float addedSinceShadows = 0.0;
    do {
        bool isFromCamera = branch.bounces == 0;
        Hit hit = castRay(branch.ray, branch.kind, isFromCamera);
        if (isFound(hit)) {
            Surface surface = surfaceAt(hit, branch.ray, branch.cone);
            if (hasSeeThrough) shareShadows(surface, branch.weight, layers, addedSinceShadows);
            color +=
                branch.weight * shade(surface, isFromCamera ? viewpointOf(first) : vec4(branch.ray.origin, 1.0), 1.0);
            if (hasBranches) color += branchOut(surface, hit, branch);
        } else {
            if (isFromCamera) backgroundShare = branch.weight;
            if (hasBranches && !isFromCamera) color += branch.weight * environmentRadiance(branch.ray.direction);
            branch.weight = vec3(0.0);
        }
        if (!matters(branch.weight) && waitingCount > 0) branch = waiting[--waitingCount];
        layers += int(branch.kind == throughRayKind);
        rayCount += int(branch.kind != throughRayKind);
    } while (hasBranches && matters(branch.weight) && rayCount < mostRays && layers <= mostLayers);

    vec4 behind = backgroundShare != vec3(0.0)
                      ? shadowedBackground(first.direction, point, groundLit(hitGround(first), 1.0))
                      : vec4(0.0);
    finishSample(pixel, vec4(color + backgroundShare * behind.rgb, mix(1.0, behind.a, luminance(backgroundShare))));
}
