#include "common/math.glsl"

vec2 onCircle(float turns) {
    return vec2(cos(2.0 * pi * turns), sin(2.0 * pi * turns));
}

vec2 sampleDisc(vec2 u) {
    return sqrt(u.x) * onCircle(u.y);
}

// About +Z, with density z / pi.
vec3 sampleCosine(vec2 u) {
    return vec3(sampleDisc(u), sqrt(1.0 - u.x));
}

// Evenly over the part of the unit sphere above the height `lowest`.
vec3 sampleCap(vec2 u, float lowest) {
    float z = mix(1.0, lowest, u.x);
    return vec3(sqrt(max(1.0 - z * z, 0.0)) * onCircle(u.y), z);
}

// Barycentric weights, evenly over a triangle (Heitz 2019).
vec3 sampleTriangle(vec2 u) {
    vec2 weights = u.y > u.x ? vec2(u.x / 2.0, u.y - u.x / 2.0) : vec2(u.x - u.y / 2.0, u.y / 2.0);
    return vec3(weights, 1.0 - weights.x - weights.y);
}

// Points that fill the unit disc evenly from the rim inwards, each a golden angle on from the last (Vogel 1979).
struct Spiral {
    int index;
    vec2 direction;
    float share;  // Of the disc, for each point.
};

Spiral startSpiral(int count, vec2 direction) {
    return Spiral(0, direction, 1.0 / float(count));
}

vec2 pointOf(Spiral spiral) {
    return sqrt(1.0 - (float(spiral.index) + 0.5) * spiral.share) * spiral.direction;
}

// Returns the new index.
int advance(inout Spiral spiral) {
    const vec2 golden = vec2(-0.7373689, 0.6754903);
    spiral.direction = mat2(golden, -golden.y, golden.x) * spiral.direction;
    return ++spiral.index;
}

// Veach's power heuristic, as a ratio so that large densities do not overflow.
float misWeight(float density, float otherDensity) {
    return 1.0 / (1.0 + square(min(otherDensity / max(density, 1e-20), 1e10)));
}
