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

// From black through purple and orange to pale yellow, in sRGB, for 0 to 1.
vec3 heatColor(float heat) {
    float step = 4.0 * clamp(heat, 0.0, 1.0);
    vec3 color = mix(vec3(0.0, 0.0, 0.02), vec3(0.32, 0.07, 0.48), clamp(step, 0.0, 1.0));
    color = mix(color, vec3(0.72, 0.22, 0.47), clamp(step - 1.0, 0.0, 1.0));
    color = mix(color, vec3(0.99, 0.54, 0.38), clamp(step - 2.0, 0.0, 1.0));
    return mix(color, vec3(0.99, 0.99, 0.75), clamp(step - 3.0, 0.0, 1.0));
}
