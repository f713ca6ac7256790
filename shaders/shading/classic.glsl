#include "common/math.glsl"

// `toLight` and `toEye` are unit vectors that point away from the surface.

// pow(0, 0) is undefined in GLSL, and files do say "Ns 0".
float highlightFalloff(float cosine, float shininess) {
    return pow(clamp(cosine, 1e-20, 1.0), shininess);
}

// Phong 1975.
float phongHighlight(vec3 normal, vec3 toLight, vec3 toEye, float shininess) {
    return highlightFalloff(dot(reflect(-toLight, normal), toEye), shininess);
}

// Blinn 1977.
float blinnHighlight(vec3 normal, vec3 toLight, vec3 toEye, float shininess) {
    return highlightFalloff(dot(normal, unitOr(toLight + toEye, vec3(0.0))), shininess);
}

// What one unit of light gives the diffuse colour (x) and the specular colour (y). Each classic shading but for
// Blinn's uses Phong's highlight; one with a formula of its own goes here.
vec2 classicResponse(int shading, vec3 normal, vec3 toLight, vec3 toEye, float shininess) {
    float facing = dot(normal, toLight);
    float highlight = shading == ShadingBlinn ? blinnHighlight(normal, toLight, toEye, shininess)
                                              : phongHighlight(normal, toLight, toEye, shininess);
    return facing > 0.0 ? vec2(facing, highlight) : vec2(0.0);
}
