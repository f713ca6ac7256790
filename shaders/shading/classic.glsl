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

// What one unit of light gives the diffuse colour (x) and the specular colour (y).
vec2 classicResponse(vec3 normal, vec3 toLight, vec3 toEye, float shininess, bool isBlinn) {
    float facing = dot(normal, toLight);
    float highlight = isBlinn ? blinnHighlight(normal, toLight, toEye, shininess) : phongHighlight(normal, toLight, toEye, shininess);
    return facing > 0.0 ? vec2(facing, highlight) : vec2(0.0);
}
