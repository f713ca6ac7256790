// Direct light on a surface, in all five shadings. The rasterizer and the Whitted tracer both call `shade`, and differ
// only in how they answer `lightVisibility`.
#include "scene/environment.glsl"
#include "scene/light_list.glsl"
#include "scene/surface.glsl"
#include "shading/classic.glsl"
#include "shading/optics.glsl"
#include "shading/pbr.glsl"

// The share of `light` that reaches the surface.
vec3 lightVisibility(GpuLight light, Surface surface);

const bool isPbr = settingShading == ShadingPbr;

void addClassicLight(GpuLight light, Material material, vec3 position, vec3 normal, vec4 viewpoint, float weight,
                     inout Terms terms) {
    Incoming incoming = incomingLight(light, position);
    vec3 toEye = unitOr(viewpoint.xyz - viewpoint.w * position, normal);
    vec2 response = weight * classicResponse(settingShading, normal, incoming.direction, toEye, material.shininess);
    terms.diffuse += incoming.intensity * material.diffuse * response.x;
    terms.specular += incoming.intensity * material.specular * response.y;
}

// The classic shadings differ in where they apply one formula: at the centroid, the corners or the pixel.
Terms classicLight(GpuLight light, Surface surface, vec4 viewpoint) {
    Terms terms = Terms(vec3(0.0), vec3(0.0), vec3(0.0));
    Patch part = surface.part;
    if (settingShading == ShadingFlat) {
        addClassicLight(light, surface.material, part.corners * vec3(1.0 / 3.0), surface.faceNormal, viewpoint, 1.0,
                        terms);
    } else if (settingShading == ShadingGouraud) {
        for (int i = 0; i < 3; ++i)
            addClassicLight(light, surface.material, part.corners[i], part.normals[i], viewpoint, part.weights[i],
                            terms);
    } else {
        addClassicLight(light, surface.material, surface.position, surface.normal, viewpoint, 1.0, terms);
    }
    return terms;
}

Terms pbrLight(GpuLight light, Surface surface, vec3 normal, Lobes lobes) {
    Incoming incoming = incomingLight(light, surface.position);
    // A large light blurs a highlight as roughness does (Karis 2013).
    lobes.alpha = min(sqrt(square(lobes.alpha) + square(incoming.spread / 2.0)), 1.0);
    vec3 scale = pi * incoming.intensity;
    return Terms(vec3(0.0), scale * diffuseResponse(lobes, normal, incoming.direction),
                 scale * glossyResponse(lobes, normal, incoming.direction, surface.toEye));
}

// `openness` is the share of the surroundings that nothing hides.
Terms surroundingLight(Surface surface, vec3 normal, Lobes lobes, float openness) {
    Material material = surface.material;
    vec3 mirror = reflect(-surface.toEye, normal);
    if (!isPbr) {
        vec3 reflected = reflectsEnvironment
                             ? settingEnvironmentReflection * material.specular * environmentRadiance(mirror)
                             : vec3(0.0);
        return Terms(openness * settingAmbient * material.diffuse, vec3(0.0), reflected);
    }
    // A rough lobe leans from the mirror direction towards the normal (Lagarde and de Rousiers 2014).
    vec3 peak = normalize(mix(normal, mirror, (1.0 - lobes.alpha) * (sqrt(1.0 - lobes.alpha) + lobes.alpha)));
    vec3 glossy = hasGloss ? lobes.glossy * blurredEnvironment(peak, material.roughness) : vec3(0.0);
    return Terms(openness * lobes.diffuse * environmentIrradiance(normal), vec3(0.0), openness * glossy);
}

// How bright the picture is there already. A pass of one term hides the others.
float shownSoFar(Terms terms) {
    return showsColor
               ? maxComponent(float(settingAmbientTerm) * terms.ambient + float(settingDiffuseTerm) * terms.diffuse)
               : 0.0;
}

Terms shadeTerms(Surface surface, vec4 viewpoint, float openness) {
    vec3 normal = facingNormal(surface.normal, surface.toEye);
    Lobes lobes = makeLobes(surface.material, dot(normal, surface.toEye));
    Terms terms = surroundingLight(surface, normal, lobes, openness);
    int index = 0;
    if (hasLights) {
        do {
            GpuLight light = lightAt(index);
            Terms lit = isPbr ? pbrLight(light, surface, normal, lobes) : classicLight(light, surface, viewpoint);
            bool testsShadow = castsVisibleShadow(light, maxComponent(lit.diffuse + lit.specular), shownSoFar(terms));
            vec3 visibility = settingShadows && testsShadow ? lightVisibility(light, surface) : vec3(1.0);
            terms.diffuse += visibility * lit.diffuse;
            terms.specular += visibility * lit.specular;
        } while (++index < lightCount());
    }
    return Terms(settingAmbientTerm ? terms.ambient : vec3(0.0), settingDiffuseTerm ? terms.diffuse : vec3(0.0),
                 settingSpecularTerm ? terms.specular : vec3(0.0));
}

// All that the surface shows besides its mirror and what lies behind it.
vec3 shade(Surface surface, vec4 viewpoint, float openness) {
    Terms terms = shadeTerms(surface, viewpoint, openness);
    return surface.material.opacity * (surface.material.emission + terms.ambient + terms.diffuse + terms.specular);
}

// The normal that mirrors and glass use.
vec3 opticalNormal(Surface surface) {
    return facingNormal(settingShading == ShadingFlat ? surface.faceNormal : surface.normal, surface.toEye);
}

// What a mirror shows when no ray is traced for it.
vec3 mirroredEnvironment(Surface surface) {
    vec3 direction = reflect(-surface.toEye, opticalNormal(surface));
    return hasBlur ? blurredEnvironment(direction, surface.material.blur) : environmentRadiance(direction);
}
