// Rays as the kernels cast them: with holes and glass in mind, and logged for the pixel inspector.
#include "scene/surface.glsl"
#include "shading/optics.glsl"
#include "trace/traverse.glsl"

layout(std430, binding = rayLogStorage) buffer RayLogStorage {
    uint loggedRayCount;
    GpuLoggedRay loggedRays[];
};

// Bounds a dispatch's time. No ray passes more see-through surfaces than this.
const int mostLayers = 4096;
// A shadow ray from each of n layers would cross n * n of them. So past this many, faint layers share shadow rays.
const int layersWithOwnShadows = 4;
// Less light than this cannot show.
const float faintestShare = 1e-6;

void logRay(Ray ray, uint kind, float reach, bool hit) {
    if (!logsRays || loggedRayCount >= mostLoggedRays) return;
    float start = kind == throughRayKind ? ray.near : 0.0;
    float end = min(reach, start + distance(ray.origin, frame.center) + 1.5 * frame.radius);
    loggedRays[loggedRayCount++] =
        GpuLoggedRay(ray.origin + start * ray.direction, kind, ray.origin + end * ray.direction, uint(hit));
}

// How far on the next layer is likely to lie, in a dense stack of them; otherwise 0. It is only a hint.
float likelyGap = 0.0;

// In a dense stack, a look just ahead is far cheaper than one along the whole ray.
Hit intersectOnwards(Ray ray, int cull, bool stopsAtAnyHit) {
    float far = ray.far;
    bool isShort = hasSeeThrough && ray.passed != noRank && likelyGap > 0.0;
    Hit hit;
    bool looksAgain;
    do {
        ray.far = isShort ? min(ray.near + likelyGap, far) : far;
        hit = intersectScene(ray, cull, stopsAtAnyHit);
        looksAgain = isShort && !isFound(hit);
        isShort = false;
    } while (hasSeeThrough && looksAgain);
    return hit;
}

// Only camera rays are culled, along with what they go straight through.
Hit castRay(Ray ray, uint kind, bool isFromCamera) {
    Hit hit = intersectOnwards(ray, isFromCamera && !settingFrustumView ? settingCull : CullNone, false);
    logRay(ray, kind, hit.distance, isFound(hit));
    return hit;
}

// The rest of `ray`, beyond what it hit. It keeps its origin, so that it can neither hit that again nor miss a
// surface that coincides with it.
Ray beyond(Ray ray, Hit hit) {
    float gap = hit.distance - ray.near;
    likelyGap = ray.passed != noRank && gap < frame.radius / 64.0 ? 2.5 * gap : 0.0;
    return Ray(ray.origin, ray.direction, max(ray.near, hit.distance), ray.far, hit.rank);
}

Ray rayFrom(Surface surface, vec3 direction, bool staysOnEyeSide) {
    return Ray(departure(surface, direction, staysOnEyeSide), direction, 0.0, huge, noRank);
}

// A ray to a light `reach` away, which stops just short of any surface there.
Ray shadowRay(Surface surface, vec3 direction, float reach, bool staysOnEyeSide) {
    Ray ray = rayFrom(surface, direction, staysOnEyeSide);
    if (reach == huge) return ray;
    vec3 path = (surface.position - ray.origin) + reach * direction;
    ray.direction = unitOr(path, direction);
    ray.far = 0.9995 * length(path) - 4.0 * surface.part.rounding;
    return ray;
}

// What a surface lets straight through. Whitted's shadows pass all glass; a path's only what does not bend them.
vec3 passage(Material material, vec3 faceNormal, vec3 direction) {
    if (settingRenderer != RendererPath) return 1.0 - material.opacity + material.opacity * material.transmission;
    return opticsOf(material, abs(dot(faceNormal, direction)), true, bendsRays(material)).through;
}

// The share of light that gets along `ray`.
vec3 transmittance(Ray ray) {
    vec3 share = vec3(1.0);
    Ray rest = ray;
    Hit hit;
    int layer = 0;
    do {
        // Most blockers are opaque, so any hit will do at first. Only if it is not are all taken in order.
        bool isTrial = layer == 0;
        hit = intersectOnwards(rest, CullNone, isTrial);
        if (!isFound(hit)) break;
        vec3 passed = vec3(0.0);
        if (hasSeeThrough) {
            Patch part = patchAt(hit, ray);
            passed = passage(plainMaterial(materialAt(part.material), part.uvs * part.weights),
                             unitOr(part.areaNormal, ray.direction), ray.direction);
        }
        if (!isTrial || passed == vec3(0.0)) {
            share *= layer < mostLayers ? passed : vec3(0.0);
            rest = beyond(rest, hit);
        }
        ++layer;
    } while (hasSeeThrough && maxComponent(share) > faintestShare);
    logRay(ray, shadowRayKind, hit.distance, isFound(hit));
    return share;
}

// A mirror that curves widens the cone by twice the turn of its normal across it.
Cone coneAfter(Surface surface, Cone cone, float roughness) {
    Patch part = surface.part;
    float edge = distance(part.corners[1], part.corners[0]) + distance(part.corners[2], part.corners[0]);
    float turn = distance(part.normals[1], part.normals[0]) + distance(part.normals[2], part.normals[0]);
    return Cone(surface.coneWidth,
                min(cone.spread + 2.0 * surface.coneWidth * turn / max(edge, 1e-30) + 0.05 * square(roughness), 0.1));
}
