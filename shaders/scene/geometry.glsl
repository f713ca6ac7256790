// Triangles and spheres, fetched from the buffers that both renderers use.
#include "common/color.glsl"
#include "scene/frame.glsl"
#include "scene/tables.glsl"

layout(binding = vertexUnit) uniform usamplerBuffer vertexTexels;
layout(binding = triangleUnit) uniform usamplerBuffer triangleTexels;

const uint noInstance = 0xffffffffU;

// A triangle in the stage, and a point on it. On an exact sphere it is a triangle that touches it there.
struct Patch {
    mat3 corners;
    mat3 normals;
    mat3x2 uvs;
    mat3 colors;
    vec3 weights;
    vec3 areaNormal;  // Points to the front, and is as long as twice the area.
    float rounding;   // More than floats can misplace a point of it by.
    uint material;
    uint object;
};

// The inverse of `packNormal` in mesh.cpp, not normalised.
vec3 unpackNormal(uint bits) {
    vec2 point = unpackSnorm2x16(bits);
    float z = 1.0 - abs(point.x) - abs(point.y);
    return vec3(point + mix(vec2(max(-z, 0.0)), vec2(min(z, 0.0)), greaterThanEqual(point, vec2(0.0))), z);
}

// A patch with its corners and normals still in the mesh's space.
Patch meshTriangle(GpuInstance instance, uint triangle) {
    Patch part;
    uvec3 vertices = instance.firstVertex + texelFetch(triangleTexels, int(instance.firstTriangle + triangle)).xyz;
    for (int i = 0; i < 3; ++i) {
        uvec4 first = texelFetch(vertexTexels, 2 * int(vertices[i]));
        uvec4 second = texelFetch(vertexTexels, 2 * int(vertices[i]) + 1);
        part.corners[i] = uintBitsToFloat(first.xyz);
        part.normals[i] = unpackNormal(first.w);
        part.uvs[i] = uintBitsToFloat(second.xy);
        part.colors[i] = linearFromSrgb(unpackUnorm4x8(second.z).rgb);
        if (i == 0) part.material = second.w;
    }
    return part;
}

// The inverse of `spherePoint` in shapes.cpp.
vec2 sphereUv(vec3 point) {
    return vec2(angleOf(point.x, point.z) / (2.0 * pi) + 0.5, angleOf(length(point.xz), -point.y) / pi);
}

Patch sphereTangent(vec3 point) {
    Patch part;
    vec3 east = unitOr(vec3(point.z, 0.0, -point.x), vec3(1.0, 0.0, 0.0));
    // A tenth of a radian each way.
    part.corners = mat3(point, point + 0.1 * east, point + 0.1 * cross(point, east));
    part.normals = mat3(point, point, point);
    vec2 uv = sphereUv(point);
    part.uvs = mat3x2(uv, uv + vec2(0.05 / (pi * max(length(point.xz), 1e-3)), 0.0), uv + vec2(0.0, 0.1 / pi));
    part.colors = mat3(vec3(1.0), vec3(1.0), vec3(1.0));
    part.material = 0U;
    return part;
}

// `onSphere` is the point on the unit sphere, if `triangle` is `exactSphere`. The weights are left at the first corner.
Patch patchOf(GpuInstance instance, uint triangle, vec3 onSphere) {
    Patch part;
    if (hasExactSpheres && triangle == exactSphere) {
        part = sphereTangent(onSphere);
    } else {
        part = meshTriangle(instance, triangle);
    }
    // Edges are taken before the move into the stage, which would round a small triangle's away.
    vec3 first = vec4(part.corners[1] - part.corners[0], 0.0) * instance.stageFromMesh;
    vec3 second = vec4(part.corners[2] - part.corners[0], 0.0) * instance.stageFromMesh;
    part.areaNormal = hasBits(instance.flags, instanceIsMirrored) ? cross(second, first) : cross(first, second);
    vec3 magnitude = vec3(0.0);
    for (int i = 0; i < 3; ++i) {
        part.corners[i] = vec4(part.corners[i], 1.0) * instance.stageFromMesh;
        // The inverse transpose keeps normals at right angles under uneven scales.
        part.normals[i] = normalize((instance.meshFromStage * part.normals[i]).xyz);
        magnitude = max(magnitude, abs(part.corners[i]));
    }
    part.rounding = 2e-6 * maxComponent(magnitude + abs(vec4(0.0, 0.0, 0.0, 1.0) * instance.stageFromMesh));
    part.weights = vec3(1.0, 0.0, 0.0);
    part.material = materialIndex(instance, part.material);
    part.object = instance.object;
    return part;
}

// How the second and third weights change along the patch.
mat2x3 weightGradients(Patch part, vec3 unitNormal) {
    float scale = 1.0 / max(dot(part.areaNormal, unitNormal), 1e-36);
    vec3 first = part.corners[1] - part.corners[0];
    vec3 second = part.corners[2] - part.corners[0];
    if (dot(cross(first, second), unitNormal) < 0.0) scale = -scale;
    return mat2x3(cross(second, unitNormal) * scale, cross(unitNormal, first) * scale);
}

// What a renderer found along a ray. The rasterizer leaves the distance out: only exact spheres need it.
struct Hit {
    uint instance;
    uint triangle;
    float distance;
    uint rank;
};

// Both renderers get their barycentrics here, by meeting the ray with the triangle's plane.
Patch patchAt(Hit hit, Ray ray) {
    GpuInstance instance = instanceAt(hit.instance);
    vec3 onSphere =
        unitOr(vec4(ray.origin + hit.distance * ray.direction, 1.0) * instance.meshFromStage, vec3(0.0, 1.0, 0.0));
    Patch part = patchOf(instance, hit.triangle, onSphere);
    if (hasExactSpheres && hit.triangle == exactSphere) return part;

    // The edges and the point as the ray sees them. Taking the first edge out of the other two (Gram-Schmidt) places
    // the point truly even on a sliver, where areas from cross products would be mostly rounding.
    vec3 first = onPlane(part.corners[1] - part.corners[0], ray.direction);
    vec3 second = onPlane(part.corners[2] - part.corners[0], ray.direction);
    vec3 point = onPlane(ray.origin - part.corners[0], ray.direction);
    vec2 along = (first / max(dot(first, first), 1e-36)) * mat2x3(second, point);
    second -= along.x * first;
    float v = dot(point - along.y * first, second / max(dot(second, second), 1e-36));
    float u = along.y - along.x * v;
    // The rasterizer snaps corners to a grid, so its pixel can lie just outside the true triangle.
    vec3 weights = clamp(vec3(1.0 - u - v, u, v), 0.0, 1e30);
    part.weights = weights / (weights.x + weights.y + weights.z);
    return part;
}
