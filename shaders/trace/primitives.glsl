// Rays against triangles and spheres, in a mesh's own space, where a ray's direction is not a unit vector.
#include "common/math.glsl"

// Shears space so that the ray runs along +Z (Woop, Benthin and Wald 2013).
struct TriangleRay {
    vec3 origin;
    mat3 rows;
};

TriangleRay makeTriangleRay(vec3 origin, vec3 direction) {
    vec3 size = abs(direction);
    vec3 z = size.x > max(size.y, size.z) ? vec3(1.0, 0.0, 0.0)
             : size.y > size.z            ? vec3(0.0, 1.0, 0.0)
                                          : vec3(0.0, 0.0, 1.0);
    float inverse = 1.0 / dot(direction, z);
    // Looking backwards along the axis mirrors the view, which would turn front faces into back ones.
    vec3 x = inverse < 0.0 ? -z.zxy : z.zxy;
    vec3 y = z.yzx;
    return TriangleRay(origin,
                       mat3(x - dot(direction, x) * inverse * z, y - dot(direction, y) * inverse * z, inverse * z));
}

// `precise` keeps a GPU from fusing these differently for the triangles that share the corner.
vec3 sheared(TriangleRay ray, vec3 corner) {
    precise vec3 offset = corner - ray.origin;
    mat3 columns = transpose(ray.rows);
    precise vec3 result = offset.x * columns[0] + offset.y * columns[1] + offset.z * columns[2];
    return result;
}

// The distance to the triangle, or -1. It is watertight: two triangles get exactly opposite values on a shared edge.
float intersectTriangle(TriangleRay ray, vec3 first, vec3 second, vec3 third, vec3 normal, int cull,
                        out bool isOnEdge) {
    vec3 a = sheared(ray, first);
    vec3 b = sheared(ray, second);
    vec3 c = sheared(ray, third);
    precise vec3 edges = vec3(b.x, c.x, a.x) * vec3(c.y, a.y, b.y) - vec3(b.y, c.y, a.y) * vec3(c.x, a.x, b.x);
    float area = edges.x + edges.y + edges.z;
    isOnEdge = any(equal(edges, vec3(0.0)));
    bool isFront = cull != CullFront && all(lessThanEqual(edges, vec3(0.0)));
    bool isBack = cull != CullBack && all(greaterThanEqual(edges, vec3(0.0)));
    // The edge values would also give the distance, but their rounding grows with the square of a sliver's length.
    // A multiple of the ray's direction stands in for it, which saves three registers throughout the walk.
    vec3 along = cross(ray.rows[0], ray.rows[1]);
    float approach = dot(normal, along);
    float reach =
        dot(normal, first - ray.origin) * dot(along, ray.rows[2]) / (abs(approach) > 1e-30 ? approach : 1e-30);
    // Seen edge on, the plane could put the hit anywhere.
    reach = clamp(reach, min(a.z, min(b.z, c.z)), max(a.z, max(b.z, c.z)));
    return (isFront || isBack) && area != 0.0 ? reach : -1.0;
}

// The distances at which a ray enters and leaves the unit sphere, or -1. Working from the closest approach keeps a far
// ray's precision (Haines and others 2019).
vec2 intersectSphere(vec3 origin, vec3 direction) {
    float speedSquared = dot(direction, direction);
    float middle = -dot(origin, direction) / speedSquared;
    vec3 closest = origin + middle * direction;
    float depthSquared = 1.0 - dot(closest, closest);
    return depthSquared >= 0.0 ? middle + vec2(-1.0, 1.0) * sqrt(depthSquared / speedSquared) : vec2(-1.0);
}
