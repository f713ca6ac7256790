#include "common/math.glsl"

// How far reflectance has gone from its value head on to its grazing one (Schlick 1994).
float schlickWeight(float cosine) {
    float away = saturate(1.0 - cosine);
    return square(square(away)) * away;
}

// The squared cosine of the refracted ray, by Snell's law; negative under total internal reflection.
// `eta` is the index beyond the surface over the index before it.
float refractedCosineSquared(float cosine, float eta) {
    return 1.0 - (1.0 - cosine * cosine) / (eta * eta);
}

// The exact reflectance of a dielectric, for unpolarised light.
float fresnel(float cosine, float eta) {
    float beyond = sqrt(max(refractedCosineSquared(cosine, eta), 0.0));
    if (beyond == 0.0) return 1.0;
    float perpendicular = (cosine - eta * beyond) / (cosine + eta * beyond);
    float parallel = (eta * cosine - beyond) / (eta * cosine + beyond);
    return (square(perpendicular) + square(parallel)) / 2.0;
}

// Both faces of a sheet, with all the bounces between them.
float sheetFresnel(float cosine, float eta) {
    float once = fresnel(cosine, eta);
    return 2.0 * once / (1.0 + once);
}

// Unlike GLSL's refract, it gives a direction at the critical angle too.
vec3 refracted(vec3 toEye, vec3 normal, float eta) {
    float cosine = dot(toEye, normal);
    return normalize((cosine * normal - toEye) / eta - sqrt(max(refractedCosineSquared(cosine, eta), 0.0)) * normal);
}
