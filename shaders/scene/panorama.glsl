// Equirectangular maps: the centre is towards -Z, with +X to the right of that.
#include "common/math.glsl"

vec2 panoramaUv(vec3 direction) {
    return vec2(angleOf(direction.x, -direction.z) / (2.0 * pi), angleOf(direction.y, length(direction.xz)) / pi) + 0.5;
}

vec3 panoramaDirection(vec2 uv) {
    vec2 angles = (uv - 0.5) * vec2(2.0 * pi, pi);
    return vec3(cos(angles.y) * sin(angles.x), sin(angles.y), -cos(angles.y) * cos(angles.x));
}
