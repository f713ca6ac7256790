// Kajiya's path tracing (1986), with light and BSDF sampling joined by multiple importance sampling (Veach 1997).
#include "scene/ground.glsl"
#include "shading/bsdf.glsl"
#include "trace/features.glsl"
#include "trace/light_table.glsl"
#include "trace/rays.glsl"

const bool hasRectangles = (lightTypes >> rectLight & 1) != 0;
const bool raysFindLight = hasEmission || hasEnvironment || hasRectangles;
const int firstRouletteBounce = 3;

struct Path {
    Ray ray;
    Cone cone;
    vec3 weight;
    float density;  // Of the last scattering, or 0 if no light sample could have made this ray.
    int bounces;
    int layers;  // That it has gone straight through.
    uint kind;
};

vec3 radiance = vec3(0.0);

// Adds light that the path's own ray found, which light sampling had `lightDensity` of finding too.
void addFound(Path path, vec3 light, float lightDensity) {
    // Only light sampling can ignore what is in the way.
    bool isOnlyWay = path.density == 0.0 || lightDensity == 0.0;
    float share = isOnlyWay ? 1.0 : settingShadows ? misWeight(path.density, lightDensity) : 0.0;
    radiance += path.weight * light * share;
    if (!features.isSettled) features.sharp += path.weight * light;
}

// Rectangle lights show in mirrors but not to the camera, and hide nothing.
void addRectangles(Path path, float reach) {
    int index = 0;
    do {
        GpuLight light = lightAt(index);
        if (!isType(light, rectLight)) continue;
        float at = rectangleDistance(light, path.ray.origin, path.ray.direction);
        if (at > path.ray.near && at < reach)
            addFound(path, light.intensity, lightDensityById(uint(index), path.ray.direction, at));
    } while (++index < lightCount());
}

// The first surface, where noise shows most, samples every section of the table. Later ones pick one.
void addDirectLight(Path path, Surface surface, Bsdf bsdf, float pick) {
    if (hasSeeThrough && path.layers > layersWithOwnShadows) {
        // Deep layers play roulette, by how much light they scatter. All pixels throw the same dice, so that the rays
        // that run together do not each wait for the others' turns.
        Sequence dice = makeSequence(uint(pass.sampleIndex), uint(settingSeed));
        float chance = min(4.0 * (1.0 - bsdf.chances.w), 1.0);
        if (fract(draw(dice).x + 0.618034 * float(path.layers)) >= chance) return;
        path.weight /= chance;
    }
    bool samplesAll = sectionCount == 1 || path.bounces == 0;
    int section = samplesAll ? 0 : int(pick * float(sectionCount));
    if (!samplesAll) pick = fract(pick * float(sectionCount));
    do {
        PickedLight picked = pickLight(section, surface.position, surface.normal, pick);
        LightSample light = sampleLightById(picked.id, surface.position, draw(sequence));
        light.weight *= picked.weight;
        vec4 response = evaluateBsdf(bsdf, light.direction);
        float share = light.density > 0.0 && settingShadows ? misWeight(light.density, response.w) : 1.0;
        vec3 arriving = path.weight * response.rgb * light.weight * (samplesAll ? share : share * float(sectionCount));
        if (maxComponent(arriving) > 0.0) {
            Ray ray = shadowRay(surface, light.direction, light.distance,
                                !hasBlur || dot(light.direction, bsdf.normal) > 0.0);
            radiance += settingShadows ? arriving * transmittance(ray) : arriving;
        }
    } while (samplesAll && ++section < sectionCount);
}

void noteFeatures(Path path, Surface surface, Bsdf bsdf, Scatter scatter) {
    if (!keepsFeatures || features.isSettled) return;
    Material material = surface.material;
    features.albedo += path.weight * (bsdf.lobes.diffuse + material.opacity * bsdf.lobes.glossy);
    if (scatter.kind == throughRayKind) return;
    if (path.bounces == 0) features.depth = depthOf(surface.position);
    features.distance += surface.distance;
    features.normal = surface.normal;
    // A surface that is partly matte settles them whichever lobe was picked, so that they carry no noise.
    bool isMatte = isBlurred(bsdf) || bsdf.chances.x + bsdf.chances.y > 0.25;
    if (isMatte) features.albedo += path.weight * material.opacity * (material.reflection + material.transmission);
    features.isSettled = isMatte || scatter.density > 0.0;
}

// Gathers light at a hit and scatters the path onwards. A weight of zero ends it.
void interact(inout Path path, Hit hit) {
    Surface surface = surfaceAt(hit, path.ray, path.cone);
    Material material = surface.material;
    if (hasEmission) {
        float density = samplesEmitters
                            ? emitterDensity(surface.part, hit.triangle, hit.instance, path.ray.direction, hit.distance)
                            : 0.0;
        addFound(path, material.opacity * material.emission, density);
    }
    vec3 through = hasSeeThrough ? passage(material, surface.faceNormal, surface.toEye) : vec3(0.0);
    Bsdf bsdf = makeBsdf(material, surface.normal, surface.toEye, surface.isFront, through);
    bool mayScatter = path.bounces <= settingBounces;
    vec2 picks = draw(sequence);
    if (sectionCount > 0 && mayScatter && !findsFeaturesOnly) addDirectLight(path, surface, bsdf, picks.x);

    Scatter scatter = sampleBsdf(bsdf, picks.y, draw(sequence));
    noteFeatures(path, surface, bsdf, scatter);
    path.weight *= scatter.weight;
    path.kind = scatter.kind;
    if (hasSeeThrough && scatter.kind == throughRayKind) {
        path.ray = beyond(path.ray, hit);
        ++path.layers;
        return;
    }
    path.ray = rayFrom(surface, scatter.direction, scatter.kind != refractedRayKind);
    float blur = scatter.kind == diffuseRayKind ? 1.0 : scatter.density > 0.0 ? material.roughness : 0.0;
    path.cone = coneAfter(surface, path.cone, blur);
    path.density = scatter.density;
    ++path.bounces;
    // The last ray only looks for light, as the other half of the last direct estimate.
    if (path.bounces > settingBounces + int(raysFindLight)) path.weight = vec3(0.0);
    if (findsFeaturesOnly && features.isSettled) path.weight = vec3(0.0);
    if (path.bounces >= firstRouletteBounce) {
        float survival = min(maxComponent(path.weight), 1.0);
        path.weight = draw(sequence).x < survival ? path.weight / survival : vec3(0.0);
    }
}

// One ray's estimate of the share of the ground's light that arrives.
float traceGround(GroundHit ground) {
    if (!settingGround || ground.presence == 0.0) return 1.0;
    vec3 position = ground.position;
    features = Features(features.albedo, frame.up, ground.distance, depthOf(position), features.sharp, true);
    if (findsFeaturesOnly) return 1.0;
    vec2 u = draw(sequence);
    float pick = draw(sequence).x;
    Incoming chosen = Incoming(axesAround(frame.up) * sampleCosine(u), huge, vec3(1.0), 0.0);
    float total = frame.skyLuminance + 1e-9;
    int index = 0;
    if (hasLights) {
        do {
            GpuLight light = lightAt(index);
            float weight = groundLightWeight(light, position);
            total += weight;
            vec3 offset = offsetOnLight(light, incomingLight(light, position).direction, u);
            if (choose(pick, weight / total)) chosen = towardsLight(light, position, offset);
        } while (++index < lightCount());
    }
    Ray ray = shadowRay(groundSurface(position), chosen.direction, chosen.distance, true);
    return mix(1.0, luminance(transmittance(ray)), ground.presence);
}

void main() {
    ivec2 pixel;
    if (!findPixel(pixel)) return;
    vec2 point;
    Path path = Path(startSample(pixel, point), cameraCone(), vec3(1.0), 0.0, 0, 0, cameraRayKind);
    float nearPlane = path.ray.near;
    bool escapes;
    do {
        Hit hit = castRay(path.ray, path.kind, path.bounces == 0);
        if (hasRectangles && path.bounces > 0) addRectangles(path, hit.distance);
        escapes = !isFound(hit);
        if (!escapes) interact(path, hit);
    } while (!escapes && maxComponent(path.weight) > 0.0 && path.layers <= mostLayers);

    float alpha = 1.0;
    if (escapes && path.bounces == 0) {
        // It is still the camera's ray, and a copy of that would fill registers.
        Ray first = Ray(path.ray.origin, path.ray.direction, nearPlane, path.ray.far, noRank);
        vec4 behind = shadowedBackground(first.direction, point, traceGround(hitGround(first)));
        radiance += path.weight * behind.rgb;
        alpha = mix(1.0, behind.a, luminance(path.weight));
        // The ground's shadow is filtered as light on the background; the background alone is left as it is.
        vec3 unshadowed = path.weight * shadowedBackground(first.direction, point, 1.0).rgb;
        features.albedo += features.isSettled ? unshadowed : vec3(0.0);
        features.sharp += features.isSettled ? vec3(0.0) : unshadowed;
    } else if (escapes && hasEnvironment) {
        addFound(path, environmentRadiance(path.ray.direction),
                 lightDensityById(panoramaId(), path.ray.direction, huge));
    }
    if (keepsFeatures) storeFeatures(pixel, radiance);
    if (!findsFeaturesOnly) finishSample(pixel, vec4(radiance, alpha));
}
