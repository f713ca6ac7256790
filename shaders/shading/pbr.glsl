// The diffuse and glossy lobes of `pbr`, for all three renderers.
#include "shading/fresnel.glsl"
#include "shading/ggx.glsl"
#include "shading/material.glsl"

// GGX's albedo under 1 - schlickWeight and under schlickWeight, by the root of the eye's cosine and by roughness.
layout(binding = ggxTableUnit) uniform sampler2D ggxTable;

struct Lobes {
    vec3 diffuse;  // The diffuse lobe's albedo.
    vec3 glossy;   // The glossy lobe's.
    vec3 headOn;   // Reflectance, raised to make up for multiple scattering.
    vec3 grazing;
    float alpha;
};

// The shading normal, bent if need be so that the eye sees its front: the lobes are defined for nothing else.
vec3 facingNormal(vec3 normal, vec3 toEye) {
    return unitOr(normal + max(0.002 - dot(normal, toEye), 0.0) * toEye, toEye);
}

Lobes makeLobes(Material material, float eyeCosine) {
    // The mirror and the glass come first, and the other lobes share the energy that they leave.
    vec3 room = max(1.0 - material.reflection - material.transmission, 0.0);
    vec3 base = min(material.diffuse, room);
    if (!hasGloss) return Lobes(base, vec3(0.0), vec3(0.0), vec3(0.0), 1.0);

    base /= max(room, 1e-6);
    vec3 headOn = mix(min(0.08 * material.specular, 1.0), base, material.metallic);
    // No real surface reflects under 2%, so less than that fades the lobe out, to pure Lambert at 0 (as Filament does).
    float grazing = saturate(50.0 * maxComponent(headOn));
    vec2 size = vec2(textureSize(ggxTable, 0));
    vec2 split = textureLod(ggxTable, (vec2(sqrt(eyeCosine), material.roughness) * (size - 1.0) + 0.5) / size, 0.0).xy;
    // Turquin 2019.
    vec3 boost = 1.0 + headOn * (1.0 / (split.x + split.y) - 1.0);
    vec3 glossy = boost * (headOn * split.x + grazing * split.y);
    // Of what the glossy lobe leaves, the metal absorbs its share, and the rest goes on to the diffuse lobe.
    vec3 diffuse =
        base * max(1.0 - glossy, 0.0) * (1.0 - material.metallic) / max(1.0 - material.metallic * base, 1e-6);
    return Lobes(room * diffuse, room * glossy, room * boost * headOn, room * boost * grazing,
                 ggxAlpha(material.roughness));
}

// Each lobe's BRDF, times the light's cosine.
vec3 diffuseResponse(Lobes lobes, vec3 normal, vec3 toLight) {
    return lobes.diffuse * (max(dot(normal, toLight), 0.0) / pi);
}

vec3 glossyResponse(Lobes lobes, vec3 normal, vec3 toLight, vec3 toEye) {
    float lightCosine = dot(normal, toLight);
    if (!hasGloss || lightCosine <= 0.0) return vec3(0.0);
    vec3 facet = normalize(toLight + toEye);
    float shape =
        ggxDistribution(normal, facet, lobes.alpha) * ggxVisibility(dot(normal, toEye), lightCosine, lobes.alpha);
    return mix(lobes.headOn, lobes.grazing, schlickWeight(dot(facet, toEye))) * (shape * lightCosine);
}
