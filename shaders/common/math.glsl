const float pi = 3.14159265358979;
// Stands in for infinity, which compilers may assume never occurs.
const float huge = 1e30;

float square(float x) {
    return x * x;
}

float maxComponent(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

float luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

bool hasBits(uint flags, uint bits) {
    return (flags & bits) != 0U;
}

// normalize(0) is undefined, and squaring the area of a very large or small triangle overflows.
vec3 unitOr(vec3 v, vec3 fallback) {
    float largest = maxComponent(abs(v));
    return largest > 1e-36 ? normalize(v * (1.0 / largest)) : fallback;
}

vec3 onPlane(vec3 v, vec3 normal) {
    return v - dot(v, normal) * normal;
}

// Axes whose third is the unit vector `z` (Duff and others 2017).
mat3 axesAround(vec3 z) {
    float side = z.z >= 0.0 ? 1.0 : -1.0;
    float a = -1.0 / (side + z.z);
    float b = z.x * z.y * a;
    return mat3(vec3(1.0 + side * z.x * z.x * a, side * b, -side * z.x), vec3(b, side + z.y * z.y * a, -z.y), z);
}

// atan(0, 0) is undefined.
float angleOf(float y, float x) {
    return atan(y, abs(x) + abs(y) > 0.0 ? x : 1.0);
}

// Tested on the bits, since a compiler may assume that no float is NaN.
bool isFinite(vec3 v) {
    return all(lessThan(floatBitsToUint(v) & 0x7fffffffU, uvec3(0x7f800000U)));
}
