#include "common/random.glsl"

// IEC 61966-2-1. The floors keep pow away from zero, where it is undefined on some drivers.
vec3 linearFromSrgb(vec3 encoded) {
    return mix(encoded / 12.92, pow((encoded + 0.055) / 1.055, vec3(2.4)), greaterThan(encoded, vec3(0.04045)));
}

vec3 srgbFromLinear(vec3 linear) {
    vec3 curved = 1.055 * pow(max(linear, 1e-6), vec3(1.0 / 2.4)) - 0.055;
    return mix(12.92 * linear, curved, greaterThan(linear, vec3(0.0031308)));
}

// A colour that tells numbered things apart.
vec3 labelColor(uint number) {
    return 0.25 + 0.7 * unpackUnorm4x8(hash(number)).rgb;
}
