#include "common/sampling.glsl"

// Below this a highlight is too narrow for floats.
float ggxAlpha(float roughness) {
    return max(roughness * roughness, 0.002);
}

// Walter and others 2007. The sine comes from a cross product, since 1 - cos^2 loses a narrow peak.
float ggxDistribution(vec3 normal, vec3 facet, float alpha) {
    vec3 sine = cross(normal, facet);
    float cosine = dot(normal, facet);
    return cosine > 0.0 ? square(alpha / (dot(sine, sine) + square(alpha * cosine))) / pi : 0.0;
}

// cosine * (1 + 2 * Smith's lambda).
float ggxStretch(float cosine, float alpha) {
    return sqrt(mix(cosine * cosine, 1.0, alpha * alpha));
}

// Height-correlated masking and shadowing, over 4 * eyeCosine * lightCosine (Heitz 2014).
float ggxVisibility(float eyeCosine, float lightCosine, float alpha) {
    return 0.5 / (lightCosine * ggxStretch(eyeCosine, alpha) + eyeCosine * ggxStretch(lightCosine, alpha));
}

// A facet's normal, as often as `toEye` sees it (Dupuy and Benyoub 2023).
vec3 sampleGgxFacet(vec3 normal, vec3 toEye, float alpha, vec2 u) {
    mat3 axes = axesAround(normal);
    vec3 stretch = vec3(alpha, alpha, 1.0);
    vec3 view = normalize((toEye * axes) * stretch);
    return axes * unitOr((sampleCap(u, -view.z) + view) * stretch, vec3(0.0, 0.0, 1.0));
}

// The density of that facet, over its cosine to the eye.
float ggxFacetDensity(vec3 normal, vec3 toEye, vec3 facet, float alpha) {
    float eyeCosine = dot(normal, toEye);
    return 2.0 * ggxDistribution(normal, facet, alpha) / (eyeCosine + ggxStretch(eyeCosine, alpha));
}

// The density of `toLight`, as the mirror direction of such a facet.
float ggxReflectionDensity(vec3 normal, vec3 toEye, vec3 toLight, float alpha) {
    return ggxFacetDensity(normal, toEye, unitOr(toEye + toLight, -normal), alpha) / 4.0;
}
